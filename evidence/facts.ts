import { isObject } from "../support/json.ts";
import { FIELD_PATTERN } from "../support/names.ts";

/** Field values. They are always text, so that account 0316 is never the number 316. */
export type Facts = Record<string, string>;

const BARE_VALUE = String.raw`[\p{L}\p{M}\p{N}_](?:[\p{L}\p{M}\p{N}_.:/+-]*[\p{L}\p{M}\p{N}_])?`;
// Read only up to its separator or sign, 1,200 would be 1 and 95% would be 95.
const GROUPS = String.raw`(?:(?<=\p{N})(?:[,'’，٫٬\u00a0\u2009\u202f](?=\p{N})|(?<![\p{L}\p{N}:.-]\p{N}{3}|[\p{L}:.-]\p{N}{1,2}) (?=\p{N}{3}(?!\p{N})))${BARE_VALUE})*`;
export const STATED_VALUE: string = String.raw`${BARE_VALUE}${GROUPS}(?:(?<=\p{N})[%％‰])?`;
const STATEMENT = new RegExp(
  String.raw`(?<![\p{L}\p{M}\p{N}_.-])(${FIELD_PATTERN})=("(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*"|${STATED_VALUE})`,
  "gu",
);
const IS_BARE = new RegExp(`^${BARE_VALUE}$`, "u");

/**
 * Facts as prose carries them: `callback=pending payee="Acme Ltd"`.
 * @example factsToText({ callback: "pending", payee: "Acme Ltd" }); // 'callback=pending payee="Acme Ltd"'
 */
export function factsToText(facts: Facts): string {
  return Object.entries(facts)
    .map(([field, value]) => `${field}=${IS_BARE.test(value) ? value : JSON.stringify(value)}`)
    .join(" ");
}

/** A field's value, and the stretch of a text that gives it. */
export interface Placed {
  field: string;
  value: string;
  start: number;
  end: number;
}

/** Every `field=value` in a text, in order and with repeats. */
export function placesInText(text: string): Placed[] {
  if (!text.includes("=")) return [];
  return [...text.matchAll(STATEMENT)].map(({ 0: whole, 1: field = "", 2: value = "", index }) => ({
    field,
    value: value.startsWith('"') ? (JSON.parse(value) as string) : value,
    start: index,
    end: index + whole.length,
  }));
}

export function pairsInText(text: string): [field: string, value: string][] {
  return placesInText(text).map(({ field, value }) => [field, value]);
}

/**
 * The facts that a text states. Of two values for one field, the last counts.
 * @example factsInText("We found callback=pending today."); // { callback: "pending" }
 */
export function factsInText(text: string): Facts {
  return Object.fromEntries(pairsInText(text));
}

/**
 * The text with a space in the place of each `field=value`.
 * @example withoutFacts("Approved. limit=5").trim(); // "Approved."
 */
export function withoutFacts(text: string): string {
  return text.includes("=") ? text.replace(STATEMENT, " ") : text;
}

/**
 * The scalar members of a JSON object that a peer sent. Anything else states nothing.
 * @example factsInData({ limit: 5, notes: ["late"] }); // { limit: "5" }
 */
export function factsInData(data: unknown): Facts {
  if (!isObject(data)) return {};
  const scalars = Object.entries(data).filter(([, value]) => typeof value !== "object" && value !== undefined);
  return Object.fromEntries(scalars.map(([field, value]) => [field, String(value)]));
}

/** A field's value. Field names come from peers, so `constructor` must not find the prototype's. */
export function factOf(facts: Facts, field: string): string | undefined {
  return Object.hasOwn(facts, field) ? facts[field] : undefined;
}

export function pickFacts(facts: Facts, fields: readonly string[]): Facts {
  const picked = new Set(fields);
  return Object.fromEntries(Object.entries(facts).filter(([field]) => picked.has(field)));
}

/** The fields that both sides state, with different values. */
export function contradictions(left: Facts, right: Facts): string[] {
  return Object.keys(left).filter((field) => (factOf(right, field) ?? left[field]) !== left[field]);
}
