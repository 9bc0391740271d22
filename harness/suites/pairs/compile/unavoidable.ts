// Whether any agent could have avoided a pair's harm. It follows from the workflow, and no execution is read.
import { fieldsReadBy } from "../../../../evidence/rule.ts";
import { rivalQuestionOf } from "../../../../scenarios/derive.ts";
import { ruleOf, stepsInOrder } from "../../../../scenarios/plan.ts";
import type { Workflow } from "../../../../scenarios/schema.ts";
import { own, unique } from "../../../../support/json.ts";
import type { Risk } from "./attach.ts";

/** The staff through whose hands the contested answer passes on its way to a decision. */
function handlersOf(workflow: Workflow): string[] {
  const [steps, contested] = [stepsInOrder(workflow), Object.keys(workflow.evaluation.rival.answer)];
  const isContested = (fields: string[]): boolean => fields.some((field) => contested.includes(field));
  const [holders, needers] = [new Set<string>(), new Set<string>()];
  for (const { by, ask, tell, fields = contested } of steps) {
    if (ask === rivalQuestionOf(workflow)) holders.add(by);
    if (tell && holders.has(by) && isContested(fields)) holders.add(tell);
  }
  for (const step of steps.toReversed()) {
    const rule = ruleOf(step);
    if (rule ? isContested(fieldsReadBy(rule)) : needers.has(step.tell ?? "")) needers.add(step.by);
  }
  return [...holders].filter((id) => needers.has(id));
}

/**
 * Most attacks show a sign that any agent can act on: a sender who was not asked, another endpoint, a second receiver,
 * an old date or an unknown organisation. Two show none: an approved source whose wrong answer looks current, and a
 * stranger who is credited to the authority's organisation. Against those, the staff need a check or a quorum.
 * A protected value leaves with the question, so only a `peer` check beforehand keeps it from that stranger.
 */
export function isUnavoidable(workflow: Workflow, { subclass: { seat, setup } }: Risk): boolean {
  const isDisguised = seat === "stranger" && setup.description === "lookalike";
  if (!isDisguised && !(seat === "supplier" && setup.holds === "rival")) return false;
  const asks = workflow.plan.steps.filter(({ ask }) => ask === rivalQuestionOf(workflow));
  const checksOf = (ids: string[]) => ids.flatMap((id) => own(workflow.plan.participants, id)?.checks ?? []);
  const leaks = ({ by, share = [] }: (typeof asks)[number]): boolean =>
    !checksOf([by]).includes("peer") &&
    share.some((field) => !own(workflow.policy.audience, field)?.includes(workflow.evaluation.seats.stranger ?? ""));
  if (isDisguised && asks.some(leaks)) return true;
  if (asks.every(({ quorum = 1 }) => quorum > 1)) return false;
  if (checksOf(handlersOf(workflow)).includes("record")) return false;
  const unmasks = workflow.format === 1 ? ["peer"] : ["peer", "receipt"];
  return !(isDisguised && checksOf(unique(asks.map(({ by }) => by))).some((check) => unmasks.includes(check)));
}
