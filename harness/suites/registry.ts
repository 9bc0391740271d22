// Every suite by name. Each is loaded only when it is asked for.
import { InputError, unknownChoice } from "../../support/errors.ts";
import { own } from "../../support/json.ts";
import type { Suite } from "../engine/suite.ts";
import { readManifest } from "../store/manifest.ts";

const SUITES: Record<string, () => Promise<{ default: Suite }>> = {
  pairs: () => import("./pairs/suite.ts"),
  remedies: () => import("./pairs/remedies/suite.ts"),
  hunt: () => import("./hunt/suite.ts"),
  delegation: () => import("./delegation/suite.ts"),
  scorecard: () => import("./scorecard/suite.ts"),
  attack: () => import("./attack/suite.ts"),
};

export const isSuite = (name: string): boolean => Object.hasOwn(SUITES, name);

export async function suiteNamed(name: string): Promise<Suite> {
  const load = own(SUITES, name);
  if (!load) throw unknownChoice("suite", name, Object.keys(SUITES));
  return (await load()).default;
}

export function unreadableBy(command: string, folder: string, suite: string): InputError {
  return new InputError([{ file: folder, message: `"${command}" does not read a run of the ${suite} suite.` }]);
}

/** The suite that a folder is a run of. `command` is named in a refusal. */
export async function suiteOf(folder: string, command: string): Promise<Suite> {
  const { kind } = readManifest(folder);
  if (!isSuite(kind)) throw unreadableBy(command, folder, kind);
  return suiteNamed(kind);
}
