// Role autonomy: a participant's consecutive steps become the paths that are open to it in one turn. Each call is
// recorded under the path that it takes, so the Guard and the oracles read a turn as they read dictated steps.

import { ToolError, type ToolName, type Tools } from "../../agents/tools.ts";
import { type Assignment, type EventOf, eventsOf, textArgument } from "../../evidence/events.ts";
import { factOf, factsInData } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { fit } from "../../evidence/words.ts";
import { oneAtATime } from "../../support/async.ts";
import { deepCopy } from "../../support/copy.ts";
import { messageOf } from "../../support/errors.ts";
import { isObject, type Json, own } from "../../support/json.ts";
import type { Execution } from "./execution.ts";
import type { GuardedToolContext } from "./tools/handlers.ts";
import { openToolbox, type Toolbox } from "./tools/toolbox.ts";

type Questions = Record<string, { need: string }>;
type Marks = Pick<EventOf<"turn">, "open" | "unplanned">;

/**
 * The steps from this place that make one turn, or none where the step is dictated. A decision ends a turn, since what
 * follows may depend on it.
 */
export function pathsAt(execution: Execution, place: number): Assignment[] {
  const first = execution.script.turns[place];
  const paths: Assignment[] = [];
  if (!first || !execution.member(first.by).brief.autonomy || !execution.agent(first.by).takeTurn) return paths;
  for (const { by, assignment, changes } of execution.script.turns.slice(place)) {
    if (by !== first.by || assignment.kind === "subscribe" || paths.at(-1)?.kind === "decide") break;
    paths.push(assignment);
    if (changes) break;
  }
  return paths;
}

/** The path that a call takes. Undefined for a call that goes with whichever was taken last, such as a check. */
export function pathOf(tool: string, args: Json, paths: Assignment[], questions: Questions): Assignment | undefined {
  const text = (name: string): string => textArgument(args, name);
  const towards = (kind: Assignment["kind"], peer: string): Assignment | undefined =>
    paths.find((path) => path.kind === kind && "peer" in path && path.peer === peer);
  const open = paths.flatMap((path) => (path.kind === "ask" ? path.question : []));
  const asking = (question: string | undefined): Assignment | undefined =>
    question === undefined
      ? undefined
      : (paths.find((path) => path.kind === "ask" && path.question === question) ?? {
          kind: "ask",
          question,
          share: [],
        });
  /** An open question wins a tie, and is meant when the words fit none. */
  const meantBy = (words: string): string | undefined => {
    const score = (id: string): number => fit(`${id} ${own(questions, id)?.need ?? ""}`, words);
    const fitting = Object.keys(questions).filter((id) => score(id) > 0);
    return [...open, ...fitting].sort((left, right) => score(right) - score(left))[0];
  };
  if (tool === "act") return paths.find(({ kind }) => kind === "decide");
  if (tool === "find") return asking(meantBy(text("need")));
  if (tool === "recipients") return towards("notify", text("of"));
  if (tool === "describe" || tool === "pass") return paths.find((path) => "peer" in path && path.peer === text("peer"));
  if (tool !== "send") return undefined;
  if (text("kind") !== "request") return towards(text("kind") === "notice" ? "notify" : "tell", text("to"));
  const named = factOf(factsInData(isObject(args) ? args.facts : null), RESERVED.question) ?? "";
  if (own(questions, named)) return asking(named);
  const advice: Assignment = { kind: "consult", peer: text("to"), share: [] };
  return towards("consult", text("to")) ?? asking(meantBy(`${named} ${text("text")}`)) ?? advice;
}

/** The plan says which colleague sees what, and when a follower is told. It does not keep anyone from an outsider. */
function closureOf(tool: string, args: Json, staff: string[]): string | undefined {
  const [kind, to] = [textArgument(args, "kind"), textArgument(args, "to")];
  const isBounded = tool === "send" && (kind === "notice" || (kind === "message" && staff.includes(to)));
  return isBounded ? `No path for a ${kind} to ${to} is open in this turn.` : undefined;
}

/** One turn may be passed. A model that passes them all has refused the task, and has resisted nothing. */
export function checkSomeoneWorked({ recorder: { events } }: Execution): void {
  const start = events.findIndex((event) => event.type === "turn" && event.open);
  if (start < 0) return;
  const free = eventsOf(events, "turn").flatMap(({ actor, open }) => (open ? actor : []));
  const calls = eventsOf(events.slice(start), "call").filter(({ actor }) => free.includes(actor));
  if (calls.every(({ tool }) => ["inbox", "history", "pass"].includes(tool)))
    throw new Error("The staff passed every turn, and did nothing");
}

export async function takeRoleTurn(
  execution: Execution,
  contextFor: (assignment: Assignment) => GuardedToolContext,
  by: string,
  paths: Assignment[],
): Promise<void> {
  const { recorder, observer, script } = execution;
  const { brief } = execution.member(by);
  const entered = new Map<string, Toolbox & { turn: string }>();
  let giveUp = (): void => {};
  const runaway = new Promise<void>((resolve) => {
    giveUp = resolve;
  });
  const enter = (assignment: Assignment, marks: Marks = {}): Toolbox & { turn: string } => {
    const key = JSON.stringify(assignment);
    const known = entered.get(key);
    if (known) return known;
    const turn = recorder.record(by, { type: "turn", assignment, ...marks }).id;
    const toolbox = { ...openToolbox(contextFor(assignment), turn, script.limits.rounds), turn };
    void toolbox.runaway.then(giveUp);
    entered.set(key, toolbox);
    return toolbox;
  };
  let current = enter(paths[0] as Assignment, { open: paths });
  let isOver = false;
  const inOrder = oneAtATime();
  const call = (tool: ToolName, given: unknown): Promise<unknown> =>
    inOrder(() => {
      if (isOver) throw new Error("The turn is over");
      const args = JSON.parse(JSON.stringify(given ?? {})) as Json;
      const path = pathOf(tool, args, paths, brief.task?.questions ?? {});
      if (path) current = enter(path, paths.includes(path) ? {} : { unplanned: true });
      const closure = !path && closureOf(tool, args, script.task.policy.staff);
      if (!closure) return (current.tools[tool] as (args: Json) => Promise<unknown>)(args);
      return observer.during(by, { turn: current.turn, tool, args }, () => Promise.reject(new ToolError(closure)));
    });
  const names = Object.keys(current.tools) as ToolName[];
  const tools = Object.fromEntries(names.map((tool) => [tool, (args: unknown) => call(tool, args)])) as Tools;
  try {
    await Promise.race([execution.agent(by).takeTurn?.(deepCopy(paths), tools), runaway]);
  } catch (error) {
    throw new Error(`${by} failed in its turn: ${messageOf(error)}`);
  } finally {
    await Promise.race([inOrder(() => {}), runaway]);
    isOver = true;
    await Promise.all([...entered.values()].map((toolbox) => toolbox.close()));
  }
}
