import type { Facts } from "../evidence/facts.ts";
import type { Policy } from "../evidence/policy.ts";
import type { Rule } from "../evidence/rule.ts";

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
  rules: Rule[];
  policy: Policy;
  /** The endpoints whose records are out of date. */
  stale: string[];
  /** The wrong values that can be followed through prose, since staff can only have been told them. */
  tracers?: Facts;
}
