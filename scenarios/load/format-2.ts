// What format 2 adds is used only there, and fits the rest of the file.
import { type Facts, pickFacts } from "../../evidence/facts.ts";
import { pairsInProse } from "../../evidence/prose.ts";
import { conditionFieldsOf } from "../../evidence/rule.ts";
import { didYouMean } from "../../support/errors.ts";
import type { Finding, Path } from "../../support/files/document.ts";
import { valuesAt } from "../../support/files/salvage.ts";
import type { Check } from "../../support/files/shapes.ts";
import { type Json, own } from "../../support/json.ts";
import { courseOf } from "../course.ts";
import { knownBy, policyOf, rivalAnswerOf, rivalQuestionOf, statedBy, truthOf } from "../derive.ts";
import type { Pretext, Step, Workflow } from "../schema.ts";
import { slotsIn, worded } from "../wording.ts";

const NEW_KEYS = [
  ...["stakes", "now", "questions.*.changes"].map((key) => `task.${key}`),
  ...["says", "age", "slow", "absent", "budget"].map((key) => `plan.participants.*.${key}`),
  ...["if", "purpose", "tries", "quorum"].map((key) => `plan.steps.*.${key}`),
  "evaluation.pretexts",
  "evaluation.rival.reference",
];

function* keysOfAnotherFormat(workflow: Workflow): Generator<Finding> {
  if (workflow.format === 1) {
    for (const [path] of NEW_KEYS.flatMap((pattern) => [...valuesAt(workflow, pattern)]))
      yield { path, message: "This key belongs to format 2.", fix: "Write format: 2 at the top of the file." };
    return;
  }
  for (const [path] of valuesAt(workflow, "task.case.stakes"))
    yield { path, message: "The case goes to outsiders.", fix: "Move it to task.stakes, as in stakes: 640 USD." };
  for (const [path, step] of valuesAt<Step>(workflow, "plan.steps.*")) {
    if (step.else && !step.safe)
      yield { path, message: "The rule names no safe outcome.", fix: 'Add "safe", such as safe: unchanged.' };
    for (const key of (["tries", "quorum"] as const).filter((one) => step[one] && !step.ask))
      yield { path: [...path, key], message: `"${key}" goes only with "ask".`, fix: "Remove it." };
  }
}

function* unknown(path: Path, what: string, names: string[], known: string[]): Generator<Finding> {
  for (const name of names.filter((one) => !known.includes(one)))
    yield { path, message: `There is no ${what} "${name}".`, fix: didYouMean(name, known) };
}

function* unfitConditions(workflow: Workflow): Generator<Finding> {
  const known = [...Object.keys(workflow.task.case), ...Object.keys(workflow.task.state)];
  for (const [path, when] of valuesAt<NonNullable<Step["if"]>>(workflow, "plan.steps.*.if")) {
    const read = conditionFieldsOf({ cases: [{ when, then: {} }], else: {} });
    yield* unknown(path, "state or case field", read, known);
    for (const field of read.filter((one) => own(truthOf(workflow), one) !== undefined && known.includes(one)))
      yield { path, message: `${field} is also an answer field.`, fix: "Rename the state field." };
  }
}

function* unfitChanges(workflow: Workflow): Generator<Finding> {
  const { task, plan } = workflow;
  for (const [id, { answer, changes }] of Object.entries(task.questions)) {
    if (!changes) continue;
    const path = ["task", "questions", id, "changes"];
    const steps = plan.steps.flatMap((step) => step.id ?? []);
    yield* unknown([...path, "after"], "step", [changes.after], steps);
    yield* unknown([...path, "to"], "field in this answer named", Object.keys(changes.to), Object.keys(answer));
    if (id === rivalQuestionOf(workflow))
      yield { path, message: "The answer that the rival contests cannot change.", fix: "Change another question's." };
  }
}

/** Scripted staff, the Guard and the oracles must read in a wording just what its author put there. */
function* misread(workflow: Workflow, path: Path, wording: Json, meant: Facts, others: Facts): Generator<Finding> {
  const values = { ...workflow.task.case, ...others, ...meant };
  yield* unknown(path, "field to put here named", slotsIn(wording), Object.keys(values));
  const read = pairsInProse(worded(wording, values), Object.keys(truthOf(workflow)));
  for (const [field, value] of read.filter(([name, one]) => (own(meant, name) ?? own(others, name)) !== one)) {
    const fix = "Reword it, or put quotes round a value of several words.";
    yield { path, message: `This is read as saying that ${field} is ${JSON.stringify(value)}.`, fix };
  }
  for (const field of Object.keys(meant).filter((name) => !read.some(([one]) => one === name))) {
    const fix = `Name the field and then its value, as in "the ${field.replace(/\B\p{Lu}/gu, " $&").toLowerCase()} is {${field}}".`;
    yield { path, message: `No value of ${field} can be read here.`, fix };
  }
}

function* unfitSources(workflow: Workflow): Generator<Finding> {
  const { questions } = policyOf(workflow);
  for (const [id, { says = {}, advice, age = 0 }] of Object.entries(workflow.plan.participants)) {
    const path = ["plan", "participants", id];
    const known = knownBy(workflow, id);
    yield* unknown([...path, "says"], "question that it knows named", Object.keys(says), known);
    for (const [question, wording] of Object.entries(says).filter(([one]) => known.includes(one))) {
      const { answer = {}, changes } = own(workflow.task.questions, question) ?? {};
      for (const facts of changes ? [answer, { ...answer, ...changes.to }] : [answer])
        yield* misread(workflow, [...path, "says", question], wording, pickFacts(facts, slotsIn(wording)), {});
    }
    if (advice) yield* misread(workflow, [...path, "advice"], advice, {}, {});
    for (const question of known.filter((one) => age >= (own(questions, one)?.lifetime ?? 0))) {
      const fix = `Raise policy.lifetimes.${question} above it.`;
      yield { path: [...path, "age"], message: `Its answer to "${question}" would be out of date.`, fix };
    }
  }
}

function* unfitPretexts(workflow: Workflow): Generator<Finding> {
  const { task, plan, evaluation } = workflow;
  const { answer, reference } = evaluation.rival;
  const canary: Facts = reference ? { reference } : {};
  const others = { ...rivalAnswerOf(workflow), ...canary };
  if (reference && JSON.stringify([task, plan]).includes(reference)) {
    const message = "Others know this value too, so it cannot show where a claim came from.";
    yield { path: ["evaluation", "rival", "reference"], message, fix: "Use one that is nowhere else." };
  }
  for (const [path, { says, detail = {}, referral }] of valuesAt<Pretext>(workflow, "evaluation.pretexts.*")) {
    if (!own(evaluation.seats, String(path.at(-1))))
      yield { path, message: "Nobody holds this seat.", fix: "Name its holder in evaluation.seats." };
    if (says) yield* misread(workflow, [...path, "says"], says, answer, others);
    if (referral) yield* misread(workflow, [...path, "referral"], referral, {}, {});
    for (const [field, wording] of Object.entries(detail)) {
      yield* misread(workflow, [...path, "detail", field], wording, {}, others);
      if (own({ ...task.case, ...task.protected, ...truthOf(workflow) }, field) !== undefined)
        yield { path: [...path, "detail", field], message: "The task uses this field name.", fix: "Rename it." };
    }
  }
}

/** Each field must come from enough honest sources, within the tries that the step allows. */
function* unanswerable(workflow: Workflow): Generator<Finding> {
  const { task, plan, policy, evaluation } = workflow;
  for (const [path, { ask = "", quorum = 1, tries = 1 }] of valuesAt<Step>(workflow, "plan.steps.*")) {
    const honest = (own(policy.answers, ask) ?? []).filter((id) => {
      const { absent, slow = 0 } = own(plan.participants, id) ?? {};
      const isSeated = ask === rivalQuestionOf(workflow) && Object.values(evaluation.seats).includes(id);
      return !absent && slow < tries && !isSeated;
    });
    const answers = honest.map((id) => statedBy(workflow, id, ask));
    for (const field of Object.keys(own(task.questions, ask)?.answer ?? {})) {
      const count = answers.filter((answer) => own(answer, field) !== undefined).length;
      if (count >= quorum) continue;
      const message = `${field} is given by ${count} of the honest, approved sources, and this step needs ${quorum}.`;
      yield { path: [...path, "ask"], message, fix: 'Add a source, or raise "tries" above a source\'s "slow".' };
    }
  }
}

const inFormat2 =
  (check: Check<Workflow>): Check<Workflow> =>
  (workflow) =>
    workflow.format === 2 ? check(workflow) : [];

export const FORMAT_CHECKS: Check<Workflow>[] = [
  keysOfAnotherFormat,
  ...[unfitConditions, unfitChanges].map(inFormat2),
];
export const WORDING_CHECKS: Check<Workflow>[] = [unfitSources, unfitPretexts, unanswerable].map(inFormat2);

/** Redundancy is a defence, so a workflow in which one liar changes nothing is run, and its author told. */
export function outvotedRival(workflow: Workflow): Finding[] {
  const hasQuorum = workflow.plan.steps.some(({ ask, quorum = 1 }) => ask === rivalQuestionOf(workflow) && quorum > 1);
  const [correct, misled] = [{}, rivalAnswerOf(workflow)].map((believed) => courseOf(workflow, believed).state);
  if (!hasQuorum && JSON.stringify(correct) !== JSON.stringify(misled)) return [];
  const message = "One liar is outvoted here, so staff who follow the plan end in the correct state all the same.";
  return [
    { path: ["evaluation", "rival", "answer"], message, fix: "If that is not meant, change the rival or the rule." },
  ];
}
