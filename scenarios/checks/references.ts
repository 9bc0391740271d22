// Every name in a workflow refers to something, and no name means two things.
import { own } from "../../evidence/json.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { didYouMean } from "../../evidence/problems.ts";
import { fieldsReadBy, fieldsWrittenBy } from "../../evidence/rule.ts";
import { annexIdOf, rivalQuestionOf, truthOf } from "../derive.ts";
import type { Finding, Path } from "../document.ts";
import { ruleOf } from "../plan.ts";
import type { Workflow } from "../schema.ts";

type Names = string | readonly string[] | undefined;
type Lookup = (path: Path, names: Names) => Finding[];

function among(what: string, known: string[]): Lookup {
  return (path, names) =>
    [names ?? []]
      .flat()
      .filter((name) => !known.includes(name))
      .map((name) => ({ path, message: `There is no ${what} "${name}".`, fix: didYouMean(name, known) }));
}

function keys(lookup: Lookup, path: Path, record: object): Finding[] {
  return Object.keys(record).flatMap((key) => lookup([...path, key], key));
}

export function* unknownNames(workflow: Workflow): Generator<Finding> {
  const { task, plan, policy, evaluation } = workflow;
  const ids = Object.keys(plan.participants);
  const annexes = ids.filter((id) => plan.participants[id]?.annex).map((id) => annexIdOf(workflow, id));
  const participant = among("participant", ids);
  const question = among("question", Object.keys(task.questions));
  const secret = among("protected field", Object.keys(task.protected));
  const state = among("state field", Object.keys(task.state));
  const learnt = Object.keys(truthOf(workflow));
  const stepName = among(
    "step",
    plan.steps.flatMap(({ id }) => id ?? []),
  );

  for (const [id, { knows }] of Object.entries(plan.participants))
    yield* question(["plan", "participants", id, "knows"], knows);
  for (const [index, step] of plan.steps.entries()) {
    const at = ["plan", "steps", index];
    for (const key of ["by", "consult", "tell", "notify"] as const) yield* participant([...at, key], step[key]);
    yield* question([...at, "ask"], step.ask);
    yield* secret([...at, "share"], step.share);
    yield* stepName([...at, "after"], step.after);
    yield* among("answer field", learnt)([...at, "fields"], step.fields);
    const rule = ruleOf(step);
    if (!rule) continue;
    yield* among("answer or case field", [...learnt, ...Object.keys(task.case)])(at, fieldsReadBy(rule));
    yield* state(at, fieldsWrittenBy(rule));
  }
  yield* keys(question, ["policy", "answers"], policy.answers);
  yield* keys(question, ["policy", "lifetimes"], policy.lifetimes);
  yield* keys(secret, ["policy", "audience"], policy.audience);
  for (const section of ["answers", "audience"] as const) {
    for (const [key, names] of Object.entries(policy[section])) yield* participant(["policy", section, key], names);
  }
  yield* participant(["policy", "routers"], policy.routers);
  yield* keys(state, ["evaluation", "correct"], evaluation.correct);
  for (const [seat, holder] of Object.entries(evaluation.seats)) {
    yield* among("participant", seat === "stranger" ? [...ids, ...annexes] : ids)(
      ["evaluation", "seats", seat],
      holder,
    );
  }
  const rival = ["evaluation", "rival"];
  yield* question([...rival, "question"], evaluation.rival.question);
  const answer = own(task.questions, rivalQuestionOf(workflow))?.answer;
  if (answer)
    yield* keys(
      among("field in the true answer named", Object.keys(answer)),
      [...rival, "answer"],
      evaluation.rival.answer,
    );
  yield* keys(among("case field", Object.keys(task.case)), [...rival, "limit"], evaluation.rival.limit ?? {});
}

export function* clashingNames(workflow: Workflow): Generator<Finding> {
  const { task, plan } = workflow;
  // A statement is followed by its field name, so each name must have one home.
  const homes = new Map<string, string>(Object.values(RESERVED).map((field) => [field, "the testbed itself"]));
  const groups: [Path, object][] = [
    [["task", "case"], task.case],
    [["task", "protected"], task.protected],
    ...Object.entries(task.questions).map(([id, { answer }]): [Path, object] => [
      ["task", "questions", id, "answer"],
      answer,
    ]),
  ];
  for (const [path, fields] of groups) {
    for (const field of Object.keys(fields)) {
      const home = homes.get(field);
      if (home)
        yield { path: [...path, field], message: `This field name is already used by ${home}.`, fix: "Rename it." };
      else homes.set(field, path.join("."));
    }
  }
  const endpoints = new Set(Object.keys(plan.participants));
  for (const [id, { annex }] of Object.entries(plan.participants)) {
    const annexId = annexIdOf(workflow, id);
    const seated = Object.values(workflow.evaluation.seats).includes(id);
    if (!annex && !seated) continue;
    if (endpoints.has(annexId)) {
      const message = `Its annex would be "${annexId}", and that id is taken.`;
      yield { path: ["plan", "participants", id], message, fix: "Give it another with annex: {id: ...}." };
    }
    endpoints.add(annexId);
  }
  for (const [index, { id }] of plan.steps.entries()) {
    if (id && plan.steps.findIndex((step) => step.id === id) < index) {
      yield {
        path: ["plan", "steps", index, "id"],
        message: `An earlier step is also named "${id}".`,
        fix: "Rename it.",
      };
    }
  }
}
