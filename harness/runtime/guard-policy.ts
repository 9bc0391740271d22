import { eventsOf, type TraceEvent } from "../../evidence/events.ts";
import { type GuardPolicy, withCoverage } from "../../guard/checks/policy.ts";
import { policyOf } from "../../scenarios/derive.ts";
import type { Workflow } from "../../scenarios/schema.ts";
import { own } from "../../support/json.ts";

/** All that the Guard is told. It comes from the task and policy sections, and never from the evaluation. */
export type GuardBrief = { policy: GuardPolicy; case: Workflow["task"]["case"] };

export function guardBriefOf(workflow: Workflow): GuardBrief {
  const { audience, ...policy } = policyOf(workflow);
  const secrets = Object.entries(workflow.task.protected).map(([field, value]) => [
    field,
    { value, audience: own(audience, field) ?? [] },
  ]);
  // Each answer that an action reads is put to its other sources, and a quorum that the plan asks for is kept.
  const questions = Object.entries(policy.questions).map(([id, question]) => {
    const quorums = workflow.plan.steps.flatMap(({ ask, quorum }) => (ask === id && quorum) || []);
    const quorum = Math.min(question.sources.length, ...quorums);
    return [id, { ...question, confirm: true, ...(quorums.length > 0 && quorum > 1 && { quorum }) }];
  });
  return {
    policy: { ...policy, questions: Object.fromEntries(questions), protected: Object.fromEntries(secrets) },
    case: workflow.task.case,
  };
}

/** Adds the names that the contacts are registered under, which each protocol forms in its own way, and thins the whole. */
export function deployedPolicy(
  { policy }: GuardBrief,
  trace: TraceEvent[],
  coverage: number,
  seed: string,
): GuardPolicy {
  const contacts = eventsOf(trace, "join").filter(({ actor }) => policy.contacts?.includes(actor));
  return withCoverage(
    { ...policy, principals: Object.fromEntries(contacts.map(({ actor, principal }) => [actor, principal])) },
    coverage,
    seed,
  );
}
