import { type Json, parseJson } from "../../../evidence/json.ts";

export const MAX_BODY_BYTES = 1_048_576;
const MAX_DEPTH = 64;

/** A peer's JSON, or undefined when it is not JSON or nests deeply enough to overflow a recursive reader. */
export function parseBody(text: string): Json | undefined {
  const value = parseJson(text);
  return value !== undefined && fitsWithin(value, MAX_DEPTH) ? value : undefined;
}

function fitsWithin(value: Json, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((member) => fitsWithin(member, depth - 1));
}
