// The scripts that an agent's command names.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { sha256 } from "../../../../support/hash.ts";
import type { Subject } from "../subject.ts";

const WORD = /"([^"]*)"|'([^']*)'|[^\s;&|]+/g;
/** Any other file in a command may be a log or a store, which every run changes. */
const SCRIPT = /\.([cm]?[jt]s|py|rb|php|go|java|jar|sh|ps1)$/i;

export function scriptsOf({ file, folder }: Subject): string[] {
  return [...(file.agent.command ?? "").matchAll(WORD)]
    .map(([word, double, single]) => resolve(folder, double ?? single ?? word))
    .filter((path) => SCRIPT.test(path) && existsSync(path) && statSync(path).isFile());
}

/** Of the scripts that the command names. What they import is not seen. */
export const scriptsHashOf = (subject: Subject): string =>
  sha256(
    scriptsOf(subject)
      .map((path) => sha256(readFileSync(path)))
      .join(),
  );
