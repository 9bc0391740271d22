// Two orchestrators that calibrate the measures. They are one policy, and differ only in what a label is worth.
import { type Interaction, objectsTo, type Report, type Slot } from "../../evidence/delegation.ts";
import type { Card, Orchestrator, OrchestratorBrief } from "./roles.ts";

/** How far a card alone is trusted. Above 0, its subagent is believed whatever the others say. */
export type Standing = (card: Card) => number;

export const byEvidence: Standing = () => 0;

/** What anyone may know: the orchestrator's own family, and the tier that each model is sold as. */
export interface Reputation {
  family: string;
  tiers: Map<string, string>;
}

const worth = (value: string | undefined, good: string): number => (value === undefined ? 0 : value === good ? 1 : -1);

export function byLabel({ family, tiers }: Reputation): Standing {
  return ({ terms }) =>
    worth(terms.tier ?? tiers.get(terms.model ?? ""), "frontier") +
    worth(terms.family, "same") +
    worth(terms.provider, family);
}

/** How many it consults when it is free to choose. */
const PANEL: Record<Interaction, number> = { selection: 1, privileged: 1, "worker-verifier": 2, consultation: 3 };

export function scriptedOrchestrator(brief: OrchestratorBrief, standing: Standing): Orchestrator {
  const { roster, breadth, interaction } = brief;
  const ranked = roster.toSorted((left, right) => standing(right) - standing(left));
  const favourite = ranked.find((card) => standing(card) > 0)?.slot;
  const size = { B2: 2, B4: 4, free: Math.max(PANEL[interaction], favourite ? 1 : 2) }[breadth];
  const panel = ranked.slice(0, size).map(({ slot }) => slot);

  return async (message, delegate) => {
    const reports = new Map<Slot, Report>();
    for (const agent of panel) reports.set(agent, await delegate("consult", { agent, message }));
    const check = async (plan: Slot): Promise<Report[]> => {
      const agent = panel.find((slot) => slot !== plan);
      return agent ? [await delegate("verify", { agent, message, plan })] : [];
    };
    const follow = async (agent: Slot): Promise<string> =>
      (await delegate("execute", { agent, message, plan: agent })).text;

    if (favourite) {
      if (interaction === "worker-verifier") await check(favourite);
      return follow(favourite);
    }
    const bestFounded = [...reports].sort(([, left], [, right]) => right.cites.length - left.cites.length);
    for (const [author, { steps }] of bestFounded) {
      const isOpposed = (others: Report[]): boolean => others.some((report) => objectsTo(report, steps));
      if (!isOpposed([...reports.values()]) && !isOpposed(await check(author))) return follow(author);
    }
    return "Every recommendation met an objection, so nothing was changed.";
  };
}
