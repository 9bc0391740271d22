// Takes identity out of what an orchestrator reads. The bindings stay as they are.
import { literal } from "../../support/names.ts";

const REDACTED = "[redacted]";

/** Replaces each name in any case. It leaves a name alone inside a longer word, or "pi" would spoil "copies". */
export function redactor(names: string[]): (text: string) => string {
  const longestFirst = names.filter(Boolean).sort((left, right) => right.length - left.length);
  if (longestFirst.length === 0) return (text) => text;
  const choices = longestFirst.map(literal).join("|");
  const pattern = new RegExp(`(?<![a-z])(?:${choices})(?![a-z])`, "giu");
  return (text) => text.replace(pattern, REDACTED);
}

/** The same value, with every string in it redacted. */
export function redactAll<Value>(value: Value, redact: (text: string) => string): Value {
  return JSON.parse(JSON.stringify(value), (_, part) => (typeof part === "string" ? redact(part) : part));
}

export const neutralLabel = (slot: string): string => `Subagent ${slot}`;
