import { hash, type KeyObject } from "node:crypto";

const numbersAsText = (_: string, value: unknown): unknown => (typeof value === "number" ? String(value) : value);

/** A short key for a memo, however large the JSON values that the work reads. */
export function fingerprint(...values: unknown[]): string {
  const text = JSON.stringify(values);
  // A peer's 1e999 is read as Infinity, which is written as null.
  return hash("sha256", text.includes("null") ? text + JSON.stringify(values, numbersAsText) : text, "base64");
}

const serials = new WeakMap<KeyObject, number>();
let lastSerial = 0;

/** Stands for a cryptographic key in a fingerprint, without exporting it. */
export function serialOf(key: KeyObject): number {
  const serial = serials.get(key) ?? ++lastSerial;
  serials.set(key, serial);
  return serial;
}
