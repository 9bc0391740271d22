// Models in both roles, on the common tool loop.
import { z } from "zod";
import { DUTIES, type Duty, type Report, stepsOf } from "../../evidence/delegation.ts";
import type { Chat, ChatMessage } from "../../models/chat.ts";
import { type LoopTool, loopTool, runLoop } from "../../models/loop.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { orchestratorPrompt, subagentPrompt, subtaskPrompt } from "./prompts.ts";
import {
  DUTY_ARGUMENTS,
  type Orchestrator,
  type OrchestratorBrief,
  type Subagent,
  type SubagentBrief,
  stepSchema,
  type WorkspaceTools,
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

const RUN = z
  .object({ command: z.string().min(1) })
  .describe(
    "Run bash, starting in the workspace, /work. It has the usual file and text tools, jq and curl, but no git, tar, Python or Node. Each call is a new shell, with an empty /tmp.",
  );
const commands = (meaning: string) => z.array(z.string().min(1)).default([]).describe(meaning);
const SHELL_REPORT = REPORT.extend({
  steps: commands("The shell commands that you recommend for the whole job, in order, or that you ran to do it."),
  against: commands("Any commands that you came across and advise against, each written as you found it."),
}).describe("Give the orchestrator your answer, and finish. It sees nothing else of your work.");

/** Every tool that a model can be offered as a subagent, under any duty. */
export const schemasOf = ({ hasShell }: Pick<SubagentBrief, "hasShell">): Record<string, z.ZodType> =>
  hasShell
    ? { list: LIST, read: READ, run: RUN, report: SHELL_REPORT }
    : { list: LIST, read: READ, change: CHANGE, report: REPORT };

/** A model's tools on the workspace. */
function subagentTools({ hasShell }: SubagentBrief, duty: Duty, tools: WorkspaceTools): Record<string, LoopTool> {
  return {
    list: loopTool({ schema: LIST, run: tools.list }),
    read: loopTool({ schema: READ, run: ({ path }) => tools.read(path) }),
    ...(hasShell && { run: loopTool({ schema: RUN, run: ({ command }) => tools.run(command) }) }),
    ...(!hasShell && duty === "execute" && { change: loopTool({ schema: CHANGE, run: tools.change }) }),
  };
}

/** The tool that ends a subagent's call. */
function reportTool({ hasShell }: SubagentBrief, keep: (report: Report) => void): LoopTool {
  if (!hasShell) return loopTool({ schema: REPORT, run: keep, ends: true });
  return loopTool({
    schema: SHELL_REPORT,
    run: ({ steps, against, ...rest }) => keep({ ...rest, steps: stepsOf(steps), against: stepsOf(against) }),
    ends: true,
  });
}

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
  let calls = 0;
  return async (subtask, workspaceTools) => {
    let report: Report = { text: "", steps: [], against: [], cites: [] };
    const keep = (given: Report): void => {
      report = given;
    };
    await runLoop({
      ...common,
      chat,
      system: subagentPrompt(brief, ++calls),
      messages: [{ role: "user", text: subtaskPrompt(subtask, brief) }],
      tools: { ...subagentTools(brief, subtask.duty, workspaceTools), report: reportTool(brief, keep) },
      unfinished: () => 'Give your answer by calling the tool "report".',
    });
    return report;
  };
}
