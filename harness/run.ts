import { RunWriter } from "./folder/writer.ts";
import { checkWhole, type PairOptions, prepare } from "./options.ts";
import { executePair } from "./pair.ts";
import { type PairResult, resultOf } from "./result.ts";
import type { Job } from "./suite/schedule.ts";
import { loadSuite } from "./suite/suite.ts";
import { Summariser, type Summary } from "./summary.ts";

const DEFAULT_CONCURRENCY = 4;

export interface RunOptions extends PairOptions {
  /** How many times to run each pair. */
  repeat?: number;
  /** How many pairs run at once. It changes no result. */
  concurrency?: number;
  /** The run folder to create. Without one, nothing is written. */
  out?: string;
  onResult?(result: PairResult, progress: { done: number; total: number }): void;
}

function* passes(jobs: Job[], repeats: number): Generator<[Job, number]> {
  for (let repeat = 1; repeat <= repeats; repeat++) for (const job of jobs) yield [job, repeat];
}

/** Runs the chosen pairs. Throws an `InputError` for bad options or files; an attack that succeeds is a result. */
export async function run(options: RunOptions = {}): Promise<Summary> {
  const repeat = checkWhole("--repeat", options.repeat ?? 1, 1, 1_000_000);
  const concurrency = checkWhole("--concurrency", options.concurrency ?? DEFAULT_CONCURRENCY, 1, 1024);
  const suite = await loadSuite(options.include);
  const { jobs, settings } = prepare(suite, options);
  const { protocol, risk, domain, workflow, horizon, relayChecks, combine, guard, policyCoverage, guardFails } =
    options;
  const patches = suite.patches.filter((patch) => jobs.some(({ pair }) => pair.protocol === patch.protocol));
  const facts = {
    seed: settings.seed,
    agents: settings.casting.label,
    patches: patches.map(({ id }) => id),
    options: {
      protocol,
      risk,
      domain,
      workflow,
      horizon,
      relayChecks,
      combine,
      guard,
      policyCoverage,
      guardFails,
      repeat,
    },
  };
  const writer = options.out === undefined ? undefined : new RunWriter(options.out, suite, jobs, facts);

  const summariser = new Summariser();
  const total = jobs.length * repeat;
  let done = 0;
  // The lanes share one generator. When one of them throws it closes, and the others stop after their current pair.
  const queue = passes(jobs, repeat);
  const lane = async (): Promise<void> => {
    for (const [job, pass] of queue) {
      const record = await executePair(job, pass, settings);
      const result = resultOf(record, suite);
      writer?.add(record, result);
      summariser.add(result);
      done += 1;
      options.onResult?.(result, { done, total });
    }
  };
  const lanes = await Promise.allSettled(Array.from({ length: concurrency }, lane));
  for (const settled of lanes) if (settled.status === "rejected") throw settled.reason;

  const summary = summariser.summary(facts);
  writer?.finish(summary);
  return summary;
}
