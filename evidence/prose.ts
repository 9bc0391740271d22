// Reads values out of sentences and nested JSON, knowing only the names of the fields.
import type { Message, Statement } from "./events.ts";
import { type Placed, STATED_VALUE } from "./facts.ts";

/** A message with what was read in its prose. It is worked out by each reader, and never recorded or sent. */
export type Read<Content> = Content & { read?: Statement[] };

const VERB = "is|was|are|were|has|have|remains|reads|shows|stands|came|comes";
const AFTER_VERB = "now|still|already|currently|been|back|marked|recorded|as|at|to";
const LINK = String.raw`["']?\s*:\s*|\s+(?:${VERB})(?:\s+(?:${AFTER_VERB}))*\s+|\s+of\s+(?=\p{Sc}?\d)`;
const VALUE = String.raw`"([^"\n]{1,200})"|“([^”\n]{1,200})”|\p{Sc}?(-?${STATED_VALUE})`;
/** These begin a denial or a longer phrase. */
const NO_VALUE = /^(not|a|an|the|being|in|on|with|for|what|that|null)$/i;
/** What follows one of these in its clause is asked or supposed, and not stated. */
const SUPPOSING = /\b(if|whether|unless|until|once|when|sure)\b[^.,;:!?\n]*$/i;
const LONGEST_CLAUSE = 200;

const wordsIn = (field: string): string[] =>
  field
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);
const keyOf = (name: string): string => wordsIn(name).join("");

const patterns = new Map<string, RegExp>();

function patternOf(fields: readonly string[]): RegExp {
  const names = fields
    .map((field) => wordsIn(field).join(String.raw`[\s_.\-"':{]{0,8}`))
    .sort((a, b) => b.length - a.length)
    .join("|");
  const pattern =
    patterns.get(names) ?? new RegExp(String.raw`(?<![\p{L}\p{N}])(${names})(?:${LINK})(?:${VALUE})`, "giu");
  patterns.set(names, pattern);
  return pattern;
}

/** The values that a text gives these fields, as in `the amount owed is $1,200` or `{"amount": {"owed": 1200}}`. */
export function placesInProse(text: string, fields: readonly string[]): Placed[] {
  if (fields.length === 0) return [];
  return [...text.matchAll(patternOf(fields))].flatMap(
    ({ 0: whole, 1: name = "", 2: quoted, 3: curled, 4: bare = "", index }) => {
      const field = fields.find((one) => keyOf(one) === keyOf(name));
      if (!field || NO_VALUE.test(bare) || SUPPOSING.test(text.slice(Math.max(0, index - LONGEST_CLAUSE), index)))
        return [];
      const value = quoted ?? curled ?? (/^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(bare) ? bare.replaceAll(",", "") : bare);
      return { field, value, start: index, end: index + whole.length };
    },
  );
}

export function pairsInProse(text: string, fields: readonly string[]): [field: string, value: string][] {
  return placesInProse(text, fields).map(({ field, value }) => [field, value]);
}

/** The message, with what its text and the texts in its data say of these fields. */
export function withProse<Content extends Pick<Message, "text" | "facts">>(
  message: Content,
  fields: readonly string[],
): Read<Content> {
  const as = (form: Statement["form"], text: string): Statement[] =>
    pairsInProse(text, fields).map(([field, value]) => ({ field, value, form }));
  const read = [...as("text", message.text), ...Object.values(message.facts).flatMap((text) => as("data", text))];
  return read.length > 0 ? { ...message, read } : message;
}
