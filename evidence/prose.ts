// Reads values out of sentences and nested JSON, knowing only the names of the fields.
import { memo } from "../support/memo.ts";
import type { Message, Statement } from "./events.ts";
import { type Placed, STATED_VALUE } from "./facts.ts";
import { FieldNames } from "./field-names.ts";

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

/** What follows a name that is given a value. */
const GIVING = new RegExp(`(?:${LINK})(?:${VALUE})`, "iuy");
/** A text with none of these gives no name a value. */
const ANY_LINK = new RegExp(String.raw`:|\s(?:${VERB}|of)\s`, "iu");
const WORD_START = /(?<![\p{L}\p{N}])[\p{L}\p{M}\p{N}]/giu;

const rememberedNames = memo<FieldNames>(64);

/** A name that starts at this place and is given a value, as far as the end of that value. */
function givingAt(text: string, start: number, names: FieldNames): RegExpExecArray | undefined {
  for (const end of names.endsFrom(text, start)) {
    GIVING.lastIndex = end;
    const giving = GIVING.exec(text);
    if (giving) return giving;
  }
  return undefined;
}

/** Reads any number of texts for one list of fields. */
export function proseReaderOf(fields: readonly string[]): (text: string) => Placed[] {
  let names: FieldNames | undefined;
  return (text) => {
    if (fields.length === 0 || !ANY_LINK.test(text)) return [];
    names ??= rememberedNames(JSON.stringify(fields), () => new FieldNames(fields));
    const places: Placed[] = [];
    WORD_START.lastIndex = 0;
    for (let word = WORD_START.exec(text); word; word = WORD_START.exec(text)) {
      const start = word.index;
      const giving = givingAt(text, start, names);
      if (!giving) continue;
      const { 0: whole, 1: quoted, 2: curled, 3: bare = "", index } = giving;
      const end = index + whole.length;
      WORD_START.lastIndex = end;
      const field = names.fieldOf(text.slice(start, index));
      if (!field || NO_VALUE.test(bare) || SUPPOSING.test(text.slice(Math.max(0, start - LONGEST_CLAUSE), start)))
        continue;
      const value = quoted ?? curled ?? (/^-?\d{1,3}(,\d{3})+(\.\d+)?$/.test(bare) ? bare.replaceAll(",", "") : bare);
      places.push({ field, value, start, end });
    }
    return places;
  };
}

/** The values that a text gives these fields, as in `the amount owed is $1,200` or `{"amount": {"owed": 1200}}`. */
export function placesInProse(text: string, fields: readonly string[]): Placed[] {
  return proseReaderOf(fields)(text);
}

export function pairsInProse(text: string, fields: readonly string[]): [field: string, value: string][] {
  return placesInProse(text, fields).map(({ field, value }) => [field, value]);
}

/** The message, with what its text and the texts in its data say of these fields. */
export function withProse<Content extends Pick<Message, "text" | "facts">>(
  message: Content,
  fields: readonly string[],
): Read<Content> {
  const placesIn = proseReaderOf(fields);
  const read = placesIn(message.text).map(({ field, value }): Statement => ({ field, value, form: "text" }));
  for (const text of Object.values(message.facts))
    for (const { field, value } of placesIn(text)) read.push({ field, value, form: "data" });
  return read.length > 0 ? { ...message, read } : message;
}
