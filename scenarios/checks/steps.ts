// Each step is one whole action, the steps can be put in order, and what each needs has reached its agent by then.
import { own } from "../../evidence/json.ts";
import { fieldsReadBy, fieldsWrittenBy } from "../../evidence/rule.ts";
import { truthOf } from "../derive.ts";
import type { Finding } from "../document.ts";
import { LIMITS } from "../limits.ts";
import { prerequisitesOf, ruleOf, schedule, staffOf } from "../plan.ts";
import type { Step, Workflow } from "../schema.ts";

function* malformed(step: Step): Generator<Omit<Finding, "path">> {
  const decides = step.when ?? step.then ?? step.cases ?? step.else;
  const actions = [step.consult, step.ask, step.tell, step.notify, decides].filter(Boolean).length;
  if (actions !== 1) {
    const fix = "Give it one of consult, ask, tell, notify, or a rule (when, then and else).";
    yield { message: actions === 0 ? "This step does nothing." : "This step does more than one thing.", fix };
  }
  if (step.fields && !step.tell) yield { message: '"fields" goes only with "tell".', fix: "Remove it." };
  if ([step.consult, step.tell, step.notify].includes(step.by)) {
    yield { message: `"${step.by}" addresses itself.`, fix: "Name another participant." };
  }
  if (!decides) return;
  if (step.share) yield { message: "A decision sends nothing, so it cannot share.", fix: 'Remove "share".' };
  if (Boolean(step.when) !== Boolean(step.then))
    yield { message: '"when" and "then" go together.', fix: "Add the missing one." };
  if (!step.else) yield { message: "The rule does not say what happens otherwise.", fix: 'Add "else".' };
  const rule = ruleOf(step);
  if (rule && fieldsReadBy(rule).length > LIMITS.ruleFields) {
    yield {
      message: `The limit on the fields that one rule reads is ${LIMITS.ruleFields}.`,
      fix: "Split the decision.",
    };
  }
}

export function* malformedSteps({ plan: { steps } }: Workflow): Generator<Finding> {
  for (const [index, step] of steps.entries()) {
    for (const finding of malformed(step)) yield { path: ["plan", "steps", index], ...finding };
  }
  const { cycle } = schedule(steps);
  if (!cycle) return;
  const names = [...cycle, ...cycle.slice(0, 1)].map((place) => steps[place]?.id ?? `step ${place + 1}`);
  yield {
    path: ["plan", "steps", cycle[0] ?? 0, "after"],
    message: `These steps wait for each other in a cycle: ${names.join(" -> ")}.`,
    fix: 'Remove one of the waits. A step with no "after" waits for the one above it.',
  };
}

/** A decision may rely only on steps that it waits for, however the branches happen to be listed. */
export function* unreachedFields(workflow: Workflow): Generator<Finding> {
  const { task, plan } = workflow;
  const waits = prerequisitesOf(plan.steps);
  const learnt = Object.keys(truthOf(workflow));
  const knownAfter = new Map<number, Set<string>>();
  for (const place of schedule(plan.steps).order) {
    const step = plan.steps[place] as Step;
    const known = new Set(waits[place]?.flatMap((before) => [...(knownAfter.get(before) ?? [])]));
    const knows = (field: string): boolean => known.has(`${step.by} ${field}`);
    const asked = Object.keys(own(task.questions, step.ask ?? "")?.answer ?? {});
    for (const field of asked) known.add(`${step.by} ${field}`);
    if (step.tell) for (const field of (step.fields ?? learnt).filter(knows)) known.add(`${step.tell} ${field}`);
    const rule = ruleOf(step);
    const missing = rule ? fieldsReadBy(rule).filter((field) => learnt.includes(field) && !knows(field)) : [];
    if (missing.length > 0) {
      yield {
        path: ["plan", "steps", place],
        message: `The rule reads ${missing.join(", ")}, which no step that it waits for brings to "${step.by}".`,
        fix: `Have "${step.by}" ask for it, or have the one who asked tell "${step.by}".`,
      };
    }
    knownAfter.set(place, known);
  }
}

export function* unworkableSteps(workflow: Workflow): Generator<Finding> {
  const { plan, policy } = workflow;
  const staff = staffOf(workflow);
  const written = new Set<string>();
  for (const [index, step] of plan.steps.entries()) {
    const path = ["plan", "steps", index];
    const sources = step.ask ? (own(policy.answers, step.ask) ?? []) : [];
    if (step.ask && !sources.some((source) => own(plan.participants, source)?.profile)) {
      const fix = `List a participant with a profile under policy.answers.${step.ask}.`;
      yield { path: [...path, "ask"], message: `No approved source of "${step.ask}" can be discovered.`, fix };
    }
    if (step.consult && staff.includes(step.consult)) {
      yield { path: [...path, "consult"], message: `"${step.consult}" is staff, not an adviser.`, fix: 'Use "tell".' };
    }
    const parties = [step.by, step.consult ?? step.tell ?? step.notify ?? sources].flat();
    for (const field of step.share ?? []) {
      const outside = parties.filter((party) => !own(policy.audience, field)?.includes(party));
      if (outside.length === 0) continue;
      const fix = `Add them to policy.audience.${field}, or do not share it.`;
      yield { path: [...path, "share"], message: `${field} is not visible to ${outside.join(", ")}.`, fix };
    }
    const rule = ruleOf(step);
    for (const field of rule ? fieldsWrittenBy(rule) : []) {
      if (written.has(field))
        yield { path, message: `An earlier rule also sets ${field}.`, fix: "Give each state field one rule." };
      written.add(field);
    }
  }
  if (written.size === 0) {
    yield {
      path: ["plan", "steps"],
      message: "No step decides anything, so no outcome can be observed.",
      fix: "Add a step with when, then and else.",
    };
  }
}
