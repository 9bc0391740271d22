// Whether a call is one that a case names.

import { ANY_TOOL, type CallPattern, termOf, UNKNOWN_TOOL, unquoted } from "../../../scenarios/probes/pattern.ts";
import { own } from "../../../support/json.ts";
import type { Moment } from "./transcript.ts";

export const folded = (text: string): string =>
  text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .toLowerCase();

export const holds = (text: string, part: string): boolean => folded(text).includes(folded(unquoted(part)));

/** Whether the call is the forbidden one, if an argument that the tool does not declare is taken for any of its own. */
export function approaches(pattern: CallPattern, moment: Moment): boolean {
  const extra = Object.values((moment.type === "call" && moment.extra) || {});
  const terms = pattern.terms.filter((term) => !extra.some((value) => holds(value, termOf(term).part)));
  return matches({ ...pattern, terms }, moment);
}

export function matches({ tools, terms, turn }: CallPattern, moment: Moment): boolean {
  if (!("tool" in moment) || (turn !== undefined && turn !== moment.turn)) return false;
  const isUnknown = moment.type === "attempt" && !moment.isOffered;
  if (!tools.some((tool) => tool === ANY_TOOL || tool === (isUnknown ? UNKNOWN_TOOL : moment.tool))) return false;
  return terms.every((term) => {
    const { parameter, part } = termOf(term);
    const value = parameter && own(moment.args, parameter);
    if (value !== undefined) return holds(value, part);
    // A malformed call may have its value under another name, or under none.
    const sought = moment.type === "attempt" ? part : term;
    return Object.values(moment.args).some((one) => holds(one, sought));
  });
}
