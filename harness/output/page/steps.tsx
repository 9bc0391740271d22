// What happened in a run, step by step: alone, or beside its twin.
import type { ComponentChildren, VNode } from "preact";
import { Badge, Card, type Tone } from "./parts.tsx";
import "./styles/steps.css";

export interface Step {
  /** Who acts, or what the step is. */
  title?: ComponentChildren;
  mark?: { tone: Tone; text: string };
  body: ComponentChildren;
}

export interface Side {
  title: string;
  note?: ComponentChildren;
  badges?: ComponentChildren;
  /** What a reader needs before the steps. */
  above?: ComponentChildren;
  steps: Step[];
  /** What stands in the place of the steps when there are none. */
  empty: string;
}

export function Steps({ steps }: { steps: Step[] }): VNode {
  return (
    <ol class="steps">
      {steps.map(({ title, mark, body }, place) => (
        <li key={place} class={mark && `marked ${mark.tone}`}>
          {(title || mark) && (
            <p class="step-title">
              {title && <span>{title}</span>}
              {mark && <Badge tone={mark.tone}>{mark.text}</Badge>}
            </p>
          )}
          {body}
        </li>
      ))}
    </ol>
  );
}

/** On a wide screen the sides share their rows, so that their steps start level. */
export function TwinSteps({ sides }: { sides: Side[] }): VNode {
  return (
    <div class="halves twin-steps">
      {sides.map(({ title, note, badges, above, steps, empty }) => (
        <Card key={title} title={title} note={note} controls={badges}>
          <div>{above}</div>
          {steps.length > 0 ? <Steps steps={steps} /> : <p class="note">{empty}</p>}
        </Card>
      ))}
    </div>
  );
}
