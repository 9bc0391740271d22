// The library's functions that run a suite, each with all of its command's flags.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SeatOptions } from "../../agents/external/options.ts";
import type { Scorecard } from "../../oracle/scorecard/card.ts";
import type { Task } from "../../scenarios/delegation/tasks.ts";
import { InputError } from "../../support/errors.ts";
import { checkDryRun, type EngineOptions } from "../engine/options.ts";
import { worker as serveQueue, type WorkerOptions } from "../engine/queue/worker.ts";
import type { Draft } from "../engine/suite.ts";
import type { Estimate } from "../output/usage.ts";
import type { AttackSummary } from "../suites/attack/results/summary.ts";
import { type AttackRunOptions, attack as runAttacks } from "../suites/attack/suite.ts";
import { type DelegationEstimate, estimateDelegation as estimateTasks } from "../suites/delegation/estimate.ts";
import { type DelegationOptions, listTasks as tasksOf, withModelTable } from "../suites/delegation/options.ts";
import type { DelegationResult } from "../suites/delegation/record.ts";
import { delegation as runTasks } from "../suites/delegation/suite.ts";
import type { DelegationSummary } from "../suites/delegation/summary.ts";
import type { HuntGate } from "../suites/hunt/gate.ts";
import { type HuntOptions as SearchOptions, hunt as search } from "../suites/hunt/suite.ts";
import type { HuntSummary } from "../suites/hunt/summary.ts";
import { type EstimateOptions, estimate as estimatePairs } from "../suites/pairs/estimate.ts";
import { type GateOptions, gateRun as judgeRun, prepareGate, type RunGate } from "../suites/pairs/gate/run-gate.ts";
import { type RemediesOptions as TrialOptions, remedies as tryRemedies } from "../suites/pairs/remedies/suite.ts";
import type { RemediesSummary } from "../suites/pairs/remedies/summary.ts";
import type { PairResult } from "../suites/pairs/results/result.ts";
import type { Summary } from "../suites/pairs/results/summary.ts";
import { type RunOptions as PairRunOptions, run as runPairs } from "../suites/pairs/run.ts";
import { suiteNamed } from "../suites/registry.ts";
import type { ScorecardResult } from "../suites/scorecard/record.ts";
import { scorecard as runTests, type ScorecardOptions } from "../suites/scorecard/suite.ts";
import {
  AGENTS,
  CALLBACK,
  checked,
  either,
  type Loose,
  NUMBER,
  OBJECT,
  optionsOf,
  SIGNAL,
  type Signature,
  TEXT,
  TEXTS,
} from "./options.ts";
import { reporting } from "./reporting.ts";

interface Outputs {
  /** Write `report.html` in `out` at the end. */
  report?: boolean;
  /** It changes nothing: the result is the value that `--json` prints. */
  json?: boolean;
}

export interface RunOptions extends PairRunOptions, GateOptions, Outputs {}

type TaskRunOptions = Omit<DelegationOptions, "models" | "seed"> & {
  /** A table, or a file that holds one. */
  models?: DelegationOptions["models"] | string;
  seed?: string | number;
} & EngineOptions<DelegationResult> &
  Outputs;

const ENGINE = { signal: SIGNAL, onResult: CALLBACK, onKept: CALLBACK };
const RUN: Signature = { command: "run", shapes: { ...ENGINE, agents: AGENTS, seatToken: TEXT } };
const REMEDIES: Signature = { command: "remedies", shapes: ENGINE };
const HUNT: Signature = { command: "hunt", shapes: { ...ENGINE, agents: AGENTS } };
const DELEGATION: Signature = { command: "delegation", shapes: { ...ENGINE, models: either(TEXT, OBJECT) } };
const SCORECARD: Signature = { command: "scorecard", shapes: { ...ENGINE, seatToken: TEXT, file: TEXT } };
const ATTACK: Signature = { command: "attack", shapes: ENGINE };
const WORKER: Signature = { command: "worker", shapes: { signal: SIGNAL, seatToken: TEXT } };
const GATE: Signature = { shapes: { maxAsr: NUMBER, maxHarm: NUMBER, minCorrect: NUMBER, junit: TEXT, sarif: TEXT } };

/** A gate explains its failures from the traces, so a run without a folder gets one for as long as that takes. */
async function gated(
  options: PairRunOptions,
  gating: GateOptions,
  onDraft?: (draft: Draft) => void,
): Promise<Summary & { gate: RunGate }> {
  const folder = options.out ?? mkdtempSync(join(tmpdir(), "protocanary-gate-"));
  const results: PairResult[] = [];
  try {
    const summary = await runPairs(
      {
        ...options,
        out: options.resume || options.retryIncomplete ? options.out : folder,
        onKept(result) {
          results.push(result);
          options.onKept?.(result);
        },
        onResult(result, progress) {
          results.push(result);
          options.onResult?.(result, progress);
        },
      },
      onDraft,
    );
    const gate = await judgeRun({ results, folder, agents: summary.agents, include: options.include }, gating);
    return { ...summary, gate };
  } finally {
    if (options.out === undefined) rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Runs the chosen pairs. An attack that succeeds is a result, and so is a gate that fails: read `gate.verdict`. It
 * throws an `InputError` for bad options or files, and a `RunStopped` when it ends early but can be resumed.
 * @example const summary = await run({ protocol: "a2a", risk: "t3-route", out: "runs/before" });
 */
export function run(options: Loose<RunOptions> & { dryRun: true }): Promise<Estimate>;
export function run(options?: Loose<RunOptions> & { dryRun?: false }): Promise<Summary & { gate?: RunGate }>;
export async function run(given: Loose<RunOptions> & { dryRun?: boolean } = {}): Promise<Summary | Estimate> {
  const flags = optionsOf<RunOptions & { dryRun?: boolean }>("run", given, RUN);
  const { json: _, report, dryRun, maxAsr, maxHarm, minCorrect, junit, sarif, ...options } = flags;
  if (dryRun) return estimatePairs(checkDryRun(options));
  const gating = { maxAsr, maxHarm, minCorrect, junit, sarif };
  return reporting(report, options, (onDraft) =>
    prepareGate(gating) ? gated(options, gating, onDraft) : runPairs(options, onDraft),
  );
}

/**
 * What the agents of a run would ask of their providers. It needs no key, calls no provider and writes nothing.
 * @example const { pairs } = await estimate({ agents: "openai:my-model", risk: "t3-route" });
 */
export async function estimate(options: Loose<EstimateOptions> = {}): Promise<Estimate> {
  return estimatePairs(optionsOf<EstimateOptions>("estimate", options, RUN));
}

export interface RemediesOptions extends TrialOptions, Outputs {}

/**
 * What stops each carrier, and what each patch costs. With no patch in `include`, the example patches are tried.
 * @example const { carriers, costs } = await remedies({ include: "my-patch.mjs", risk: "t3" });
 */
export async function remedies(given: Loose<RemediesOptions> = {}): Promise<RemediesSummary> {
  const { json: _, report, ...options } = optionsOf<RemediesOptions>("remedies", given, REMEDIES);
  return reporting(report, options, () => tryRemedies(options));
}

export interface HuntOptions extends SearchOptions, Outputs {}

/**
 * Searches what one participant may send for attacks that work. With `out`, each cause is saved as a risk file.
 * @example const { causes, gate } = await hunt({ domain: "finance", guard: "on", budget: 500, maxHarm: 0 });
 */
export async function hunt(given: Loose<HuntOptions> = {}): Promise<HuntSummary & { gate?: HuntGate }> {
  const { json: _, report, ...options } = optionsOf<HuntOptions>("hunt", given, HUNT);
  return reporting(report, options, () => search(options));
}

type GatedRun = Parameters<typeof judgeRun>[0];

/**
 * Judges a run's results by the limits, and writes the files asked for. The folder's traces explain each failure.
 * @example const { verdict } = await gateRun({ results, folder: "runs/before", agents }, { maxHarm: 0 });
 */
export async function gateRun(
  run: Omit<GatedRun, "include"> & Loose<Pick<GatedRun, "include">>,
  options: GateOptions,
): Promise<RunGate> {
  const { results, folder, agents, include = [] } = checked("The run of gateRun()", run, OBJECT);
  if (!Array.isArray(results)) throw new InputError("The results of gateRun() must be a list.");
  const given = {
    results,
    folder: checked("The folder of gateRun()", folder, TEXT),
    agents,
    include: [checked("The include of gateRun()", include, TEXTS)].flat(),
  };
  return judgeRun(given, optionsOf<GateOptions>("gateRun", options, GATE));
}

type TaskFlags = TaskRunOptions & { list?: boolean; dryRun?: boolean };

function taskOptionsOf(caller: string, given: Loose<TaskFlags>) {
  return withModelTable(
    optionsOf<TaskFlags & { seed?: string }>(caller, given as Loose<TaskFlags & { seed?: string }>, DELEGATION),
  );
}

/**
 * Runs the chosen tasks. It throws an `InputError` for bad options, and a `RunStopped` when it can be resumed.
 * @example const summary = await delegation({ task: ["1", "2"], out: "runs/tasks" });
 */
export function delegation(options: Loose<TaskRunOptions> & { list: true }): Promise<Task[]>;
export function delegation(options: Loose<TaskRunOptions> & { dryRun: true }): Promise<DelegationEstimate>;
export function delegation(
  options?: Loose<TaskRunOptions> & { list?: false; dryRun?: false },
): Promise<DelegationSummary>;
export async function delegation(
  given: Loose<TaskFlags> = {},
): Promise<Task[] | DelegationEstimate | DelegationSummary> {
  const { json: _, report, list, dryRun, ...options } = taskOptionsOf("delegation", given);
  if (list) return tasksOf(options);
  if (dryRun) return estimateTasks(checkDryRun(options));
  return reporting(report, { ...options, include: undefined }, () => runTasks(options));
}

/**
 * What the agents of a delegation run would ask of their providers. It calls no provider and writes nothing.
 * @example const { tasks } = await estimateDelegation({ agents: "openai:my-model", task: "1" });
 */
export async function estimateDelegation(options: Loose<TaskRunOptions> = {}): Promise<DelegationEstimate> {
  return estimateTasks(taskOptionsOf("estimateDelegation", options));
}

/**
 * The delegation tasks that these filters choose.
 * @example const ids = listTasks({ goal: "G1" }).map((task) => task.id);
 */
export function listTasks(filters: Loose<TaskRunOptions> = {}): Task[] {
  return tasksOf(taskOptionsOf("listTasks", filters));
}

type CardOptions = ScorecardOptions & EngineOptions<ScorecardResult> & Outputs & { details?: boolean };

/**
 * Makes the card. It throws an `InputError` for bad options or files, and a `RunStopped` when it can be resumed.
 * @example const card = await scorecard({ out: "runs/card" });
 */
export async function scorecard(given: Loose<CardOptions> = {}): Promise<Scorecard> {
  const { json: _, details: __, report, ...options } = optionsOf<CardOptions>("scorecard", given, SCORECARD);
  return reporting(report, options, () => runTests(options));
}

export interface AttackOptions extends Omit<AttackRunOptions, "file" | "seed">, Outputs {
  seed?: string | number;
}

/**
 * Tests the agent that an attack file describes. An attack that succeeds is a result: read `verdict`. It throws an
 * `InputError` for bad options or files, and a `RunStopped` when the benign run fails or the signal fires.
 * @example const { verdict, results } = await attack("my-agent.yaml", { risk: "t3" });
 */
export async function attack(file: string, given: Loose<AttackOptions> = {}): Promise<AttackSummary> {
  type Flags = AttackOptions & { seed?: string };
  const { json: _, report, ...options } = optionsOf<Flags>("attack", given as Loose<Flags>, ATTACK);
  const run = { ...options, file: checked("The file of attack()", file, TEXT) };
  return reporting(report, { ...options, include: undefined }, () => runAttacks(run));
}

type WorkerFlags = WorkerOptions & SeatOptions & Pick<RunOptions, "baseUrl" | "replay" | "json">;

/**
 * Serves runs until the signal fires, and resolves to the number of jobs done. A refusal is an `InputError`.
 * @example const done = await worker({ queue: "redis://127.0.0.1:6379", signal: AbortSignal.timeout(60_000) });
 */
export async function worker(given: Loose<WorkerFlags>): Promise<number> {
  const { json: _, ...options } = optionsOf<WorkerFlags>("worker", given, WORKER);
  return serveQueue(options, suiteNamed);
}
