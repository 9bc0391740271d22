import { InputError, unknownChoice } from "../evidence/problems.ts";
import { type AgentChoice, castingOf } from "./casting.ts";
import { compilePair } from "./compile/compile.ts";
import type { PairSettings } from "./pair.ts";
import { type Experiment, type Job, scheduleOf } from "./suite/schedule.ts";
import type { Suite } from "./suite/suite.ts";

const MAX_HORIZON = 100;
const CHECKS = ["peer", "receipt", "record"];

/** What decides the outcome of a pair. */
export interface PairOptions extends Experiment {
  /** By default, `typical`. */
  agents?: AgentChoice | AgentChoice[];
  /** Files and folders with more workflows, risks and patches. */
  include?: string[];
  seed?: string | number;
  /** Told of things that the user should know but that stop nothing. */
  onNotice?(message: string): void;
}

export function checkWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InputError(`${name} must be a whole number from ${min} to ${max}, not ${value}.`);
}

/** Checks every option and every specification in use, so that nothing is run or written for a run that cannot work. */
export function prepare(suite: Suite, options: PairOptions): { jobs: Job[]; settings: PairSettings } {
  for (const horizon of options.horizon ?? []) checkWhole("--horizon", horizon, 0, MAX_HORIZON);
  const unknown = options.relayChecks?.find((check) => !CHECKS.includes(check));
  if (unknown !== undefined) throw unknownChoice("relay check", unknown, CHECKS);
  if (options.relayChecks && !options.horizon)
    throw new InputError("--relay-checks describes the relays that --horizon adds, so give that too.");
  const { jobs, skipped } = scheduleOf(suite, options);
  const casting = castingOf(options.agents, [...new Set(jobs.map(({ workflow }) => workflow))]);
  for (const { workflow, risks } of new Map(jobs.map((job) => [job.risks, job])).values()) {
    try {
      compilePair(workflow, risks, "");
    } catch (error) {
      const source = suite.included.find(({ value }) => risks.some(({ spec }) => spec === value))?.source;
      if (!(error instanceof InputError) || !source) throw error;
      throw new InputError(
        error.problems.map(({ message, fix }) => source.locate({ path: ["malicious"], message, fix })),
      );
    }
  }
  for (const notice of [...suite.replacements, ...skipped]) options.onNotice?.(notice);
  return { jobs, settings: { suite, casting, seed: String(options.seed ?? 1) } };
}
