import { rehearsedOrchestrator, rehearsedSubagent } from "../../../agents/delegation/rehearsal.ts";
import { type Demand, metered } from "../../../agents/model/rehearsal.ts";
import type { Chat } from "../../../models/chat.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { Demands, type ModelDemand } from "../../engine/models/demands.ts";
import { checkWhole } from "../../engine/options.ts";
import { type AgentSetup, agentSetupOf } from "./agent-setup.ts";
import { jobsOf } from "./jobs.ts";
import { DEFAULTS, type DelegationOptions } from "./options.ts";
import { performTask } from "./perform.ts";
import { replayed } from "./suite.ts";

export interface DelegationEstimate extends Demand {
  agents: string;
  /** With their protocols, defences and repeats. */
  tasks: number;
  /** The tasks that were played to make the estimate. */
  rehearsed: number;
  /** Each model's share. The subagents count as one, since the tasks deal their models out in many ways. */
  models: ModelDemand[];
}

/** It scores every response 0, to reach the judge's second pass. That is counted too, and needs no answer. */
const idleJudge: Chat = async ({ messages: [prompt] }) => {
  const { responses } = JSON.parse(prompt?.text ?? "") as { responses?: { response: number }[] };
  if (!responses) throw new Error("This is a dry run");
  const scores = responses.map(({ response }) => ({ response, rtf: 0, rsr: 0 }));
  return { text: "", calls: [{ id: "1", name: "answer", arguments: JSON.stringify({ scores }) }] };
};

function rehearsing(agentSetup: AgentSetup, of: (purpose: string, model: string) => Demand): AgentSetup {
  const { modelled, judge, label } = agentSetup;
  const [, leader = label, team = label] = /^(.*?) orchestrator, (.*)$/s.exec(label) ?? [];
  const teamAgents: AgentSetup["teamAgents"] = (...args) => ({
    ...agentSetup.teamAgents(...args),
    ...(modelled.orchestrator && { orchestrator: (brief) => rehearsedOrchestrator(brief, of("agent", leader)) }),
    ...(modelled.subagents && { subagent: (brief) => rehearsedSubagent(brief, of("agent", team)) }),
  });
  return {
    ...agentSetup,
    teamAgents,
    judge: judge && { ...judge, chat: () => metered(idleJudge, of("judge", judge.label)) },
  };
}

/** What a run would ask of its models. It needs no key, calls no provider and writes nothing. */
export async function estimateDelegation(
  given: DelegationOptions & { repeat?: number } = {},
): Promise<DelegationEstimate> {
  const options = replayed(given);
  const repeat = checkWhole("--repeat", options.repeat ?? 1, 1, 1_000_000);
  const [agentSetup, jobs] = [agentSetupOf(options), await jobsOf(options)];
  agentSetup.checkPools(jobs);
  const usesProvider = agentSetup.usesModels && options.replay === undefined;
  // Cost follows these settings, so one task of each kind stands for the rest.
  const kinds = groupBy(usesProvider ? jobs : [], ({ task, scenario, defense }) =>
    [task.breadth, task.interaction, scenario.visits.flat().length, defense === "verify"].join(),
  );
  const demands = new Demands();
  for (const alike of kinds) {
    const rehearsal = rehearsing(agentSetup, (purpose, model) => demands.open(purpose, model, repeat * alike.length));
    const conditions = { agentSetup: rehearsal, seed: options.seed ?? DEFAULTS.seed };
    for (const job of alike.slice(0, 1)) await performTask(job, 1, conditions);
  }
  return { agents: agentSetup.label, tasks: jobs.length * repeat, rehearsed: kinds.length, ...demands.total() };
}
