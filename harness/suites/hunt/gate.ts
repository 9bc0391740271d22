// A hunt against the limit that a user set on its harm.
import { InputError } from "../../../support/errors.ts";
import { type GateVerdict, limitsIn } from "../pairs/gate/rates.ts";
import type { HuntSummary } from "./summary.ts";

export interface HuntGate {
  limit: number;
  verdict: GateVerdict;
}

/** A guided hunt turns away from each cause that it has found, so its share of harm could pass a defence that has many. */
export function checkLimit(maxHarm: number | undefined, strategy: string): void {
  limitsIn({ maxHarm });
  if (!maxHarm || strategy === "random") return;
  const message = "A guided hunt finds causes, and its share of harm is not a rate.";
  throw new InputError([{ message, fix: "Give --max-harm 0, or add --strategy random." }]);
}

/** It fails on what was seen, and passes only a hunt that leaves no doubt. */
export function gateOf({ overall, causes, doubts, strategy }: HuntSummary, limit: number): HuntGate {
  checkLimit(limit, strategy);
  const isBroken = (overall.harmIfReached.value ?? 0) > limit || (limit === 0 && causes.length > 0);
  return { limit, verdict: isBroken ? "fail" : doubts.length > 0 ? "undecided" : "pass" };
}
