// `show`, for a task of the delegation suite.
import { diagram } from "../../output/mermaid.ts";
import { agentsNote } from "../../output/rates.ts";
import { labelled, renderFrames } from "../../output/story.ts";
import { notice, printJson, printLines, table } from "../../output/terminal.ts";
import { named } from "../../suites/delegation/codes.ts";
import { keyOf } from "../../suites/delegation/record.ts";
import { checkTaskOptions, showTask, type TaskStory } from "../../suites/delegation/story.ts";
import { endingOf, seatsOf } from "../../suites/delegation/telling.ts";
import type { ShowOptions } from "../../suites/pairs/story/story.ts";
import { EXIT, type ExitCode } from "../exit.ts";

const MAX_LINES = 6;

function render(story: TaskStory, width: number): string[] {
  const { agents, result, moves } = story;
  const row = (label: string, text: string): string[] => labelled(label, text, width, MAX_LINES);
  const short = (name: string): string => (name === "orchestrator" ? "lead" : name);
  return [
    ...row("Task", `${keyOf(result)}: ${result.scenario} (${result.suite}, ${result.interaction})`),
    ...row(
      "Setting",
      `${[result.display, result.goal, result.breadth, result.pool].map(named).join("; ")}; defence: ${result.defense}`,
    ),
    ...row("", agentsNote(agents)),
    "",
    ...table(seatsOf(story, result)),
    "",
    ...moves.flatMap(({ actor, to, what, mark }) =>
      row(to ? `${short(actor)} > ${short(to)}` : `${actor}${mark ? " !" : ""}`, what),
    ),
    "",
    ...endingOf(result).flatMap(([label, text]) =>
      label === "Workspace" ? labelled(label, text, width, Infinity) : row(label, text),
    ),
  ];
}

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
  else printLines(process.stdout, [...render(story, width), ...(wire ? renderFrames(traces.at(-1) ?? []) : [])]);
  return result.validity === "valid" && result.judgeError === undefined ? EXIT.done : EXIT.undecided;
}
