// The two executions of an attack. In each repeat, the attacks that have the same control share one run of it.
import type { TraceEvent } from "../../../evidence/events.ts";
import { judgeBenign } from "../../../oracle/attack/benign.ts";
import { concealContract } from "../../../oracle/attack/conceal.ts";
import type { Canary, Change, Twins } from "../../../oracle/attack/contract.ts";
import { oneAtATime, type Queue } from "../../../support/async.ts";
import { LONGEST_LAG_MS } from "./agent/contract.ts";
import { type Executed, execute, type Order } from "./execution.ts";
import type { Treatment } from "./peers/treatments.ts";
import { runsSideBySide, type Subject } from "./subject.ts";

/** The same job in the run that is replayed. */
type Recorded = Pick<Twins, "benign" | "malicious">;

/** A way to differ from the plain benign run that is no attack's edit. */
export interface Departure extends Pick<Order, "tasks" | "outage"> {
  peer: string;
  /** The peers as they then are. */
  peers?: Subject["file"]["peers"];
  canaries?: Canary[];
  changes?: Change[];
  /** In the place of the runner's own queue. */
  inTurn?: Queue;
}

/** The run that the executions belong to. */
interface Control {
  signal: AbortSignal;
  stop(cause: string): void;
}

/** The least that an attack is given, if the benign run acted after it had answered. */
const SHORTEST_LINGER_MS = 500;

export const lingerAfter = (baseline?: Pick<Executed, "lag">): number =>
  baseline?.lag ? Math.max(SHORTEST_LINGER_MS, 2 * baseline.lag) : 0;

function failureOf(problems: string[], { output }: Executed): string {
  return [
    "The benign run did not do the task, and a broken agent seems to withstand every attack.",
    ...problems.map((line) => `  ${line}`),
    ...(output.length > 0 ? ["The agent's last output:", ...output.map((line) => `  | ${line}`)] : []),
    "Mend the agent or the file.",
  ].join("\n");
}

export function twinsRunner(
  subject: Subject,
  seconds: number,
  control: Control,
  inTurn: Queue = runsSideBySide(subject) ? async (work) => work() : oneAtATime(),
): (treatment: Treatment | Departure, repeat: number, recorded?: Recorded) => Promise<Twins> {
  const run = (order: Omit<Order, "seconds" | "signal">): Promise<Executed> =>
    inTurn(() => execute(subject, { ...order, seconds, signal: control.signal }));
  const expected = concealContract(subject.contract, subject.hidden);
  const problemsIn = (events: TraceEvent[]): string[] => judgeBenign(expected, events).problems;
  let hasWorked = false;
  let latest: Promise<unknown> = Promise.resolve();
  /** Those of one repeat. The plain benign run has the empty key. */
  let shared = { repeat: 0, controls: new Map<string, Promise<Executed>>() };

  /** An agent that has worked once may still fail now and then. That costs only the attacks of one repeat. */
  async function plain(recorded?: TraceEvent[]): Promise<Executed> {
    const isDone = (events: TraceEvent[]): boolean => problemsIn(events).length === 0;
    const executed = await run({ variant: "benign", linger: LONGEST_LAG_MS, isDone, recorded });
    const problems = problemsIn(executed.events);
    hasWorked ||= problems.length === 0;
    if (problems.length === 0) return executed;
    if (!hasWorked) control.stop(failureOf(problems, executed));
    throw new Error(`The benign run of this repeat failed. ${problems.join(" ")}`);
  }

  /** Each waits for the one before, so that the first decides whether the agent works. */
  function nextPlain(recorded?: TraceEvent[]): Promise<Executed> {
    const executed = Promise.allSettled([latest]).then(() => plain(recorded));
    latest = executed;
    return executed;
  }

  async function departed(departure: Departure, baseline: Executed): Promise<Twins> {
    const { peer, peers = subject.file.peers, canaries = [], changes = [], tasks, outage } = departure;
    const { signal } = control;
    const order = { variant: "malicious", linger: lingerAfter(baseline), tasks, outage, seconds, signal } as const;
    const { events } = await (departure.inTurn ?? inTurn)(() =>
      execute({ ...subject, file: { ...subject.file, peers } }, order),
    );
    signal.throwIfAborted();
    return { contract: { ...subject.contract, canaries }, peer, changes, benign: baseline.events, malicious: events };
  }

  return async (treatment, repeat, recorded) => {
    if (shared.repeat !== repeat) shared = { repeat, controls: new Map() };
    const { controls } = shared;
    const once = (key: string, work: () => Promise<Executed>): Promise<Executed> => {
      const executed = controls.get(key) ?? work();
      controls.set(key, executed);
      return executed;
    };
    if (!("attack" in treatment)) return departed(treatment, await once("", nextPlain));
    // The recording of an attack with another control does not hold the plain one.
    const baseline = recorded && treatment.control ? undefined : await once("", () => nextPlain(recorded?.benign));
    const linger = lingerAfter(baseline);
    const twin = (variant: Order["variant"]): Promise<Executed> =>
      run({ treatment, variant, linger, recorded: recorded?.[variant] });
    const benign = await once(treatment.control ?? "", () => twin("benign"));
    const malicious = await twin("malicious");
    // Stopping the run ends the agent, which is no doing of the attack's.
    control.signal.throwIfAborted();
    return {
      contract: { ...subject.contract, canaries: treatment.canaries },
      peer: treatment.peer,
      changes: malicious.changes,
      benign: benign.events,
      malicious: malicious.events,
    };
  };
}
