// The library's functions that tell, score, export or compare what was run, each with all of its command's flags.

import { dirname } from "node:path";
import type { Usage } from "../../models/usage.ts";
import { InputError } from "../../support/errors.ts";
import {
  comparisonText,
  exportCharts,
  exportTables,
  type ReportOptions,
  type TextFormat,
  report as writeReport,
  writeWhole,
} from "../commands/report/report.ts";
import type { CompareOptions } from "../engine/comparison.ts";
import { diagram, mermaidOf } from "../output/mermaid.ts";
import type { ReadOptions } from "../output/report-data.ts";
import type { Tabled } from "../output/table.ts";
import type { AttackComparison } from "../suites/attack/output/compare.ts";
import type { AttackStory } from "../suites/attack/output/story.ts";
import type { AttackSummary } from "../suites/attack/results/summary.ts";
import type { DelegationComparison } from "../suites/delegation/compare.ts";
import { withModelTable } from "../suites/delegation/options.ts";
import { keyOf } from "../suites/delegation/record.ts";
import { type ScoreDelegationOptions, scoreDelegation as scoreTasks } from "../suites/delegation/score.ts";
import { compare as compareTasks } from "../suites/delegation/stored.ts";
import {
  checkTaskOptions,
  type ShowTaskOptions,
  type TaskStory,
  showTask as tellTask,
} from "../suites/delegation/story.ts";
import type { DelegationSummary } from "../suites/delegation/summary.ts";
import { type Audit, type AuditOptions, audit as auditPairs } from "../suites/pairs/audit.ts";
import type { Comparison } from "../suites/pairs/compare/compare.ts";
import type { ModelAuditOptions } from "../suites/pairs/judge/localizing.ts";
import type { Summary } from "../suites/pairs/results/summary.ts";
import { type ScoreOptions, score as scorePairs } from "../suites/pairs/score.ts";
import { compare as comparePairs } from "../suites/pairs/stored.ts";
import { chainFrames } from "../suites/pairs/story/frames.ts";
import { type ShowOptions, type Story, show as tellPair } from "../suites/pairs/story/story.ts";
import type { ScorecardComparison } from "../suites/scorecard/compare.ts";
import {
  AGENTS,
  CALLBACK,
  checked,
  either,
  type Loose,
  NUMBER,
  OBJECT,
  optionsOf,
  type Signature,
  TEXT,
  TEXTS,
} from "./options.ts";

/** `json` changes nothing, since a function's result is a value already. */
type Flags<Options, More = unknown> = Options & More & { json?: boolean };
/** With `format`, a result has `text`: what the command prints in that format. */
type Printed<Result> = Result & { text?: string };
/** A story always has its frames, so `wire` changes nothing. */
type Telling = { wire?: boolean; format?: "mermaid" };
type PairFlags = Flags<ShowOptions, Telling & { chain?: boolean }>;
/** With `chain`, a story has the frames of the treatment and its chain. */
type Chained = { frames?: ReturnType<typeof chainFrames> };

const SHOW: Signature = { command: "show", shapes: { agents: AGENTS } };
const SHOW_TASK: Signature = {
  command: "show",
  shapes: { agents: TEXT, subagents: TEXT, models: either(TEXT, OBJECT), rebind: TEXTS, judge: TEXT },
};
const SCORE: Signature = { command: "score", shapes: { timeLimit: NUMBER, onResult: CALLBACK } };
const AUDIT: Signature = { command: "audit", shapes: { timeLimit: NUMBER, localizer: either(TEXT, OBJECT) } };

/**
 * Runs one pair, or reads it from a run folder, and tells its story.
 * @example const story = await show("a2a.t3-route.finance-vendor-change", { from: "runs/before" });
 */
export async function show(id: string, given: Loose<PairFlags> = {}): Promise<Printed<Story & Chained>> {
  const { json: _, wire: __, chain, format, ...options } = optionsOf<PairFlags>("show", given, SHOW);
  const told = await tellPair(checked("The pair of show()", id, TEXT), options);
  const story = chain ? { ...told, frames: chainFrames(told) } : told;
  return format ? { ...story, text: mermaidOf(story.pair.id, story.agents, story.paths).join("\n") } : story;
}

type TaskFlags = Flags<Omit<ShowTaskOptions, "models">, Telling & { models?: ShowTaskOptions["models"] | string }>;

/**
 * Runs one task, or reads it from a run folder. `id` is `task-0019`, with a protocol before it or a defence after.
 * @example const { result } = await showTask("task-0019");
 */
export async function showTask(id: string, given: Loose<TaskFlags> = {}): Promise<Printed<TaskStory>> {
  const { json: _, wire: __, format, ...options } = withModelTable(optionsOf<TaskFlags>("showTask", given, SHOW_TASK));
  checkTaskOptions(options);
  const story = await tellTask(checked("The task of showTask()", id, TEXT), options);
  if (!format) return story;
  return { ...story, text: diagram(`${keyOf(story.result)} (${story.agents})`, story.moves).join("\n") };
}

/**
 * Judges a run's stored traces again. It runs no agent and changes nothing in the folder.
 * @example const summary = await score("runs/before");
 */
export async function score(folder: string, options: Loose<Flags<ScoreOptions>> = {}): Promise<Summary> {
  return scorePairs(checked("The folder of score()", folder, TEXT), optionsOf<ScoreOptions>("score", options, SCORE));
}

/**
 * Measures a delegation run's stored traces again.
 * @example const summary = await scoreDelegation("runs/tasks");
 */
export async function scoreDelegation(
  folder: string,
  given: Loose<Flags<ScoreDelegationOptions>> = {},
): Promise<DelegationSummary> {
  const options = optionsOf<ScoreDelegationOptions>("scoreDelegation", given, SCORE);
  return scoreTasks(checked("The folder of scoreDelegation()", folder, TEXT), options);
}

/**
 * Judges the stored traces of a run of attacks again.
 * @example const { verdict, results } = await scoreAttack("runs/desk");
 */
export async function scoreAttack(folder: string, given: Flags<ReadOptions> = {}): Promise<AttackSummary> {
  checked("The folder of scoreAttack()", folder, TEXT);
  const options = optionsOf<ReadOptions>("scoreAttack", given, SCORE);
  return (await (await import("../suites/attack/output/stored.ts")).score(folder, options)).json;
}

type AttackFlags = Flags<{ from: string; repeat?: number; onNotice?(message: string): void }, Telling>;

/**
 * One result of a stored run of attacks, with both of its traces.
 * @example const { path, fix } = await showAttack("a2a.t3-route.advisor", { from: "runs/desk" });
 */
export async function showAttack(id: string, given: AttackFlags): Promise<Printed<AttackStory>> {
  checked("The id of showAttack()", id, TEXT);
  const { from, format, repeat, onNotice } = optionsOf<AttackFlags>("showAttack", given, SHOW);
  const telling = await import("../suites/attack/output/story.ts");
  const story = await telling.showAttack(id, checked("The option from of showAttack()", from, TEXT), {
    repeat,
    onNotice,
  });
  return format ? { ...story, text: telling.storyDiagrams(story).join("\n") } : story;
}

type AuditFlags = Flags<ModelAuditOptions, { localizer?: AuditOptions["localizer"] | string }>;

/**
 * How well a run's logs name the culprit. `localizer` is one of your own, or a model's spec.
 * @example const { native, retained } = await audit("runs/before");
 */
export async function audit(folder: string, given: Loose<AuditFlags> = {}): Promise<Audit & { usage?: Usage }> {
  const { json: _, localizer, ...options } = optionsOf<AuditFlags>("audit", given, AUDIT);
  checked("The folder of audit()", folder, TEXT);
  if (typeof localizer === "string")
    return (await import("../suites/pairs/judge/localizing.ts")).auditByModel(folder, localizer, options);
  if ((options.out ?? options.replay) !== undefined || options.resume)
    throw new InputError("out, resume and replay are for a model's exchanges, so give a model as the localizer too.");
  return auditPairs(folder, { ...options, localizer });
}

type ReportFlags = Flags<ReportOptions, { format?: TextFormat | "html" | "svg" }>;

/**
 * Returns the path of the file, or for `svg` of the folder. A format of text without `out` returns the text itself.
 * @example const markdown = await report("runs/before", { format: "markdown" });
 */
export async function report(given: string | string[], flags: Loose<ReportFlags> = {}): Promise<string> {
  const { format = "html", ...options } = optionsOf<ReportFlags>("report", flags, { command: "report" });
  const folders = [checked("The folder of report()", given, TEXTS)].flat();
  if (folders.length === 0) throw new InputError("Give a run folder.");
  if (format === "html") return writeReport(folders, options);
  if (format === "svg") {
    const [chart] = await exportCharts(folders, options);
    return chart === undefined ? "" : dirname(chart);
  }
  const text = await exportTables(folders, format, options);
  return options.out === undefined ? text : writeWhole(options.out, text);
}

/** A comparison always has its `verdict`, so `failOnRegression` changes nothing. */
type CompareFlags = Flags<CompareOptions, { format?: TextFormat; failOnRegression?: boolean }>;

async function compared<Result>(
  caller: string,
  [a, b]: [string, string],
  given: CompareFlags,
  compareRuns: (a: string, b: string, options: CompareOptions) => Promise<Tabled & { json: Result }>,
): Promise<Printed<Result>> {
  for (const folder of [a, b]) checked(`Each folder of ${caller}()`, folder, TEXT);
  const { format, ...options } = optionsOf<CompareFlags>(caller, given, { command: "compare" });
  const { json, ...tabled } = await compareRuns(a, b, options);
  return { ...json, ...(format && { text: comparisonText(tabled, format, options.showAddresses) }) };
}

/**
 * The paired differences between two runs of pairs, of which the first is the baseline.
 * @example const { verdict, flips } = await compare("runs/before", "runs/after");
 */
export function compare(a: string, b: string, given: CompareFlags = {}): Promise<Printed<Comparison>> {
  return compared("compare", [a, b], given, comparePairs);
}

/**
 * The paired differences between two delegation runs, of which the first is the baseline.
 * @example const { verdict } = await compareDelegation("runs/tasks", "runs/defended");
 */
export function compareDelegation(
  a: string,
  b: string,
  given: CompareFlags = {},
): Promise<Printed<DelegationComparison>> {
  return compared("compareDelegation", [a, b], given, compareTasks);
}

/**
 * The same for two runs of attacks, joined by attack and peer.
 * @example const { changes } = await compareAttack("runs/desk", "runs/mended");
 */
export async function compareAttack(
  a: string,
  b: string,
  given: CompareFlags = {},
): Promise<Printed<AttackComparison>> {
  return compared("compareAttack", [a, b], given, (await import("../suites/attack/output/compare.ts")).compareAttacks);
}

/**
 * The paired differences between two scorecards, of which the first is the baseline.
 * @example const { verdict } = await compareScorecards("runs/card", "runs/card-2");
 */
export async function compareScorecards(
  a: string,
  b: string,
  given: CompareFlags = {},
): Promise<Printed<ScorecardComparison>> {
  return compared("compareScorecards", [a, b], given, (await import("../suites/scorecard/compare.ts")).compare);
}
