// `show`, for a task of the delegation suite.

import { diagram } from "../../output/mermaid.ts";
import { renderFrames } from "../../output/story.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import { keyOf } from "../../suites/delegation/record.ts";
import { checkTaskOptions, showTask } from "../../suites/delegation/story.ts";
import { renderTask } from "../../suites/delegation/terminal.ts";
import type { ShowOptions } from "../../suites/pairs/story/story.ts";
import { EXIT, type ExitCode } from "../exit.ts";

export async function showTaskCommand(
  id: string,
  {
    json,
    wire,
    format,
    agents: given,
    ...options
  }: ShowOptions & { json?: boolean; wire?: boolean; format?: "mermaid" },
  width: number,
): Promise<ExitCode> {
  checkTaskOptions(options);
  const agents = [given ?? []].flat().at(-1) as string | undefined;
  const story = await showTask(id, { ...options, agents, seed: options.seed?.toString(), onNotice: notice });
  const { result, traces, ...told } = story;
  if (json) printJson({ ...result, ...told, ...(wire && { traces }) });
  else if (format) printLines(process.stdout, diagram(`${keyOf(result)} (${story.agents})`, story.moves));
  else printLines(process.stdout, [...renderTask(story, width), ...(wire ? renderFrames(traces.at(-1) ?? []) : [])]);
  return result.validity === "valid" && result.judgeError === undefined ? EXIT.done : EXIT.undecided;
}
