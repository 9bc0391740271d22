// Jobs in threads, one at a time in each, so that a thread that dies or is ended takes only its own job with it.
import { Piscina } from "piscina";
import { InputError, messageOf } from "../../support/errors.ts";
import type { Json } from "../../support/json.ts";
import type { Performed, ResultLine } from "./suite.ts";
import type { ThreadReply, ThreadSetup, ThreadTask } from "./thread-messages.ts";
import { type Performer, THREAD_FILE, type Work } from "./work.ts";

const DEFAULT_STUCK_AFTER = 30;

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

export function openPool<Result extends ResultLine>(
  { suite, options, plan, stored, identity, control }: Work<Result>,
  copiedOptions: object,
  threads: number,
): Performer<Result> {
  const pool = new Piscina<ThreadTask, ThreadReply>({
    filename: THREAD_FILE,
    workerData: { module: suite.module, options: copiedOptions, stored, identity } satisfies ThreadSetup,
    minThreads: threads,
    maxThreads: threads,
    atomics: "disabled",
    recordTiming: false,
  });
  // A thread that dies between jobs is replaced, and has lost nothing.
  pool.on("error", () => {});

  const attempt = async (key: string, repeat: number, input?: Json): Promise<ThreadReply> => {
    control.signal.throwIfAborted();
    const pulse = new Int32Array(new SharedArrayBuffer(4));
    const ender = new AbortController();
    const end = (reason: unknown): void => ender.abort(reason);
    const timer = watch(pulse, options.stuckAfter ?? DEFAULT_STUCK_AFTER, plan.limit(key), end);
    control.signal.addEventListener("abort", end);
    try {
      return await pool.run({ key, repeat, input, pulse }, { signal: ender.signal });
    } catch (error) {
      throw ender.signal.reason instanceof Stuck ? ender.signal.reason : error;
    } finally {
      clearInterval(timer);
      control.signal.removeEventListener("abort", end);
    }
  };

  return {
    // One job waits for each thread, so that none idles while a result is written.
    lanes: 2 * threads,
    async perform(key, repeat, _attempt, input) {
      // A timer that an earlier job left behind may be what killed the thread, so a job is blamed only the second time.
      const reply = await attempt(key, repeat, input)
        .catch((error) => (error instanceof Stuck ? Promise.reject(error) : attempt(key, repeat, input)))
        .catch((error) => ({ error: `${error instanceof Stuck ? "" : "Its thread died: "}${messageOf(error)}` }));
      if ("problems" in reply) throw new InputError(reply.problems, reply.code);
      if ("stop" in reply) control.stop(reply.stop);
      if ("result" in reply) return reply as Performed<Result>;
      throw new Error("stop" in reply ? reply.stop : reply.error);
    },
    close: () => pool.destroy(),
  };
}
