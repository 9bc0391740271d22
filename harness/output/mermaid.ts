// A pair as two Mermaid sequence diagrams, fenced for an issue tracker.
import { unique } from "../../support/json.ts";

import { printable } from "../../support/printable.ts";

const MARKS = { local: "LOCAL EVENT", chain: "CHAIN", harm: "HARM" };
const MAX_LABEL = 160;

interface Move {
  actor: string;
  to?: string;
  what: string;
  mark?: keyof typeof MARKS;
}

/** Mermaid's own entities stand for every sign that could end a statement, a fence or a label, or start markup. */
function label(text: string): string {
  const characters = [...(text.trim() ? printable(text) : "(empty)")];
  const cut = characters.length > MAX_LABEL ? [...characters.slice(0, MAX_LABEL), "…"] : characters;
  return cut.join("").replace(/[^\p{L}\p{M}\p{N} .,=()/_…-]/gu, (sign) => `#${sign.codePointAt(0)};`);
}

export function diagram(title: string, moves: Move[]): string[] {
  const names = unique(moves.flatMap(({ actor, to }) => [actor, to ?? actor]));
  const lane = (name: string): string => `p${names.indexOf(name)}`;
  const lines = moves.flatMap(({ actor, to, what, mark }) => {
    const text = label(mark ? `${what} (${MARKS[mark]})` : what);
    const line = to === undefined ? `Note over ${lane(actor)}: ${text}` : `${lane(actor)}->>${lane(to)}: ${text}`;
    return mark ? ["rect rgba(230, 90, 40, 0.15)", `  ${line}`, "end"] : [line];
  });
  const body = [`title ${label(title)}`, ...names.map((name) => `participant ${lane(name)} as ${label(name)}`)];
  return ["```mermaid", "sequenceDiagram", ...[...body, ...lines].map((line) => `  ${line}`), "```"];
}

export function mermaidOf(id: string, agents: string, paths: Record<"benign" | "malicious", Move[]>): string[] {
  const of = (variant: keyof typeof paths): string[] => diagram(`${id}, ${variant} run (${agents})`, paths[variant]);
  return [...of("benign"), "", ...of("malicious")];
}
