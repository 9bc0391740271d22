// Where jobs are done on this machine: in lanes of this process, or in threads.

import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { InputError, messageOf } from "../../support/errors.ts";
import type { Json } from "../../support/json.ts";
import { threadOptions } from "./options.ts";
import { SpareLanes } from "./spare-lanes.ts";
import type { Performed, ResultLine } from "./suite.ts";
import { type Performer, THREAD_FILE, type Work } from "./work.ts";

/** A thread takes about as long to start and warm up as this many jobs take. */
const JOBS_A_THREAD = 24;
const DEFAULT_LANES = 4;

function threadsFor({ plan, options }: Pick<Work<ResultLine>, "plan" | "options">, jobs: number): number {
  if (options.workers !== undefined) return Math.min(options.workers, jobs);
  const worthwhile = Math.min(jobs, Math.floor((jobs * (plan.pairsAJob ?? 1)) / JOBS_A_THREAD));
  const useful = Math.min(availableParallelism(), options.concurrency ?? Infinity, worthwhile);
  // A user's code may loop or exit, and only a thread can be ended.
  if (plan.modules.length > 0) return Math.max(1, useful);
  return useful > 1 ? useful : 0;
}

export async function localPerformer<Result extends ResultLine>(
  work: Work<Result>,
  jobs: number,
): Promise<Performer<Result>> {
  const { suite, options, plan, control } = work;
  const copied = plan.cpuBound && existsSync(THREAD_FILE) ? threadOptions(suite, options) : undefined;
  const threads = copied ? threadsFor(work, jobs) : 0;
  if (copied && threads > 0) return (await import("./pool.ts")).openPool(work, copied, threads);
  if (options.workers) control.onNotice("These agents cannot run in threads, so --workers is ignored.");
  // A run of one job is left in order, so that whoever watches it can follow.
  const spare = jobs > 1 ? new SpareLanes() : undefined;
  return {
    lanes: options.concurrency ?? DEFAULT_LANES,
    perform: (key, repeat, _attempt, input) => plan.perform(key, repeat, control.signal, spare, input),
    idle: () => spare?.add(),
    close: async () => {},
  };
}

/** Undefined when the job was interrupted because the run stopped. */
export async function outcomeOf<Result extends ResultLine>(
  { plan, control }: Work<Result>,
  performer: Performer<Result>,
  { key, repeat, attempt = 1, input }: { key: string; repeat: number; attempt?: number; input?: Json },
  thread?: number,
): Promise<Performed<Result> | undefined> {
  if (control.signal.aborted) return undefined;
  const performed = await performer.perform(key, repeat, attempt, input, thread).catch((error) => {
    if (error instanceof InputError && !control.signal.aborted) throw error;
    return { result: plan.failure(key, repeat, messageOf(error)) };
  });
  return control.signal.aborted && !plan.isComplete(performed.result) ? undefined : performed;
}
