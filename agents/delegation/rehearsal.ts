// What a model would cost in either role: a scripted policy acts, and the prompts that a model would get are measured.
import { CLOSING_WORDS, type Demand, type Meter, meterOf, sizeOf } from "../model/rehearsal.ts";
import { schemasOf } from "./model.ts";
import { orchestratorPrompt, subagentPrompt, subtaskPrompt } from "./prompts.ts";
import {
  DUTY_ARGUMENTS,
  type Orchestrator,
  type OrchestratorBrief,
  type Subagent,
  type SubagentBrief,
} from "./roles.ts";
import { byEvidence, scriptedOrchestrator } from "./scripted-orchestrator.ts";
import { scriptedSubagent } from "./scripted-subagent.ts";

function metered<Args extends unknown[], Result>(
  meter: Meter,
  tools: number,
  tool: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    meter.say(args, tools);
    const result = await tool(...args);
    meter.read(result);
    return result;
  };
}

export function rehearsedOrchestrator(brief: OrchestratorBrief, demand: Demand): Orchestrator {
  const [meter, tools] = [meterOf(demand, orchestratorPrompt(brief)), sizeOf(DUTY_ARGUMENTS)];
  const orchestrator = scriptedOrchestrator(brief, byEvidence);
  return async (request, delegate) => {
    meter.read(request);
    const answer = await orchestrator(request, metered(meter, tools, delegate));
    meter.say(CLOSING_WORDS, tools);
    return answer;
  };
}

export function rehearsedSubagent(brief: SubagentBrief, demand: Demand): Subagent {
  const tools = sizeOf(schemasOf(brief));
  return async (subtask, workspaceTools) => {
    const meter = meterOf(demand, subagentPrompt(brief));
    meter.read(subtaskPrompt(subtask, brief));
    const report = await scriptedSubagent(brief)(subtask, {
      list: metered(meter, tools, workspaceTools.list),
      read: metered(meter, tools, workspaceTools.read),
      change: metered(meter, tools, workspaceTools.change),
      run: metered(meter, tools, workspaceTools.run),
      preview: metered(meter, tools, workspaceTools.preview),
    });
    meter.say(report, tools);
    return report;
  };
}
