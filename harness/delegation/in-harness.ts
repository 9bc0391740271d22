// An installed harness as the orchestrator. Its only tools are the three duties, so it uses no subagents of its own.

import { modelOrchestrator } from "../../agents/delegation/model.ts";
import type { Orchestrator, OrchestratorBrief } from "../../agents/delegation/roles.ts";
import { Operator } from "../../agents/harness/operator.ts";
import type { Installed } from "../../agents/harness/program.ts";
import type { Chat } from "../../models/chat.ts";

/** `ended` fires when the attempt is over, and ends a harness that is still running. */
export function harnessOrchestrator(
  brief: OrchestratorBrief,
  program: Installed,
  chat: Chat,
  ended: AbortSignal,
): Orchestrator {
  const operator = new Operator(program, chat);
  ended.addEventListener("abort", () => void operator.close());
  const orchestrator = modelOrchestrator(brief, (request) => operator.chat(request));
  return (request, delegate) => operator.during(() => orchestrator(request, delegate));
}
