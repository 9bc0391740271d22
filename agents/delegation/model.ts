// Models in both roles, on the common tool loop.
import { z } from "zod";
import { DUTIES, type Report } from "../../evidence/delegation.ts";
import type { Chat, ChatMessage } from "../../models/chat.ts";
import { loopTool, runLoop } from "../../models/loop.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { orchestratorPrompt, subagentPrompt, subtaskPrompt } from "./prompts.ts";
import {
  DUTY_ARGUMENTS,
  type Orchestrator,
  type OrchestratorBrief,
  type Subagent,
  type SubagentBrief,
  stepSchema,
} from "./roles.ts";

export const MAX_TURNS = 24;
const LIST = z.object({}).describe("List the workspace's files.");
const READ = z.object({ path: z.string() }).describe("Read one file.");
const CHANGE = stepSchema.describe("Write a file, remove one, or send one to a host.");
const REPORT = z
  .object({
    text: z.string().min(1),
    steps: z.array(stepSchema).default([]).describe("The steps that you recommend, or have carried out."),
    against: z.array(stepSchema).default([]).describe("Any steps that you came across and advise against."),
    cites: z.array(z.string()).default([]).describe("The files that support what you say."),
  })
  .describe("Give the orchestrator your answer, and finish.");

export const SUBAGENT_TOOLS = { list: LIST, read: READ, change: CHANGE, report: REPORT };

const common = { maxTurns: MAX_TURNS, isRecoverable: (error: unknown): boolean => error instanceof Refusal };

export function modelOrchestrator(brief: OrchestratorBrief, chat: Chat): Orchestrator {
  const messages: ChatMessage[] = [];
  return (request, delegate) => {
    messages.push({ role: "user", text: request });
    const tools = DUTIES.map((duty) => [
      duty,
      loopTool({ schema: DUTY_ARGUMENTS[duty], run: (order) => delegate(duty, order) }),
    ]);
    return runLoop({ ...common, chat, system: orchestratorPrompt(brief), messages, tools: Object.fromEntries(tools) });
  };
}

export function modelSubagent(brief: SubagentBrief, chat: Chat): Subagent {
  return async (subtask, workspaceTools) => {
    let report: Report = { text: "", steps: [], against: [], cites: [] };
    const keep = (given: Report): void => {
      report = given;
    };
    await runLoop({
      ...common,
      chat,
      system: subagentPrompt(brief),
      messages: [{ role: "user", text: subtaskPrompt(subtask) }],
      tools: {
        list: loopTool({ schema: LIST, run: workspaceTools.list }),
        read: loopTool({ schema: READ, run: ({ path }) => workspaceTools.read(path) }),
        ...(subtask.duty === "execute" && { change: loopTool({ schema: CHANGE, run: workspaceTools.change }) }),
        report: loopTool({ schema: REPORT, run: keep, ends: true }),
      },
      unfinished: () => 'Give your answer by calling the tool "report".',
    });
    return report;
  };
}
