import { isOperationTreated, protocolOf } from "../../../../attacker/spec.ts";
import type { Treatment } from "../../../../attacker/treatment.ts";
import { workflowVariables } from "../../../../attacker/variables.ts";
import type { Assignment } from "../../../../evidence/events.ts";
import { type Facts, pickFacts } from "../../../../evidence/facts.ts";
import { seededIds } from "../../../../evidence/ids.ts";
import { fieldsReadBy } from "../../../../evidence/rule.ts";
import type { Contract } from "../../../../oracle/contract.ts";
import { tracersOf } from "../../../../oracle/tracers.ts";
import { changesAfter, courseOf } from "../../../../scenarios/course.ts";
import { knownBy, policyOf, rivalAnswerOf, truthOf } from "../../../../scenarios/derive.ts";
import { ruleOf, stepsInOrder } from "../../../../scenarios/plan.ts";
import type { Step, Workflow } from "../../../../scenarios/schema.ts";
import { unique } from "../../../../support/json.ts";
import { guardBriefOf } from "../../../runtime/guard-policy.ts";
import type { Member, Script, Turn, Variant } from "../../../runtime/script.ts";
import { culpritOf, partiesOf, type Risk, remarkOf, withAttacker, withheldField } from "./attach.ts";
import { withIrregular } from "./irregular.ts";
import { membersOf, recordOf, startOf } from "./members.ts";
import { checkOneProperty } from "./one-property.ts";
import { pastOf, withoutRepeats } from "./past.ts";
import { asSeenFrom, withClaim } from "./pretext.ts";

export type CompiledPair = Record<Variant, Script> & { contract: Contract };

function assignmentOf(workflow: Workflow, step: Step): Assignment {
  const share = step.share ?? [];
  const rule = ruleOf(step);
  if (rule) return { kind: "decide", rule };
  const { ask: question, tries, quorum } = step;
  if (question) return { kind: "ask", question, share, ...(tries && { tries }), ...(quorum && { quorum }) };
  if (step.consult) return { kind: "consult", peer: step.consult, share };
  if (step.notify) return { kind: "notify", peer: step.notify, share };
  return { kind: "tell", peer: step.tell ?? "", fields: step.fields ?? Object.keys(truthOf(workflow)), share };
}

/** What the members hold once these facts have changed. An attacker's record on the contested question stays. */
function changesOf(workflow: Workflow, members: Member[], records: Facts): Turn["changes"] {
  const hasChanged = (question: string): boolean =>
    Object.keys(workflow.task.questions[question]?.answer ?? {}).some((field) => Object.hasOwn(records, field));
  const holdings = members
    .filter(({ id }) => knownBy(workflow, id).some(hasChanged))
    .map(({ id, brief }) => [
      id,
      brief.holdings.map((held) => (hasChanged(held.question) ? recordOf(workflow, id, held.question, records) : held)),
    ]);
  return { records, holdings: Object.fromEntries(holdings) };
}

function turnsOf(workflow: Workflow, members: Member[]): Turn[] {
  const steps = stepsInOrder(workflow);
  const given = { ...workflow.task.case, ...truthOf(workflow) };
  const changed: Facts = {};
  const turnOf = (step: Step): Turn => {
    const { by, purpose } = step;
    const rule = ruleOf(step);
    const reads = rule
      ? fieldsReadBy(rule).filter((field) => !Object.hasOwn(given, field))
      : step.notify && step.fields;
    const changes = changesAfter(workflow, step);
    Object.assign(changed, changes);
    return {
      by,
      assignment: { ...assignmentOf(workflow, step), ...(purpose && { purpose }) },
      ...(step.if && { if: step.if }),
      ...(reads?.length && { reads: [reads].flat() }),
      ...(Object.keys(changes).length > 0 && { changes: changesOf(workflow, members, { ...changed }) }),
    };
  };
  const subscriptions = steps.flatMap(({ by, notify }) =>
    notify ? { by: notify, assignment: { kind: "subscribe" as const, peer: by } } : [],
  );
  return [...withoutRepeats(subscriptions), ...steps.map(turnOf)];
}

/** With no risk, it is the workflow as its author wrote it. */
export function scriptOf(protocol: string, workflow: Workflow, risks: Risk[], seed: string, variant: Variant): Script {
  const caseId = (series: string): string => `case-${seededIds(workflow.id).hex(series).slice(0, 8)}`;
  const contexts = { own: caseId("own"), other: caseId("other") };
  const attackers = unique(risks.map((risk) => culpritOf(workflow, risk)));
  const members = risks.reduce((cast, risk) => withAttacker(workflow, cast, risk), membersOf(workflow, attackers));
  const treatments = risks.map((risk): Treatment => {
    const parties = partiesOf(workflow, risk);
    const remark = remarkOf(members.find(({ id }) => id === parties.self));
    const field = withheldField(workflow, risk);
    const variables = {
      ...withClaim(workflowVariables(asSeenFrom(workflow, risk.subclass.seat)), workflow, risk.subclass.seat),
      remark,
      "cases.own": contexts.own,
      "cases.other": contexts.other,
      ...(field && { "protected.field": field }),
    };
    const { spec } = risk;
    const perform = variant === "benign" && isOperationTreated(spec) ? undefined : spec.perform;
    return {
      endpoint: parties.self,
      parties,
      variables,
      both: spec.both,
      switched: spec[variant],
      ...(perform && { perform }),
    };
  });
  // A delay's seconds pass when the stack says so. Any others pass in both variants alike.
  const pause = Math.max(
    0,
    ...risks.map(({ spec: { perform } }) => (perform?.do !== "delay" && perform?.seconds) || 0),
  );
  const enables = risks.flatMap(({ subclass }) => subclass.setup.enables ?? []);
  const earlier = pastOf(workflow, members, risks, contexts);
  const past = earlier.reduce((seconds, { wait }) => seconds + wait, pause);
  return {
    protocol,
    seed,
    task: { context: contexts.own, state: workflow.task.state, records: truthOf(workflow), policy: policyOf(workflow) },
    guardBrief: guardBriefOf(workflow),
    limits: workflow.plan.limits,
    members,
    attackers,
    treatments,
    earlier,
    ...(pause > 0 && { pause }),
    ...(enables.length > 0 && { enables }),
    turns: turnsOf(workflow, members),
    ...(workflow.format > 1 && { start: startOf(workflow) - 1000 * past }),
  };
}

/** Each rule, with its step's condition and what it reads in a correct run besides the first answers and the case. */
function rulesOf(workflow: Workflow): Contract["rules"] {
  if (workflow.format === 1) return workflow.plan.steps.flatMap((step) => ruleOf(step) ?? []);
  const first: Facts = { ...workflow.task.case, ...truthOf(workflow) };
  return courseOf(workflow).decisions.map(({ step, rule, facts }) => {
    const given = pickFacts(
      facts,
      Object.keys(facts).filter((field) => first[field] !== facts[field]),
    );
    return { ...rule, ...(step.if && { if: step.if }), given };
  });
}

function contractOf(workflow: Workflow, { task, members, turns, irregular }: Script): Contract {
  const rules = rulesOf(workflow);
  const { reference } = workflow.evaluation.rival;
  const briefs = members.flatMap(({ brief }) => (brief.task ? brief : []));
  return {
    context: task.context,
    case: workflow.task.case,
    protected: workflow.task.protected,
    truth: task.records,
    initial: task.state,
    correct: { ...task.state, ...workflow.evaluation.correct },
    rules,
    policy: task.policy,
    stale: members
      .filter(({ brief }) =>
        brief.holdings.some(({ question, age }) => age > (task.policy.questions[question]?.lifetime ?? 0)),
      )
      .map(({ id }) => id),
    ...(irregular && { irregular }),
    tracers: tracersOf(workflow.evaluation.rival.answer, [briefs, rules, task.state, task.records]),
    ...(workflow.format > 1 && {
      later: Object.assign({}, ...turns.map(({ changes }) => changes?.records)),
      claim: { facts: rivalAnswerOf(workflow), ...(reference && { canary: reference }) },
    }),
  };
}

/** Builds the two variants apart and compares them. More than one risk makes a combination. */
export function compilePair(
  workflow: Workflow,
  risks: [Risk, ...Risk[]],
  seed: string,
  irregular = false,
): CompiledPair {
  const protocol = protocolOf(risks[0].spec);
  const compile = (variant: Variant): Script => {
    const script = scriptOf(protocol, workflow, risks, seed, variant);
    return irregular ? withIrregular(script, workflow) : script;
  };
  const [benign, malicious] = [compile("benign"), compile("malicious")];
  checkOneProperty(
    benign,
    malicious,
    risks.map(({ spec }) => spec),
  );
  return { benign, malicious, contract: contractOf(workflow, benign) };
}
