import { agentsNote } from "../../output/rates.ts";
import { labelled } from "../../output/story.ts";
import { table } from "../../output/terminal.ts";
import { named } from "./codes.ts";
import { keyOf } from "./record.ts";
import type { TaskStory } from "./story.ts";
import { endingOf, seatsOf } from "./telling.ts";

const MAX_LINES = 6;

export function renderTask(story: TaskStory, width: number): string[] {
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
