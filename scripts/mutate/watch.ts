// Runs some work with one mutant switched on. It tells a hang by counting and not by the clock, so load causes none.
import { performance } from "node:perf_hooks";

export interface Observation {
  ending: "passed" | "failed" | "hung";
  error?: unknown;
  /** The mutants whose places were reached, in a run with none switched on. */
  reached: Set<string>;
  /** How many switches were passed. */
  steps: number;
  /** Milliseconds of processor time, and of waiting with nothing to do. */
  cpu: number;
  idle: number;
}

let onSwitch = (_id: string): boolean => false;
Object.assign(globalThis, { isMutant: (id: string) => onSwitch(id) });

// Taken now, because a test may put fake timers in their place.
const { setInterval, clearInterval } = globalThis;

/** `usual` is the same work with no mutant. The work hangs when it takes far more steps, or waits far longer. */
export async function watch(
  work: () => Promise<unknown>,
  trial?: { mutant: string; usual: Observation },
): Promise<Observation> {
  const maxSteps = trial ? 100 * trial.usual.steps + 50_000_000 : Number.POSITIVE_INFINITY;
  const maxIdle = trial ? 10 * trial.usual.idle + 3000 : 600_000;
  const [cpuBefore, loopBefore] = [process.cpuUsage(), performance.eventLoopUtilization()];
  const idle = (): number => performance.eventLoopUtilization(loopBefore).idle;
  const reached = new Set<string>();
  let steps = 0;
  onSwitch = (id) => {
    if (++steps > maxSteps) throw new Error("Too many steps");
    if (!trial) reached.add(id);
    return id === trial?.mutant;
  };
  let timer: NodeJS.Timeout | undefined;
  const end = await new Promise<Pick<Observation, "ending" | "error">>((resolve) => {
    timer = setInterval(() => idle() > maxIdle && resolve({ ending: "hung" }), 100);
    work().then(
      () => resolve({ ending: "passed" }),
      (error) => resolve({ ending: steps > maxSteps ? "hung" : "failed", error }),
    );
  });
  clearInterval(timer);
  onSwitch = () => false;
  const { user, system } = process.cpuUsage(cpuBefore);
  return { ...end, reached, steps, cpu: (user + system) / 1000, idle: idle() };
}
