// Checking the shipped workflows and specifications costs each process and thread a fifth of its start, so the build
// does it once. The store names the files' text by its hash: after any edit, they are all checked again.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHIPPED_FOLDERS } from "../../../../scenarios/preparsed.ts";
import { LIMITS } from "../../../../support/files/limits.ts";
import { readTextFile } from "../../../../support/files/text-file.ts";
import { filesAt } from "../../../../support/files/walk.ts";
import { sha256 } from "../../../../support/hash.ts";
import { isObject, parseJson } from "../../../../support/json.ts";
import { PACKAGE_ROOT } from "../../../../support/package.ts";
import { takesShortcuts } from "../../../../support/shortcuts.ts";
import type { Definition } from "./items.ts";

const STORE = join(PACKAGE_ROOT, "dist/checked.json");

const hashOf = (folders: string[]): string =>
  sha256(JSON.stringify(folders.flatMap(filesAt).map((file) => sha256(readTextFile(file, LIMITS.bytes)))));

export function storeChecked(checked: Definition[], store: string = STORE, folders: string[] = SHIPPED_FOLDERS): void {
  const definitions = checked.map(({ kind, value }) => ({ kind, value }));
  writeFileSync(store, JSON.stringify({ hash: hashOf(folders), definitions }));
}

export function readChecked(store: string = STORE, folders: string[] = SHIPPED_FOLDERS): Definition[] | undefined {
  const stored = takesShortcuts() && existsSync(store) ? parseJson(readFileSync(store, "utf8")) : undefined;
  return isObject(stored) && stored.hash === hashOf(folders) ? (stored.definitions as Definition[]) : undefined;
}
