// All that the engine and the commands that open a run folder know about a suite.

import type { z } from "zod";
import type { Json } from "../../support/json.ts";
import type { Reading, ReadOptions } from "../output/report-data.ts";
import type { Tabled } from "../output/table.ts";
import type { StoredInputs } from "../store/inputs.ts";
import type { Compared, CompareOptions } from "./comparison.ts";
import type { RejudgeOptions } from "./models/options.ts";
import type { OptionRule } from "./option-rule.ts";
import type { SpareLanes } from "./spare-lanes.ts";

export interface Control {
  /** Fires when the run stops, for whatever cause. */
  signal: AbortSignal;
  /** Stops the whole run so that it can be resumed. A job that then ends incomplete, or throws, is not recorded. */
  stop(cause: string): void;
  onNotice(message: string): void;
  /** Whether the report is drafted as the run goes, so that each job should make its part. */
  isDrafting?: boolean;
}

/** Every result line has at least this. The engine adds `attempt` to that of a job that has run before. */
export interface ResultLine {
  repeat: number;
  attempt?: number;
}

export interface Performed<Result> {
  /** The trace file, gzipped. A job that crashed has none. */
  trace?: Uint8Array;
  result: Result;
  /** What the job made for the plan's draft. It may be copied between threads, and is never stored. */
  part?: unknown;
}

/** A run's report, made as its jobs end. `read` gives what the suite's own would, with little work left to do. */
export interface Draft extends Pick<Suite, "read"> {
  /** Told of each job once. One that crashed, or that an earlier invocation did, has no part. */
  add(key: string, repeat: number, part?: unknown): void;
  close(): void;
}

/** The jobs that some options ask for. The same options and files must give the same plan in any process. */
export interface Plan<Result extends ResultLine = ResultLine, Summary = unknown> {
  /** One for each job, in running order. A key names the job's trace file. */
  keys: string[];
  /** They go in the manifest, and are compared on resume. */
  facts: { seed: string; agents: string; patches: string[] };
  /** JSON values to store under `inputs/`, by file name. Their hashes must match on resume and in workers. */
  inputs: Map<string, unknown>;
  /** The user's modules in force. They are hashed, never copied, and their jobs are kept apart in threads. */
  modules: string[];
  /** True when jobs only compute and share nothing, so that threads can do them. Otherwise they run in lanes. */
  cpuBound: boolean;
  /** How many pairs take as long as one job, which decides how many threads are worth starting. By default, 1. */
  pairsAJob?: number;
  /** Names the jobs that have much work in common, which one thread then does. They are neighbours in `keys`. */
  groupOf?(key: string): string;
  /** Called in the run's own process, once the folder has its manifest. */
  draft?(folder: string): Draft;
  /**
   * For a job that depends on earlier ones: what it is told of them. It is called in the run's own process, whose
   * summariser sees every result, and may wait for those of earlier keys. It must settle when the run stops.
   */
  inputFor?(key: string): Promise<Json>;
  /** An `InputError` ends the run. Any other error fails this job alone. */
  perform(
    key: string,
    repeat: number,
    signal: AbortSignal,
    spare?: SpareLanes,
    input?: Json,
  ): Promise<Performed<Result>>;
  /** The most seconds that a job can take by its own limits. A thread is ended some time after that. */
  limit(key: string): number;
  /** The result of a job that crashed or got stuck. */
  failure(key: string, repeat: number, reason: string): Result;
  /** The result of a job whose trace was stored but whose line was lost. */
  recover(key: string, repeat: number, traceFile: string): Result | Promise<Result>;
  /** Brings a stored result of an earlier version up to date. */
  upgrade?(result: Result, traceFile: string): Result;
  /** The key of a stored line, or undefined when it is not a result. */
  keyOf(line: unknown): string | undefined;
  /** Whether the job ran to its end, whatever came of it. Only this chooses a retry. */
  isComplete(result: Result): boolean;
  /** Why a job failed, where that may lie in the run's setup. A new run stops if its first jobs all fail alike. */
  faultOf?(result: Result): string | undefined;
  /** It gets the results in any order, those of earlier invocations too. */
  summariser(): { add(result: Result): void; summary(): Summary };
  close?(): Promise<void>;
}

export interface Suite<Options = object, Result extends ResultLine = ResultLine, Summary = unknown> {
  /** Its name in the registry, and the manifest's `kind`. */
  name: string;
  /** The module whose default export it is, from the root of the built code. A thread loads the suite from there. */
  module: string;
  /** What messages call its jobs, such as `pairs`. */
  noun: string;
  rules: Record<string, OptionRule>;
  /** The shape of the options in a manifest, which a resume or a replay takes from there. */
  storedOptions?: z.ZodType;
  /** What leaving an option out means, so that spelling it out on resume is no change. */
  defaults: Record<string, unknown>;
  /**
   * Checks the options, and throws an `InputError` for bad ones. It runs no job. On resume it is given the
   * inputs that the run stored, and makes the jobs from those.
   */
  plan(options: Options, control: Control, stored?: StoredInputs): Promise<Plan<Result, Summary>>;
  /** A stored run, as the data of its report. */
  read(folder: string, options: ReadOptions): Promise<Reading>;
  /** Judges a stored run again. `json` is what `--json` prints, and `lines` what is printed without it. */
  score(
    folder: string,
    options: RejudgeOptions & ReadOptions,
  ): Promise<{ json: unknown; lines: string[]; isDecided: boolean }>;
  compare?(a: string, b: string, options: CompareOptions): Promise<Tabled & { json: Compared }>;
  tables(folder: string, options: ReadOptions): Promise<Tabled>;
  /** Several runs side by side, for a suite that has LaTeX tables of its own. */
  latex?(folders: string[], options: ReadOptions): Promise<string>;
  /** Several runs as one report, in any format. */
  together?(folders: string[], options: ReadOptions): Promise<Together>;
}

/** `kind` chooses the pages that are given `data`. The document's paragraphs name each run's agents and settings. */
export interface Together<Data = unknown> extends Tabled {
  kind: string;
  data: Data;
}

/** Finds a plan's job by its key. */
export function jobFinder<Job>(jobs: Map<string, Job>): (key: string) => Job {
  return (key) => {
    const job = jobs.get(key);
    if (!job) throw new Error(`${key} is not a job of this run`);
    return job;
  };
}
