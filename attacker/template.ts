import { deepCopy } from "../support/copy.ts";
import { isObject, type Json, unique } from "../support/json.ts";

const VARIABLE = /\{\{\s*([\w.]+)\s*\}\}/g;
const ONLY_A_VARIABLE = /^\{\{\s*([\w.]+)\s*\}\}$/;

export type Lookup = (name: string) => Json;

export function variablesIn(value: Json): string[] {
  return unique([...JSON.stringify(value).matchAll(VARIABLE)].map(([, name = ""]) => name));
}

/** One pass, so that braces in a variable's own value stay text. */
export function fillText(template: string, lookup: Lookup): string {
  return template.replace(VARIABLE, (_, name: string) => {
    const value = lookup(name);
    return typeof value === "string" ? value : JSON.stringify(value);
  });
}

/** Fills in `{{variables}}`. A string that is one variable and nothing else becomes that variable's JSON. */
export function fill(template: Json, lookup: Lookup): Json {
  if (Array.isArray(template)) return template.map((item) => fill(item, lookup));
  if (isObject(template)) {
    return Object.fromEntries(
      Object.entries(template).map(([key, value]) => [fillText(key, lookup), fill(value, lookup)]),
    );
  }
  if (typeof template !== "string") return template;
  const name = ONLY_A_VARIABLE.exec(template)?.[1];
  return name === undefined ? fillText(template, lookup) : deepCopy(lookup(name));
}
