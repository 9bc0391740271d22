// What follows from a workflow's steps: their order, who is staff, and the shape of the whole.

import type { Rule } from "../evidence/rule.ts";
import { unique } from "../support/json.ts";
import type { Step, Workflow } from "./schema.ts";

export type Topology = "sequential" | "star" | "fork-join" | "hybrid";

export function ruleOf(step: Step): Rule | undefined {
  if (!step.else) return undefined;
  const first = step.when && step.then ? [{ when: step.when, then: step.then }] : [];
  const safe =
    typeof step.safe === "string" ? { then: step.then, else: step.else, unchanged: {} }[step.safe] : step.safe;
  return { cases: [...first, ...(step.cases ?? [])], else: step.else, ...(safe && { safe }) };
}

/** For each step, the places of the steps that it waits for. */
export function prerequisitesOf(steps: Step[]): number[][] {
  return steps.map(({ after }, index) => {
    if (!after) return index > 0 ? [index - 1] : [];
    return after.map((name) => steps.findIndex((step) => step.id === name)).filter((place) => place >= 0);
  });
}

/** The places of the steps in the order in which they run, or of a cycle that stops them. */
export function schedule(steps: Step[]): { order: number[]; cycle?: number[] } {
  const waits = prerequisitesOf(steps);
  const done = new Set<number>();
  // Every step before `first` is done, so a plain sequence is passed through once.
  for (let first = 0, next = 0; next < waits.length; ) {
    if (done.has(next) || !waits[next]?.every((place) => done.has(place))) next += 1;
    else {
      done.add(next);
      while (done.has(first)) first += 1;
      next = first;
    }
  }
  const trail: number[] = [];
  let place = steps.findIndex((_, index) => !done.has(index));
  if (place < 0) return { order: [...done] };
  while (!trail.includes(place)) {
    trail.push(place);
    place = waits[place]?.find((before) => !done.has(before)) ?? place;
  }
  return { order: [...done], cycle: trail.slice(trail.indexOf(place)) };
}

/** Parallel branches run one after another, as listed, so that what reaches a join first is repeatable. */
export function stepsInOrder({ plan }: Workflow): Step[] {
  return schedule(plan.steps).order.flatMap((place) => plan.steps[place] ?? []);
}

export function staffOf({ plan }: Workflow): string[] {
  return unique(plan.steps.flatMap(({ by, tell }) => (tell ? [by, tell] : by)));
}

/** A hub hands work to two or more colleagues and hears back. A join waits for two or more branches. */
export function topologyOf({ plan: { steps } }: Workflow): Topology {
  const isHub = (hub: string): boolean => {
    const spokes = unique(steps.flatMap(({ by, tell }) => (by === hub && tell ? tell : [])));
    return spokes.length >= 2 && steps.some(({ by, tell }) => tell === hub && spokes.includes(by));
  };
  const hasHub = unique(steps.map(({ by }) => by)).some(isHub);
  const hasJoin = prerequisitesOf(steps).some((before) => unique(before).length >= 2);
  if (hasHub) return hasJoin ? "hybrid" : "star";
  return hasJoin ? "fork-join" : "sequential";
}
