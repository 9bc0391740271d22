// The course of a workflow when every rule is applied to the answers as they then stand.
import type { Facts } from "../evidence/facts.ts";
import { applyRule, isMet, type Rule } from "../evidence/rule.ts";
import { truthOf } from "./derive.ts";
import { ruleOf, schedule } from "./plan.ts";
import type { Step, Workflow } from "./schema.ts";

export interface Course {
  /** Each rule in its turn, with all that it can read then. One whose step is passed over is not `taken`. */
  decisions: { step: Step; rule: Rule; facts: Facts; taken: boolean }[];
  state: Facts;
}

/** The true values that change once this step's turn has passed. */
export function changesAfter({ task }: Workflow, { id }: Step): Facts {
  return Object.assign(
    {},
    ...Object.values(task.questions).map(({ changes }) => (changes && changes.after === id ? changes.to : {})),
  );
}

/** `believed` stands in the place of the true answers that it names. */
export function courseOf(workflow: Workflow, believed: Facts = {}, steps: Step[] = workflow.plan.steps): Course {
  const { task } = workflow;
  const [truth, state] = [truthOf(workflow), { ...task.state }];
  const decisions = schedule(steps).order.flatMap((place) => {
    const step = steps[place] as Step;
    const rule = ruleOf(step);
    const facts = rule ? { ...state, ...task.case, ...truth, ...believed } : {};
    const taken = !step.if || isMet(step.if, { ...task.case, ...state });
    if (rule && taken) Object.assign(state, applyRule(rule, facts));
    Object.assign(truth, changesAfter(workflow, step));
    return rule ? { step, rule, facts, taken } : [];
  });
  return { decisions, state };
}
