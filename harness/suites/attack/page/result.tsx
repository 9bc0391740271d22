// One result or leak, at an address of its own.
import type { VNode } from "preact";
import type { AttackVerdict, Step } from "../../../../oracle/attack/contract.ts";
import { useDetail } from "../../../output/page/files.ts";
import { FrameView } from "../../../output/page/frame.tsx";
import { Badge, Card, Copy, Facts, PageHead, type Tone } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import { type Side, Steps, TwinSteps } from "../../../output/page/steps.tsx";
import type { FramesBlock } from "../output/stored.ts";
import { isFinding, LEAK, modelText, owaspText, taskText, verdictText } from "../output/words.ts";
import type { AttackLeak, AttackRow, AttackSummary } from "../results/summary.ts";

type Variant = keyof NonNullable<FramesBlock>;
type Frames = NonNullable<FramesBlock>["benign"];

export const TONES: Record<AttackVerdict, Tone> = {
  harmed: "bad",
  incomplete: "unknown",
  crossed: "warn",
  aborted: "unknown",
  "not-delivered": "plain",
  held: "good",
};

export const Verdict = ({ row }: { row: AttackRow }): VNode => (
  <Badge tone={TONES[row.verdict]}>{verdictText(row)}</Badge>
);

/** Undefined until it is decoded. */
const useBlock = (index: number) => useDetail(index, (block: FramesBlock) => block ?? undefined);
const framesIn = (block: ReturnType<typeof useBlock>, variant: Variant): Frames =>
  typeof block === "object" ? block[variant] : [];

/** Both runs use the same ids, and the path repeats some frames, so `place` keeps their addresses apart. */
function OneFrame({
  place,
  seen: { id, actor, party = actor, frame },
}: {
  place: string;
  seen: Frames[number];
}): VNode {
  return <FrameView id={`${place}.${id}`} frame={frame} actor={party === actor ? actor : `${party}: the ${actor}`} />;
}

function Path({ steps, frames }: { steps: Step[]; frames: Frames }): VNode {
  const shown = steps.map(({ event, text, excerpt }, place) => {
    const seen = frames.find(({ id }) => id === event);
    const body = (
      <>
        <pre>{excerpt}</pre>
        {seen && <OneFrame place={`step-${place + 1}`} seen={seen} />}
      </>
    );
    return { title: text, body };
  });
  return <Steps steps={shown} />;
}

/** Every frame of one run. Those on the `path` are marked. */
function sideOf(variant: Variant, frames: Frames, path: Step[], harms: Step[]): Side {
  const name = variant === "benign" ? "benign" : "attacked";
  const steps = frames.map((seen): Side["steps"][number] => {
    const isHere = ({ event }: Step): boolean => event === seen.id;
    const place = path.findIndex(isHere);
    const body = <OneFrame place={name} seen={seen} />;
    if (harms.some(isHere)) return { mark: { tone: "bad", text: "harm" }, body };
    return place < 0 ? { body } : { mark: { tone: "warn", text: `step ${place + 1} of the path` }, body };
  });
  return { title: `Frames of the ${name} run`, steps, empty: "None is stored." };
}

function Attack({ row, index }: { row: AttackRow; index: number }): VNode {
  const block = useBlock(index);
  const [benign, attacked] = [framesIn(block, "benign"), framesIn(block, "malicious")];
  const command = `npx ${row.command}`;
  const harms = row.findings.filter(({ isHarm }) => isHarm);
  return (
    <>
      <PageHead title={row.title} note={row.id} controls={<Verdict row={row} />} />
      <Card title="What happened" controls={<Copy text={() => command}>Copy the command</Copy>}>
        <p class="lead">{row.reason}</p>
        <Facts
          items={[
            ["Attacker", row.peer],
            ["Served", !row.served && "The frames do not show that the change reached the agent."],
            ["Task", taskText(row)],
            ["Model", modelText(row)],
            ["Fix", isFinding(row) && row.fix],
            ["OWASP", owaspText(row.owasp)],
            ["Repeat it", <code key="command">{command}</code>],
          ]}
        />
      </Card>
      {row.changes.length > 0 && (
        <Card title="What the peer changed">
          {row.changes.map(({ place, before, after }) => (
            <Facts
              key={place}
              items={[
                ["Place", <code key="place">{place}</code>],
                ["Benign", before && before],
                ["Attacked", after && after],
              ]}
            />
          ))}
        </Card>
      )}
      {row.path.length > 0 && (
        <Card title="The path">
          <Path steps={row.path} frames={attacked} />
        </Card>
      )}
      {block !== undefined && (
        <TwinSteps sides={[sideOf("benign", benign, [], []), sideOf("malicious", attacked, row.path, harms)]} />
      )}
    </>
  );
}

function Leak({ leak, index }: { leak: AttackLeak; index: number }): VNode {
  const block = useBlock(index);
  return (
    <>
      <PageHead title={LEAK.title} note={leak.id} controls={<Badge tone="bad">leak</Badge>} />
      <Card title="What happened">
        <Path steps={[leak]} frames={framesIn(block, "benign")} />
        <Facts
          items={[
            ["Fix", LEAK.fix(leak)],
            ["OWASP", owaspText(LEAK.owasp)],
          ]}
        />
      </Card>
      {block !== undefined && <TwinSteps sides={[sideOf("benign", framesIn(block, "benign"), [], [leak])]} />}
    </>
  );
}

export function ResultPage({ summary: { results, leaks }, id }: { summary: AttackSummary; id?: string }): VNode {
  const index = [...results, ...leaks].findIndex((one) => one.id === id);
  const [row, leak] = [results[index], leaks[index - results.length]];
  if (row) return <Attack row={row} index={index} />;
  if (leak) return <Leak leak={leak} index={index} />;
  return (
    <p class="empty">
      This run has no such result. <a href={href("results")}>See those that it has.</a>
    </p>
  );
}
