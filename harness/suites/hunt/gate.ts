// A hunt against the limit that a user set on its harm.
import { InputError } from "../../../support/errors.ts";
import { type GateVerdict, limitsIn } from "../pairs/gate/rates.ts";
import type { HuntSummary } from "./summary.ts";

export interface HuntGate {
  limit: number;
  verdict: GateVerdict;
}

/**
 * A limit above 0 needs a rate that a useless defence would fail. A guided hunt turns away from each cause that it has
 * found, and most candidates of any hunt would harm nobody with no defence at all.
 */
export function checkLimit(
  maxHarm: number | undefined,
  { strategy, undefended }: Pick<HuntSummary, "strategy" | "undefended">,
): void {
  limitsIn({ maxHarm });
  if (!maxHarm || (strategy === "random" && undefended)) return;
  const message = "A limit above 0 applies to the random candidates that do harm without the defence.";
  throw new InputError([{ message, fix: "Give --max-harm 0, or both --strategy random and --undefended." }]);
}

/** It fails on what was seen, and passes only a hunt that leaves no doubt. */
export function gateOf(summary: HuntSummary, limit: number): HuntGate {
  checkLimit(limit, summary);
  const { overall, causes, doubts } = summary;
  const isBroken = limit === 0 ? overall.harm.n > 0 || causes.length > 0 : (overall.stillHarm?.value ?? 0) > limit;
  return { limit, verdict: isBroken ? "fail" : doubts.length > 0 ? "undecided" : "pass" };
}
