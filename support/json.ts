export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Any other value reads as an empty object. */
export const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});

/** The objects of a list, or the value itself if it is one. */
export const objectsIn = (value: Json | undefined): JsonObject[] => [value].flat().filter(isObject);

/** The parsed value, or undefined when the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Orders by code unit, so that the result does not depend on the machine's locale. */
export function byCodeUnit(left: string, right: string): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

export interface Difference {
  path: string[];
  left: unknown;
  right: unknown;
}

/** The deepest places at which two JSON values differ. */
export function differences(left: unknown, right: unknown, path: string[] = []): Difference[] {
  const found: Difference[] = [];
  const at = [...path];
  const compare = (one: unknown, other: unknown): void => {
    if (one === other) return;
    if (!(isObject(one) && isObject(other)) && !(Array.isArray(one) && Array.isArray(other))) {
      found.push({ path: [...at], left: one, right: other });
      return;
    }
    const [a, b] = [one as Record<string, unknown>, other as Record<string, unknown>];
    for (const key of [...Object.keys(a), ...Object.keys(b).filter((name) => !Object.hasOwn(a, name))]) {
      at.push(key);
      compare(own(a, key), own(b, key));
      at.pop();
    }
  };
  compare(left, right);
  return found;
}

/** A record's own entry. Keys come from users and peers, so `constructor` must not find the prototype's. */
export function own<T>(record: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Every text in a value, at any depth and in order. Keys are left out. */
export function stringsIn(value: unknown): string[] {
  const found: string[] = [];
  const visit = (one: unknown): void => {
    if (typeof one === "string") found.push(one);
    else if (typeof one === "object" && one !== null) for (const member of Object.values(one)) visit(member);
  };
  visit(value);
  return found;
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}
