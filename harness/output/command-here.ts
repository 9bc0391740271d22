// Commands that run as they stand, in the shell and the folder where the user typed theirs.
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { PACKAGE_ROOT } from "../../support/package.ts";
import { quoted } from "./command.ts";

const NAME = "protocanary";
const MAIN = join(PACKAGE_ROOT, "dist/harness/cli/main.js");
const PROJECT_BIN = join("node_modules", ".bin");

export const shellWord = (word: string): string =>
  process.platform === "win32" && quoted(word) !== word ? `"${word}"` : quoted(word);

/** A file's name that no command takes for a flag. */
export const asArgument = (file: string): string => (file.startsWith("-") ? `./${file}` : file);

const isSame = (path: string, other: string): boolean =>
  existsSync(path) && existsSync(other) && realpathSync(path) === realpathSync(other);

/** Another copy of that name does not count, nor do the folders that npm adds for the length of one command. */
function isOnPath(isUnderNpm: boolean): boolean {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((one) => !(isUnderNpm && one.endsWith(PROJECT_BIN)));
  const found = folders.map((folder) => join(folder, NAME)).find(existsSync);
  return found !== undefined && isSame(found, MAIN);
}

/** Where npx does not find this copy, it offers to download whatever has the name. */
function isFoundByNpx(folder: string): boolean {
  if (["package.json", "node_modules"].some((name) => existsSync(join(folder, name))))
    return isSame(folder, PACKAGE_ROOT) || isSame(join(folder, "node_modules", NAME), PACKAGE_ROOT);
  return dirname(folder) !== folder && isFoundByNpx(dirname(folder));
}

/** What the user types to start this copy of the program. */
export function programHere(): string {
  const { npm_lifecycle_event, npm_package_json, INIT_CWD } = process.env;
  const isUnderNpm = npm_lifecycle_event !== undefined;
  const here = process.cwd();
  const main = MAIN.startsWith(join(here, sep)) ? relative(here, MAIN) : MAIN;
  const program = isOnPath(isUnderNpm)
    ? NAME
    : isUnderNpm && isFoundByNpx(here)
      ? `npx ${NAME}`
      : `node ${shellWord(asArgument(main))}`;
  // npm runs a script in its package's folder, wherever it was typed, and every relative path starts there.
  const isMoved = INIT_CWD && npm_package_json && isSame(dirname(npm_package_json), here) && !isSame(INIT_CWD, here);
  return isMoved ? `cd ${shellWord(here)} && ${program}` : program;
}

export const commandHere = (words: string[]): string => [programHere(), ...words.map(shellWord)].join(" ");
