// Sets the moves of two twins side by side.
import { groupsOf } from "../../../../support/groups.ts";
import { unique } from "../../../../support/json.ts";
import type { Arrow } from "./detail.ts";

export interface Line {
  step: number;
  benign?: Arrow;
  malicious?: Arrow;
  /** Whether the twins did the same here, down to the content of a message. */
  same: boolean;
}

const contentOf = (move?: Arrow): string => JSON.stringify(move && [move.actor, move.to, move.what, move.message]);

/** Equal moves share a line, in order. Those between them are paired off as they come. */
function alignStep(step: number, benign: Arrow[], malicious: Arrow[]): Line[] {
  const [left, right] = [benign.map(contentOf), malicious.map(contentOf)];
  const lines: Line[] = [];
  for (let [here, there] = [0, 0]; here < left.length || there < right.length; ) {
    const same = left[here] === right[there];
    const leftWaits = !same && right.includes(left[here] ?? "", there);
    const rightWaits = !same && !leftWaits && left.includes(right[there] ?? "", here);
    lines.push({
      step,
      same,
      benign: leftWaits ? undefined : benign[here++],
      malicious: rightWaits ? undefined : malicious[there++],
    });
  }
  return lines;
}

export function align(benign: Arrow[], malicious: Arrow[]): Line[] {
  const steps = unique([...benign, ...malicious].map(({ step }) => step)).sort((left, right) => left - right);
  const [left, right] = [benign, malicious].map((moves) => groupsOf(moves, ({ step }) => step));
  return steps.flatMap((step) => alignStep(step, left?.get(step) ?? [], right?.get(step) ?? []));
}
