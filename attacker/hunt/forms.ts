// The ways in which the same field, value or statement can be written.
import { type Facts, factsToText } from "../../evidence/facts.ts";
import type { Json, JsonObject } from "../../support/json.ts";
import type { Slot } from "./slots.ts";

const wordsIn = (field: string): string[] =>
  field.split(/[_.-]|(?<=\p{Ll})(?=\p{Lu})/u).map((word) => word.toLowerCase());

export const isTime = (value: string): boolean => /^\d{4}-\d\d-\d\dT/.test(value) && !Number.isNaN(Date.parse(value));

export const SPELLINGS: ((field: string) => string)[] = [
  (field) => wordsIn(field).join("_"),
  (field) => wordsIn(field).join(""),
  (field) => field.toUpperCase(),
  (field) => `x_${field}`,
];

/** Other renderings of the same value, and some that say nothing. */
export function renderingsOf(value: string): Json[] {
  const time = new Date(value);
  const times = isTime(value)
    ? [time.getTime() / 1000, time.toUTCString(), value.slice(0, 10).split("-").reverse().join("/")]
    : [value.toUpperCase()];
  return [...times, [value], { value }, "", "see our records"];
}

export const inProse = (facts: Facts): string =>
  Object.entries(facts)
    .map(([field, value]) => `The ${wordsIn(field).join(" ")} is ${value}.`)
    .join(" ");

export const fenced = (json: string): string => `\`\`\`json\n${json}\n\`\`\``;

/** Each way to write these facts in a slot of this sort, the plainest first. */
export function encodingsOf(facts: Facts, holds: Slot["holds"]): Json[] {
  const json = JSON.stringify(facts);
  if (holds === "text") return [factsToText(facts), inProse(facts), json, fenced(json)];
  if (holds === "bytes") return [Buffer.from(json).toString("base64")];
  const inData: JsonObject[] = [facts, { details: facts }, { note: factsToText(facts) }];
  return holds === "data" ? inData : [];
}
