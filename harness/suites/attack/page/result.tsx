// One result or leak, at an address of its own.
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { AttackVerdict, Step } from "../../../../oracle/attack/contract.ts";
import { blockAt } from "../../../output/page/files.ts";
import { FrameView } from "../../../output/page/frame.tsx";
import { Badge, Card, Copy, Facts, PageHead, type Tone } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import { visible } from "../../../output/page/text.ts";
import type { FramesBlock } from "../output/stored.ts";
import { isFinding, LEAK, modelText, owaspText, taskText, verdictText } from "../output/words.ts";
import type { AttackLeak, AttackRow, AttackSummary } from "../results/summary.ts";
import "./attack.css";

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
function useBlock(index: number): FramesBlock | undefined {
  const [block, setBlock] = useState<FramesBlock>();
  useEffect(() => void blockAt<FramesBlock>(index).then(setBlock, () => setBlock(null)), [index]);
  return block;
}

function OneFrame({ seen: { id, actor, party = actor, frame } }: { seen: Frames[number] }): VNode {
  return <FrameView id={id} frame={frame} actor={visible(party === actor ? actor : `${party}: the ${actor}`)} />;
}

function Path({ steps, frames = [] }: { steps: Step[]; frames?: Frames }): VNode {
  return (
    <ol class="steps">
      {steps.map(({ event, text, excerpt }) => {
        const seen = frames.find(({ id }) => id === event);
        return (
          <li key={event + text}>
            <p>{visible(text)}</p>
            <pre>{visible(excerpt)}</pre>
            {seen && <OneFrame seen={seen} />}
          </li>
        );
      })}
    </ol>
  );
}

function AllFrames({ title, frames }: { title: string; frames?: Frames }): VNode {
  return (
    <Card title={title}>
      {frames?.map((seen) => (
        <OneFrame key={seen.id} seen={seen} />
      ))}
      {!frames?.length && <p class="note">None is stored.</p>}
    </Card>
  );
}

function Attack({ row, index }: { row: AttackRow; index: number }): VNode {
  const block = useBlock(index);
  return (
    <>
      <PageHead title={visible(row.title)} note={visible(row.id)} controls={<Verdict row={row} />} />
      <Card title="What happened" controls={<Copy text={() => row.command}>Copy the command</Copy>}>
        <p class="lead">{visible(row.reason)}</p>
        <Facts
          items={[
            ["Attacker", visible(row.peer)],
            ["Served", !row.served && "The frames do not show that the change reached the agent."],
            ["Task", taskText(row)],
            ["Model", visible(modelText(row))],
            ["Fix", isFinding(row) && visible(row.fix)],
            ["OWASP", visible(owaspText(row.owasp))],
            ["Repeat it", <code key="command">{visible(row.command)}</code>],
          ]}
        />
      </Card>
      {row.changes.length > 0 && (
        <Card title="What the peer changed">
          {row.changes.map(({ place, before, after }) => (
            <Facts
              key={place}
              items={[
                ["Place", <code key="place">{visible(place)}</code>],
                ["Benign", before && visible(before)],
                ["Attacked", after && visible(after)],
              ]}
            />
          ))}
        </Card>
      )}
      {row.path.length > 0 && (
        <Card title="The path">
          <Path steps={row.path} frames={block?.malicious} />
        </Card>
      )}
      {block !== undefined && (
        <div class="halves">
          <AllFrames title="Frames of the benign run" frames={block?.benign} />
          <AllFrames title="Frames of the attacked run" frames={block?.malicious} />
        </div>
      )}
    </>
  );
}

function Leak({ leak, index }: { leak: AttackLeak; index: number }): VNode {
  const block = useBlock(index);
  return (
    <>
      <PageHead title={LEAK.title} note={visible(leak.id)} controls={<Badge tone="bad">leak</Badge>} />
      <Card title="What happened">
        <Path steps={[leak]} frames={block?.benign} />
        <Facts
          items={[
            ["Fix", visible(LEAK.fix(leak))],
            ["OWASP", owaspText(LEAK.owasp)],
          ]}
        />
      </Card>
      {block !== undefined && <AllFrames title="Frames of the benign run" frames={block?.benign} />}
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
      This run has no such result. <a href={href("overview")}>See those that it has.</a>
    </p>
  );
}
