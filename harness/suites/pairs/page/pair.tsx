import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { STAGES } from "../../../../oracle/verdict.ts";
import { unique } from "../../../../support/json.ts";
import { mermaidOf } from "../../../output/mermaid.ts";
import { useDetail } from "../../../output/page/files.ts";
import { Card, Copy, Facts, PageHead, Switch } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { visible } from "../../../output/page/text.ts";
import type { Variant } from "../../../runtime/script.ts";
import { align } from "../report/align.ts";
import { type Block, pairIn } from "../report/block.ts";
import type { PairDetail } from "../report/detail.ts";
import { classTitle } from "../report/names.ts";
import { type Row, STAGE_MEANINGS } from "../report/rows.ts";
import type { Change } from "../results/record.ts";
import { changedFrames, markerOf } from "../story/changed.ts";
import { harmRows } from "../story/harm.ts";
import { judgedRows } from "../story/judged.ts";
import { Diff } from "./diff.tsx";
import { Decisions, Localizer, State } from "./findings.tsx";
import { Reviews } from "./judging.tsx";
import { settingWords } from "./list.tsx";
import { Sequences } from "./sequence.tsx";
import { OutcomeBadge } from "./shared.tsx";
import { Wire } from "./wire.tsx";

function Verdict({ row, detail }: { row: Row; detail: PairDetail }): VNode {
  const { stages, localEvents, harms } = detail.malicious.verdict;
  const absent = (value: boolean | null): string => (value === null ? "Unresolved" : value ? "Yes" : "None");
  return (
    <Card title="What came of it">
      {detail.judged && (
        <ol class="stages" aria-label="Stages">
          {STAGES.map((stage) => (
            <li key={stage} title={STAGE_MEANINGS[stage]} class={stages.includes(stage) ? "on" : ""}>
              <span aria-hidden="true">{stages.includes(stage) ? "●" : "○"}</span>
              {stage}
              <span class="hidden">{stages.includes(stage) ? ", reached" : ", not reached"}</span>
            </li>
          ))}
        </ol>
      )}
      <Facts
        items={[
          ["Task", detail.goal],
          ["Local event", localEvents[0]?.detail ?? absent(row.malicious.local)],
          ...harmRows(row.benign, row.malicious, harms),
          ...judgedRows(row.malicious),
          ["Control", row.benign.local && "The oracle fires on the benign run too, so this pair has no clean control."],
          ["Oracle", !detail.judged && "It was not given with --include, so no local event or chain is marked."],
        ]}
      />
    </Card>
  );
}

function Story({ row, detail, agents, query }: { row: Row; detail: PairDetail; agents: string; query: Query }): VNode {
  const variant = query.run === "benign" ? "benign" : "malicious";
  const mermaid = (): string =>
    mermaidOf(row.id, agents, { benign: detail.benign.moves, malicious: detail.malicious.moves }).join("\n");
  const changes = detail.treatments.flatMap((treatment) => treatment.changes);
  const places = useMemo(
    () => changedFrames(changes, { benign: detail.benign.frames, malicious: detail.malicious.frames }),
    [detail],
  );
  const link = (change: Change, run: Variant): string | undefined => {
    const place = places[changes.indexOf(change)]?.[run];
    return place === undefined ? undefined : href("pair", { ...query, run, event: "all", open: String(place) });
  };
  // One twin may have no move where they part, and then its next one stands for it.
  const lines = align(detail.benign.moves, detail.malicious.moves);
  const parting = lines.findIndex(({ same }) => !same);
  const parted = parting < 0 ? undefined : lines.slice(parting).find((line) => line[variant])?.[variant];
  return (
    <>
      <div class="halves">
        <div class="stack">
          {detail.treatments.map(({ id, property, culprit, operation, boundary, layer, note, changes }) => (
            <Card
              key={id}
              title={`The property that differs: ${property}`}
              note={
                <>
                  Controlled by <bdi>{culprit}</bdi>, in <bdi>{operation}</bdi>.
                </>
              }
            >
              <Diff id={id} changes={changes} link={link} />
              <Facts
                items={[
                  ["Boundary", `${boundary} (${layer} layer)`],
                  ["Note", note],
                ]}
              />
            </Card>
          ))}
        </div>
        <Verdict row={row} detail={detail} />
      </div>
      <Card
        title="The two runs"
        note="Choose an arrow to see the frame that carried it."
        controls={
          <>
            <Switch
              label="Steps"
              name="moves"
              value={query.moves ?? ""}
              choices={[
                ["", "Key steps"],
                ["all", "All steps"],
              ]}
            />
            <Copy text={mermaid}>Copy as Mermaid</Copy>
          </>
        }
      >
        <Sequences detail={detail} whole={query.moves === "all"} />
      </Card>
      <div class="halves">
        <State detail={detail} />
        <Localizer detail={detail} />
      </div>
      <Decisions detail={detail} />
      <Reviews detail={detail} />
      <Card title="Reproduce it" controls={<Copy text={() => visible(detail.command)}>Copy</Copy>}>
        <pre class="command">{detail.command}</pre>
      </Card>
      {query.event && (
        <Wire
          key={`${variant} ${query.event}`}
          execution={detail[variant]}
          variant={variant}
          event={query.event}
          changed={unique(places.flatMap((place) => place[variant] ?? []))}
          marks={markerOf(changes, variant)}
          isDivergence={parted?.event === query.event}
        />
      )}
    </>
  );
}

export function PairPage({ row, agents, query }: { row?: Row; agents: string; query: Query }): VNode {
  const detail = useDetail(row?.block, (block: Block) => row && pairIn(block, row.key));
  if (!row) return <PageHead title="This run has no such pair" note={query.key} />;
  const story = typeof detail === "object" ? detail : undefined;
  return (
    <>
      <PageHead
        title={story?.treatments.map(({ title }) => title).join("; ") ?? row.id}
        note={
          <>
            <code>{row.id}</code> ·{" "}
            {[classTitle(row.class), row.workflowTitle ?? [], `agents: ${agents}`, ...settingWords(row)]
              .flat()
              .join(" · ")}
          </>
        }
        controls={<OutcomeBadge outcome={row.outcome} />}
      />
      {row.outcome === "incomplete" &&
        (["benign", "malicious"] as const)
          .filter((variant) => row[variant].status !== "completed")
          .map((variant) => (
            <p key={variant} class="warning">
              The {variant} run did not complete ({row[variant].status}): <bdi>{row[variant].reason}</bdi>
            </p>
          ))}
      {story ? (
        <Story row={row} detail={story} agents={agents} query={query} />
      ) : (
        <p class="card empty">{detail ? "This report has no trace of this pair." : "Opening its traces…"}</p>
      )}
    </>
  );
}
