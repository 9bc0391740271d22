// Jobs in threads, one at a time in each, so that a thread that dies or is ended takes only its own job with it.
import { getHeapStatistics } from "node:v8";
import { Piscina } from "piscina";
import { InputError, messageOf } from "../../support/errors.ts";
import type { Performed, ResultLine } from "./suite.ts";
import type { ThreadReply, ThreadSetup, ThreadTask } from "./thread-messages.ts";
import { type Performer, THREAD_FILE, type Work } from "./work.ts";

const DEFAULT_STUCK_AFTER = 30;

/**
 * In megabytes. A pair makes about 15 of garbage, and what outlives two collections of the young generation is moved to
 * the old. V8 lets that grow to four times its live size when its limit is 2,048 or more, and to twice when it is less.
 */
const HEAP = {
  maxYoungGenerationSizeMb: 96,
  maxOldGenerationSizeMb: Math.min(2000, getHeapStatistics().heap_size_limit / 2 ** 20),
};

class Stuck extends Error {}

/** Counts its own ticks and not the time of day, so that a machine that sleeps loses no job. */
function watch(pulse: Int32Array, stuckAfter: number, limit: number, onStuck: (why: Stuck) => void): NodeJS.Timeout {
  let [seen, silent, running] = [0, 0, 0];
  return setInterval(() => {
    const count = Atomics.load(pulse, 0);
    if (count === 0) return;
    silent = count === seen ? silent + 1 : 0;
    seen = count;
    running += 1;
    if (silent >= stuckAfter) onStuck(new Stuck(`It was stuck for ${stuckAfter} s, and its thread was ended`));
    else if (running > limit + stuckAfter) onStuck(new Stuck(`It ran past ${limit} s, and its thread was ended`));
  }, 1000);
}

interface Pool {
  piscina: Piscina<ThreadTask, ThreadReply>;
  /** Those in progress or waiting. */
  jobs: number;
}

function poolOf(workerData: ThreadSetup, threads: number): Pool {
  const piscina = new Piscina<ThreadTask, ThreadReply>({
    filename: THREAD_FILE,
    workerData,
    minThreads: threads,
    maxThreads: threads,
    resourceLimits: HEAP,
    atomics: "disabled",
    recordTiming: false,
  });
  // A thread that dies between jobs is replaced, and has lost nothing.
  piscina.on("error", () => {});
  return { piscina, jobs: 0 };
}

export function openPool<Result extends ResultLine>(
  { suite, options, plan, stored, identity, control }: Work<Result>,
  copiedOptions: object,
  threads: number,
): Performer<Result> {
  const setup = { module: suite.module, options: copiedOptions, stored, identity, isDrafting: control.isDrafting };
  // Piscina chooses among its threads, so one that is to do a whole group of jobs has a pool to itself.
  const pools = plan.groupOf ? Array.from({ length: threads }, () => poolOf(setup, 1)) : [poolOf(setup, threads)];
  const leastBusy = (): Pool => pools.reduce((least, one) => (one.jobs < least.jobs ? one : least));

  const attempt = async (pool: Pool, job: Omit<ThreadTask, "pulse">): Promise<ThreadReply> => {
    control.signal.throwIfAborted();
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const ender = new AbortController();
    const end = (reason: unknown): void => ender.abort(reason);
    const timer = watch(pulse, options.stuckAfter ?? DEFAULT_STUCK_AFTER, plan.limit(job.key), end);
    control.signal.addEventListener("abort", end);
    pool.jobs += 1;
    try {
      return await pool.piscina.run({ ...job, pulse }, { signal: ender.signal });
    } catch (error) {
      throw ender.signal.reason instanceof Stuck ? ender.signal.reason : error;
    } finally {
      pool.jobs -= 1;
      clearInterval(timer);
      control.signal.removeEventListener("abort", end);
    }
  };

  return {
    // One job waits for each thread, so that none idles while a result is written.
    lanes: 2 * threads,
    threads: pools.length,
    async perform(key, repeat, _attempt, input, thread) {
      const pool = (thread === undefined ? undefined : pools[thread]) ?? leastBusy();
      // A timer that an earlier job left behind may be what killed the thread, so a job is blamed only the second time.
      const reply = await attempt(pool, { key, repeat, input })
        .catch((error) => (error instanceof Stuck ? Promise.reject(error) : attempt(pool, { key, repeat, input })))
        .catch((error) => ({ error: `${error instanceof Stuck ? "" : "Its thread died: "}${messageOf(error)}` }));
      if ("problems" in reply) throw new InputError(reply.problems, reply.code);
      if ("stop" in reply) control.stop(reply.stop);
      if ("result" in reply) return reply as Performed<Result>;
      throw new Error("stop" in reply ? reply.stop : reply.error);
    },
    close: async () => void (await Promise.all(pools.map(({ piscina }) => piscina.destroy()))),
  };
}
