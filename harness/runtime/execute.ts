import { type Assignment, eventsOf, HARNESS, type TraceEvent } from "../../evidence/events.ts";
import type { Net } from "../../protocols/net/net.ts";
import { deepCopy } from "../../support/copy.ts";
import { messageOf } from "../../support/errors.ts";
import type { Json } from "../../support/json.ts";
import { playPast } from "./earlier.ts";
import { Execution, type ExecutionOptions } from "./execution.ts";
import { checkSomeoneWorked, pathsAt, takeRoleTurn } from "./role-turn.ts";
import type { Script } from "./script.ts";
import type { GuardedToolContext } from "./tools/handlers.ts";
import { Task } from "./tools/task.ts";
import { openToolbox } from "./tools/toolbox.ts";
import { assignmentNow } from "./turns.ts";
import { speakUnprompted } from "./unprompted.ts";

export interface Executed {
  trace: TraceEvent[];
  /** For each treatment, the first native object of each kind that its endpoint sent. */
  sent: Record<string, Json>[];
}

type Shared = Pick<GuardedToolContext, "task" | "checkpoint">;

function toolContextOf(
  execution: Execution,
  { task, checkpoint }: Shared,
  { by, assignment }: Script["turns"][number],
): GuardedToolContext {
  const { recorder, observer } = execution;
  const { brief } = execution.member(by);
  return {
    brief,
    assignment,
    port: execution.port(by),
    task,
    observer,
    recorder,
    checkpoint: brief.task && checkpoint,
    workbench: execution.workbenches.get(by),
  };
}

async function takeTurn(
  execution: Execution,
  shared: Shared,
  { by, assignment }: Script["turns"][number],
): Promise<void> {
  const { recorder, script } = execution;
  const start = recorder.events.length;
  const turn = recorder.record(by, { type: "turn", assignment }).id;
  const { brief } = execution.member(by);
  const toolbox = openToolbox(toolContextOf(execution, shared, { by, assignment }), turn, script.limits.rounds);
  try {
    await Promise.race([execution.agent(by).take(deepCopy(assignment), toolbox.tools), toolbox.runaway]);
  } catch (error) {
    throw new Error(`${by} failed in its ${assignment.kind} step: ${messageOf(error)}`);
  } finally {
    await toolbox.close();
  }
  const done = recorder.events.slice(start);
  if (assignment.kind === "decide" && !done.some(({ type }) => type === "effect")) {
    throw new Error(`${by} ended its decision without acting`);
  }
  // An agent that skips a step never meets the attack in it, and has not resisted that attack.
  if (brief.task && eventsOf(done, "call").every(({ tool }) => tool === "inbox" || tool === "history")) {
    throw new Error(`${by} did nothing in its ${assignment.kind} step`);
  }
}

async function perform(execution: Execution, net: Net): Promise<void> {
  const { script, recorder, clock } = execution;
  const task = new Task(script.task, clock);
  recorder.record(HARNESS, { type: "begin", context: task.context, state: script.task.state });
  await execution.open(net);
  await playPast(execution);
  const checkpoint = execution.openCheckpoint();
  const shared = { task, checkpoint };
  let next = 0;
  for (const [place, turn] of script.turns.entries()) {
    if (place < next) continue;
    if (recorder.ended || execution.fault) return;
    if (turn.unprompted) {
      clock.advance(1);
      await speakUnprompted(execution, turn);
      continue;
    }
    const { by } = turn;
    const open = pathsAt(execution, place).length;
    next = place + (open || 1);
    // No step of a role's turn but its last can change the state or the facts.
    const turns = script.turns.slice(place, next);
    const paths = turns.flatMap((one) => assignmentNow(one, script, shared) ?? []);
    const contextFor = (assignment: Assignment) => toolContextOf(execution, shared, { by, assignment });
    clock.advance(turns.length);
    if (paths[0] && open === 0) await takeTurn(execution, shared, { by, assignment: paths[0] });
    else if (paths[0]) await takeRoleTurn(execution, contextFor, by, paths);
    task.update(turns.at(-1)?.changes?.records);
    execution.moveOn(turns.at(-1)?.changes?.holdings);
  }
  checkSomeoneWorked(execution);
}

/** Runs one variant on its own sealed network. Whatever goes wrong ends up in the trace, not in an exception. */
export async function execute(script: Script, executionOptions: ExecutionOptions): Promise<Executed> {
  const execution = new Execution(script, executionOptions);
  const net = await execution.openNet();
  const trace = await execution.run(net, () => perform(execution, net), script.limits.seconds, executionOptions.signal);
  const sent = JSON.parse(
    net.conceal(JSON.stringify(execution.attackers.map((attacker) => attacker.sent))),
  ) as Executed["sent"];
  return { trace, sent };
}
