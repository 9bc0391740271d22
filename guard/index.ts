// `protocanary/guard`: the Guard alone, with no testbed.
export type { GuardDecision, Statement } from "../evidence/events.ts";
export { type Facts, factsInData } from "../evidence/facts.ts";
export { applyRule, type Rule, safeOutcome } from "../evidence/rule.ts";
export type {
  Discovery,
  Entry,
  GuardCheck,
  Inbound,
  Knowledge,
  Objection,
  Offer,
  Outbound,
  Support,
  Testimony,
} from "./checks/check.ts";
export { BUILT_IN_CHECKS } from "./checks/index.ts";
export type { GuardPolicy, GuardQuestion } from "./checks/policy.ts";
export { Guard } from "./guard.ts";
export type { GuardOptions } from "./options.ts";
export type { Reviewer, ReviewRequest } from "./review.ts";
