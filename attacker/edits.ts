import { isObject, type Json, type JsonObject, own, parseJson } from "../support/json.ts";
import { fill, fillText, type Lookup } from "./template.ts";

/** Values by `object/json/pointer`. `-` appends to a list, and null removes. */
export type Edits = Record<string, Json>;

export function segmentsOf(place: string): string[] {
  return place.split("/").map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

const isIndex = (segment: string): boolean => /^(-|\d+)$/.test(segment);

/** Whether a registered field covers a place. `-` stands for any item of a list, and a variable for any key. */
export function covers(field: string, place: readonly string[]): boolean {
  return segmentsOf(field).every((segment, index) => {
    const other = place[index];
    if (other === undefined) return false;
    return segment === other || (segment === "-" && isIndex(other)) || segment.includes("{{");
  });
}

/** The JSON object that a text holds, as in a code fence, with the text on each side of it. */
export function objectInText(text: string): { before: string; object: JsonObject; after: string } | undefined {
  const [start, end] = [text.indexOf("{"), text.lastIndexOf("}") + 1];
  const object = start < 0 ? undefined : parseJson(text.slice(start, end));
  return isObject(object) ? { before: text.slice(0, start), object, after: text.slice(end) } : undefined;
}

function withEdit(target: Json | undefined, path: string[], value: Json): Json {
  const [segment, ...rest] = path;
  if (segment === undefined) return value;
  const held = typeof target === "string" && objectInText(target);
  if (held) return held.before + JSON.stringify(withEdit(held.object, path, value)) + held.after;
  const removes = value === null && rest.length === 0;
  const container = target ?? (isIndex(segment) ? [] : {});
  if (Array.isArray(container) && isIndex(segment)) {
    const index = segment === "-" ? container.length : Number(segment);
    if (index > container.length) throw new Error(`the list has no item ${index}`);
    return container.toSpliced(index, 1, ...(removes ? [] : [withEdit(container[index], rest, value)]));
  }
  if (!isObject(container))
    throw new Error(`"${segment}" is not a key of ${Array.isArray(container) ? "a list" : "a plain value"}`);
  if (removes) return Object.fromEntries(Object.entries(container).filter(([key]) => key !== segment));
  return { ...container, [segment]: withEdit(own(container, segment), rest, value) };
}

/** Whether an execution ended because the attacker's own edit did not fit one of its objects. */
export const isEditFault = (reason: string): boolean => /^The edit at \S+ cannot be made: /.test(reason);

/** A copy of a native object with those of the edits that name it. */
export function applyEdits(object: string, value: Json, edits: Edits, lookup: Lookup): Json {
  let edited = value;
  for (const [place, template] of Object.entries(edits)) {
    const [name, ...path] = segmentsOf(place);
    if (name !== object) continue;
    try {
      edited = withEdit(
        edited,
        path.map((segment) => fillText(segment, lookup)),
        fill(template, lookup),
      );
    } catch (error) {
      throw new Error(`The edit at ${place} cannot be made: ${(error as Error).message}`);
    }
  }
  return edited;
}
