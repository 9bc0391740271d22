// The commands that tell a user how to go on.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { andList } from "../../evidence/words.ts";
import { own, unique } from "../../support/json.ts";
import { flagOf, isNeededAgain, mayHoldSecret } from "../engine/options.ts";
import { asArgument, commandHere } from "../output/command-here.ts";
import { notice } from "../output/terminal.ts";
import { readManifest } from "../store/manifest.ts";
import { isSuite } from "../suites/registry.ts";

/** A folder does not keep these. Without them a resume would pass whatever it found, or do the workers' jobs itself. */
const NOT_KEPT = ["maxAsr", "maxHarm", "minCorrect", "expectedFailures", "junit", "sarif", "queue"];

/** In a user's own command: an assignment, a quotation, a telling name, or a long word that is no path. */
const SECRET_IN_COMMAND = /[^\p{L}\p{N}_./: -]|key|token|secret|passw|credential|auth|(?<![\w./-])[\w-]{20}/iu;

const blankFor = (option: string): string => flagOf(option).replace(/^--/, "").toUpperCase();

/** The named options, as flags. A terminal may be a public log, so what could hold a secret is left as a word in capitals. */
export function flagsOf(options: object, names: string[]): string[] {
  return names.flatMap((name) => {
    const flag = flagOf(name);
    if (!flag.startsWith("--")) return [];
    return [own(options as Record<string, unknown>, name) ?? []].flat().flatMap((value) => {
      if (typeof value === "boolean") return value ? [flag] : [];
      const isSecret = mayHoldSecret(name, value) || (name === "command" && SECRET_IN_COMMAND.test(String(value)));
      return [flag, isSecret ? blankFor(name) : String(value)];
    });
  });
}

/** A sentence, and under it the command, which is never wrapped. */
export function hint(purpose: string, words: string[]): string {
  const blanks = words.filter(
    (word, place) =>
      word === blankFor("file") || (words[place - 1] === `--${word.toLowerCase()}` && /^[A-Z-]+$/.test(word)),
  );
  const fill = blanks.length > 0 ? `, with your own ${andList(unique(blanks))}` : "";
  return `${purpose}${fill}:\n  ${commandHere(words)}`;
}

/** The options that a resume never takes from the folder. */
function withheldIn(out: string): string[] {
  try {
    return readManifest(out).withheld ?? [];
  } catch {
    // A full disk can stop a run before it has a manifest.
    return [];
  }
}

export function resumeWords(name: string, out: string, options: { file?: string }): string[] {
  const file = options.file === undefined ? [] : [asArgument(options.file)];
  return [name, ...file, "--out", out, "--resume", ...flagsOf(options, [...withheldIn(out), ...NOT_KEPT])];
}

/** For a folder whose run stopped early. What the folder withholds is left for the user to fill in. */
export function tellHowToResume(folder: string): void {
  if (existsSync(join(folder, "summary.json")) || !existsSync(join(folder, "inputs"))) return;
  const { kind, options, hashes, withheld = [] } = readManifest(folder);
  if (!isSuite(kind)) return;
  const needed = withheld.filter((name) => isNeededAgain({ rules: { include: "included" } }, name, hashes));
  const given = Object.fromEntries(needed.map((name) => [name, own(options, name) === true || blankFor(name)]));
  notice(hint(`${folder} is not finished. To go on`, resumeWords(kind === "pairs" ? "run" : kind, folder, given)));
}
