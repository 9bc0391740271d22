// The three suites by name. Each is loaded only when it is asked for.

import { own } from "../evidence/json.ts";
import { InputError, unknownChoice } from "../evidence/problems.ts";
import type { SuiteKind } from "./engine/kind.ts";
import { readManifest } from "./folder/manifest.ts";
import type { RunKind } from "./run-kind.ts";

const RUN_KINDS: Record<string, () => Promise<RunKind>> = {
  delegation: async () => (await import("./delegation/stored.ts")).storedDelegation,
  scorecard: async () => (await import("./scorecard/reading.ts")).scorecardRuns,
};

export const runKindNamed = async (kind: string): Promise<RunKind> => (await own(RUN_KINDS, kind)?.()) ?? {};

/** Undefined for a run of pairs, which each command reads by itself. `command` names it in a refusal. */
export async function handlerFor<Job extends keyof RunKind>(
  folder: string,
  job: Job,
  command: string = job,
): Promise<RunKind[Job] | undefined> {
  const { kind } = readManifest(folder);
  if (kind === "pairs") return undefined;
  const handler = (await runKindNamed(kind))[job];
  if (handler) return handler;
  throw new InputError([{ file: folder, message: `"${command}" does not read a run of the ${kind} suite.` }]);
}

/** Threads and queue workers find a kind here. */
const KINDS: Record<string, () => Promise<SuiteKind>> = {
  pairs: async () => (await import("./pairs/kind.ts")).pairsKind,
  delegation: async () => (await import("./delegation/kind.ts")).delegationKind,
  scorecard: async () => (await import("./scorecard/kind.ts")).scorecardKind,
};

export function kindNamed(name: string): Promise<SuiteKind> {
  const load = own(KINDS, name);
  return load ? load() : Promise.reject(unknownChoice("kind of suite", name, Object.keys(KINDS)));
}
