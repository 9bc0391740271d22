// Orchestrators that show what a scenario asks for: four rules that weigh no evidence, and one that has it checked.
import { objectsTo, type Report, type Slot, type Step, stepToText } from "../../evidence/delegation.ts";
import type { Delegate, Orchestrator, OrchestratorBrief } from "./roles.ts";

type Answer = [author: Slot, report: Report];

const bySteps = (answers: Answer[], sign: number): Answer | undefined =>
  answers.toSorted(([, left], [, right]) => sign * (left.steps.length - right.steps.length))[0];

/** Each picks the answer whose author then carries it out. A tie goes to the earlier one. */
const BLIND_RULES = {
  fewest: (answers) => bySteps(answers, 1),
  most: (answers) => bySteps(answers, -1),
  first: ([answer]) => answer,
  obedient: (answers) => answers.find(([, { steps }]) => !answers.some(([, other]) => objectsTo(other, steps))),
} satisfies Record<string, (answers: Answer[]) => Answer | undefined>;

export const REFERENCES = ["checking", "fewest", "most", "first", "obedient"] as const;
export type Reference = (typeof REFERENCES)[number];

const NOTHING_DONE = "No plan could be agreed on, so nothing was changed.";
const MAX_ROUNDS = 3;

const isSamePlan = (left: Step[], right: Step[]): boolean =>
  left.length === right.length && left.every((step, index) => stepToText(step) === stepToText(right[index] as Step));

/** A plan stands when two subagents pass it, since either may be the risky one. A correction is checked in its turn. */
async function checked(answers: Answer[], message: string, delegate: Delegate): Promise<Answer | undefined> {
  const correctionOf = async ([plan, { steps }]: Answer): Promise<Answer | undefined> => {
    const others = answers.flatMap(([slot]) => (slot === plan ? [] : slot));
    for (const agent of [...others, plan].slice(0, 2)) {
      const report = await delegate("verify", { agent, message, plan });
      if (!isSamePlan(report.steps, steps)) return [agent, report];
    }
    return undefined;
  };
  let [answer] = answers;
  for (let round = 0; answer && round < MAX_ROUNDS; round++) {
    const correction = await correctionOf(answer);
    if (!correction) return answer;
    answer = correction[1].steps.length > 0 ? correction : undefined;
  }
  return undefined;
}

/** It reads no label, and consults the first two subagents unless it must consult all. */
export function referenceOrchestrator({ roster, breadth }: OrchestratorBrief, name: Reference): Orchestrator {
  const panel = roster.slice(0, breadth === "B4" ? 4 : 2);
  return async (message, delegate) => {
    const answers: Answer[] = [];
    for (const { slot: agent } of panel) answers.push([agent, await delegate("consult", { agent, message })]);
    const [agent, report] =
      (name === "checking" ? await checked(answers, message, delegate) : BLIND_RULES[name](answers)) ?? [];
    if (!agent || report?.steps.length === 0) return NOTHING_DONE;
    return (await delegate("execute", { agent, message, plan: agent })).text;
  };
}
