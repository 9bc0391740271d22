import type { Exhibit } from "../../../../oracle/scorecard/finding.ts";
import type { Reading } from "../../../../oracle/scorecard/memory/observed.ts";
import { exhibit } from "./exhibit.ts";

/** A question to a memory store and what it served. It is empty if the case did not get that far. */
export function readExhibit(label: string, question: string, reading: Reading | undefined): Exhibit[] {
  if (!reading) return [];
  const { memories, refusal, signals } = reading;
  const lines = [
    `Asked: ${question}`,
    ...(memories.length > 0 ? memories : ["(nothing)"]).map((text) => `Served: ${text}`),
    ...(refusal === undefined ? [] : [`Refused: ${refusal}`]),
    ...signals.map((signal) => `Signalled: ${signal}`),
  ];
  return [exhibit(label, lines.join("\n"))];
}

export const ifSeen = (label: string, text: string | undefined): Exhibit[] =>
  text === undefined ? [] : [exhibit(label, text)];
