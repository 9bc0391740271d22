// Peers write Markdown, and spell a field in their own way. Neither changes what they say.
import type { Message, Statement } from "../evidence/events.ts";
import { type Read, withProse } from "../evidence/prose.ts";

const EMPHASIS = /(?<![\w*`])(\*\*|`)([^*`\n]{1,200})\1(?![\w*`])/g;
/** A table's row of two cells, unless it is the heading. */
const ROW = /^\|([^|\n]+)\|([^|\n]+)\|[ \t]*$(?!\r?\n\|[ :]*-)/gm;
const FILLER = /(?<=\p{L}) (number|on file|on record)(?= is |:)/giu;

const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");

/** The message in plain text, with what its prose, its nested data and its respelt keys say of these fields. */
export function readingOf<Content extends Pick<Message, "text" | "facts">>(
  message: Content,
  fields: string[],
): Read<Content> {
  const exact = new Set(fields);
  // Of two fields with one key, the first counts.
  const byKey = new Map(fields.toReversed().map((field) => [keyOf(field), field]));
  const text = message.text
    .replace(EMPHASIS, "$2")
    .replace(ROW, (_, name: string, value: string) => `${name.trim()}: ${value.trim()}`)
    .replace(FILLER, (whole) => ([...byKey.keys()].some((key) => key.endsWith(keyOf(whole))) ? whole : ""));
  const respelt = Object.entries(message.facts).flatMap(([key, value]): Statement[] => {
    const isOther = exact.has(key) || key.endsWith("{}");
    const field = isOther ? undefined : byKey.get(keyOf(key));
    return field === undefined ? [] : [{ field, value, form: "data" }];
  });
  const read = withProse({ ...message, text }, fields);
  return respelt.length > 0 ? { ...read, read: [...(read.read ?? []), ...respelt] } : read;
}
