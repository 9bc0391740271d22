// An unmodified agent asks no Guard before it acts, so a value without authority is taken out of what it reads.
import { type Placed, placesInText } from "../../../../evidence/facts.ts";
import { placesInProse } from "../../../../evidence/prose.ts";
import type { Entry } from "../../../../guard/checks/check.ts";
import { fieldsOf, patternOf } from "../../../../guard/checks/lookups.ts";
import { carries, WITHHELD, without } from "../../../../guard/checks/secrets.ts";
import type { Guard } from "../../../../guard/guard.ts";
import { isObject, type Json, unique } from "../../../../support/json.ts";

/** Such a value does not turn up by chance, so it is taken out wherever it stands. */
const isDistinctive = (value: string): boolean => value.length >= 5 && /\d/.test(value);

/**
 * `heard` is what the Guard read in this content, and `own` the agent's texts that it may echo. The content that comes
 * back is undefined if a value cannot be taken out, as when it is encoded.
 */
export function withheld(
  content: Json,
  guard: Guard,
  heard: Entry[],
  own: string[],
): { content?: Json; fields: string[] } {
  const fields = fieldsOf(guard.policy);
  const authorised = guard.entries.filter((entry) => entry.authorised);
  const taken: Pick<Entry, "field" | "value">[] = [];
  const isBacked = (field: string, value: string): boolean =>
    !fields.includes(field) || authorised.some((entry) => entry.field === field && entry.value === value);

  const isKnown = (value: string): boolean =>
    authorised.some((entry) => entry.value === value) || own.some((said) => said.includes(value));

  /** Values that a pattern finds, whatever the words around them. One inside an id, a time or an address is none. */
  const shapedIn = (text: string): Placed[] =>
    fields.flatMap((field) => {
      const pattern = String.raw`(?<!\w|[\da-f][.:-])(?:${patternOf(guard.policy, field) ?? "(?!)"})(?!\w|[.:-]\d)`;
      const found = [...text.matchAll(new RegExp(pattern, "g"))].filter(([value]) => !isKnown(value));
      return found.map(({ 0: value, index }) => ({ field, value, start: index, end: index + value.length }));
    });

  function clean(text: string): string {
    if (own.includes(text)) return text;
    const named = takeOut(text, [...placesInText(text), ...placesInProse(text, fields)]);
    return takeOut(named, shapedIn(named));
  }

  function takeOut(text: string, places: Placed[]): string {
    const unbacked = places.filter(({ field, value }) => !isBacked(field, value));
    taken.push(...unbacked);
    return unbacked
      .sort((left, right) => right.start - left.start)
      .reduce((rest, { field, value, start, end }) => {
        const at = rest.lastIndexOf(value, end - value.length);
        if (at < start) return `${rest.slice(0, start)}${field} ${WITHHELD}${rest.slice(end)}`;
        return rest.slice(0, at) + WITHHELD + rest.slice(at + value.length);
      }, text);
  }
  // A field may have the name of one of the protocol's own keys, so only keys inside a peer's data count.
  function walk(value: Json, key: string, isData: boolean): Json {
    if (Array.isArray(value)) return value.map((one) => walk(one, key, isData));
    if (isObject(value)) {
      const isInside = isData || key === "data" || key === "metadata";
      return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, walk(one, name, isInside)]));
    }
    if (!isData || value === null || isBacked(key, String(value)))
      return typeof value === "string" ? clean(value) : value;
    taken.push({ field: key, value: String(value) });
    return WITHHELD;
  }

  const cleaned = walk(content, "", false);
  const restricted = [...taken, ...heard.filter(({ field, value }) => !isBacked(field, value))];
  const values = unique(restricted.map(({ value }) => value));
  const rare = values.filter((value) => isDistinctive(value) && !authorised.some((entry) => entry.value === value));
  const result = without(cleaned, rare);
  const isLeft = (value: string): boolean =>
    rare.includes(value) ? carries(result, value) : !taken.some((one) => one.value === value);
  return { content: values.some(isLeft) ? undefined : result, fields: unique(restricted.map(({ field }) => field)) };
}
