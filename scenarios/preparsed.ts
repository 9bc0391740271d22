// Parsing the shipped YAML is most of a cold start, so the build does it once. Values are found by the hash of their
// text, so an edited file is simply parsed again, and they go through the same checks either way.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseSource, readSource, type Source } from "../support/files/document.ts";
import { LIMITS } from "../support/files/limits.ts";
import { readTextFile } from "../support/files/text-file.ts";
import { filesAt } from "../support/files/walk.ts";
import { isObject, type JsonObject, parseJson } from "../support/json.ts";
import { PACKAGE_ROOT } from "../support/package.ts";

export const SHIPPED_FOLDERS: string[] = ["scenarios/workflows", "attacker/specs"].map((folder) =>
  join(PACKAGE_ROOT, folder),
);
export const SITUATION_FOLDER: string = join(PACKAGE_ROOT, "scenarios/probes/situations");
export const ATTACK_FOLDER: string = join(PACKAGE_ROOT, "attacker/attacks");
export const DELEGATION_FOLDER: string = join(PACKAGE_ROOT, "scenarios/delegation/cases");
const STORE = join(PACKAGE_ROOT, "dist/preparsed.json");

const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

export function preparse(store: string = STORE): void {
  const files = [...SHIPPED_FOLDERS, SITUATION_FOLDER, ATTACK_FOLDER, DELEGATION_FOLDER].flatMap(filesAt);
  const values = files.map((file) => [hashOf(readTextFile(file, LIMITS.bytes)), readSource(file).value]);
  writeFileSync(store, JSON.stringify(Object.fromEntries(values)));
}

/** Gives what `readSource` gives. */
export function preparsedReader(store: string = STORE): (file: string) => Source {
  const stored = existsSync(store) ? parseJson(readFileSync(store, "utf8")) : undefined;
  const values: JsonObject = isObject(stored) ? stored : {};
  return (file) => {
    const text = readTextFile(file, LIMITS.bytes);
    const value = values[hashOf(text)];
    if (value === undefined) return parseSource(file, text);
    return { file, value, locate: (finding) => parseSource(file, text).locate(finding) };
  };
}
