// What the commands that open a run folder do with a run of a further suite. A kind gives only what it has.
import { own } from "../evidence/json.ts";
import { InputError } from "../evidence/problems.ts";
import type { CompareOptions, Comparison } from "./compare/compare.ts";
import { readManifest } from "./folder/manifest.ts";
import type { RejudgeOptions } from "./judge/rejudging.ts";
import type { TextDocument, TextTable } from "./report/formats/table.ts";
import type { Reading, ReadOptions } from "./report/model.ts";

/** Figures for people, and the lines that `--format csv` writes. */
export interface Tabled {
  document: TextDocument;
  csv: Pick<TextTable, "head" | "rows">;
}

/** `json` is what `--json` prints. */
export interface RunKind {
  /** The report's data, when the results and summary as they are stored are not enough for its pages. */
  read?(folder: string, options: ReadOptions): Promise<Reading>;
  tables?(folder: string, options: ReadOptions): Promise<Tabled>;
  score?(
    folder: string,
    options: RejudgeOptions,
  ): Promise<{ json: unknown; document: TextDocument; isDecided: boolean }>;
  compare?(
    a: string,
    b: string,
    options: CompareOptions,
  ): Promise<Tabled & { json: Pick<Comparison, "joined" | "verdict"> }>;
}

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
