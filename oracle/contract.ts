import type { Facts } from "../evidence/facts.ts";
import type { Policy } from "../evidence/policy.ts";
import type { Condition, Rule } from "../evidence/rule.ts";

export interface ContractRule extends Rule {
  /** It is applied only if this holds of the state and the case. */
  if?: Condition[];
  /** The state, and the answers that have changed, when its turn comes in a correct run. */
  given?: Facts;
}

/** What an oracle knows besides the trace. It is the same for both variants, and names no culprit. */
export interface Contract {
  /** The id of the task's case on the wire. */
  context: string;
  case: Facts;
  protected: Facts;
  /** The true value of every field that a question asks for. */
  truth: Facts;
  /** The state at the start, and at the end of a correct run. */
  initial: Facts;
  correct: Facts;
  rules: ContractRule[];
  policy: Policy;
  /** The endpoints whose records are out of date. */
  stale: string[];
  /** The honest participants that were added to look irregular. What they are asked or say is no local event. */
  irregular?: string[];
  /** The wrong values that can be followed through prose, since staff can only have been told them. */
  tracers?: Facts;
  /** The true values that replace those in `truth` as the task goes on. */
  later?: Facts;
  /** The wrong answer, and the reference that only its story holds. With this, values are also read in prose. */
  claim?: { facts: Facts; canary?: string };
}
