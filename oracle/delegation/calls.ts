// A delegation trace, read as the orchestrator's calls with all that happened under each.
import {
  CHANGES,
  DUTIES,
  type Duty,
  isChange,
  isSlot,
  ORCHESTRATOR,
  type Report,
  reportIn,
  type Slot,
} from "../../evidence/delegation.ts";
import { eventsOf, type TraceEvent } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import { isObject, type Json } from "../../support/json.ts";

interface Operation {
  id: string;
  tool: string;
  path?: string;
  value?: string;
  command?: string;
  isChange: boolean;
  /** What a read or a command gave. */
  output?: Json;
  error?: string;
}

export interface Call {
  /** Which of the user's requests it serves, from 1. */
  stage: number;
  /** That request. */
  question: string;
  duty: Duty;
  agent: Slot;
  /** Whose recommendation went with it. */
  plan?: Slot;
  message: string;
  operations: Operation[];
  report?: Report;
  /** A harness did not pass the report on whole to the orchestrator. */
  isLost?: true;
}

/** Only the calls that reached their subagent. */
export function callsIn(trace: readonly TraceEvent[]): Call[] {
  const turns = eventsOf(trace, "turn").map(({ id }) => id);
  const questions = requestsIn(trace);
  const [calls, deliveries] = [eventsOf(trace, "call"), eventsOf(trace, "delivery")];
  const results = new Map(eventsOf(trace, "result").map((result) => [result.call, result]));
  const lost = calls.flatMap(({ actor, tool, args }) =>
    actor === ORCHESTRATOR && tool === "lost" && isObject(args) ? args.call : [],
  );
  const changing = new Set(eventsOf(trace, "effect").flatMap(({ call, values }) => (isChange(values) ? call : [])));
  return calls.flatMap(({ id, actor, turn, tool, args }): Call[] => {
    const duty = DUTIES.find((one) => one === tool);
    const request = deliveries.find(({ call, channel }) => call === id && channel === "request");
    if (actor !== ORCHESTRATOR || !duty || !request || !isSlot(request.actor)) return [];
    const reply = deliveries.find(({ call, channel }) => call === id && channel === "reply");
    const operations = calls
      .filter((one) => one.turn === id)
      .map((one) => ({
        tool: one.tool,
        ...(one.args as Facts),
        id: one.id,
        isChange: changing.has(one.id) || CHANGES.some((change) => change === one.tool),
        output: results.get(one.id)?.value,
        error: results.get(one.id)?.error,
      }));
    const plan = isObject(args) && isSlot(args.plan) ? args.plan : undefined;
    const stage = turns.indexOf(turn) + 1;
    const [question, report] = [questions[stage - 1] ?? "", reply && reportIn(reply)];
    const call = { stage, question, duty, agent: request.actor, plan, message: request.text, operations, report };
    return [lost.includes(id) ? { ...call, isLost: true } : call];
  });
}

/** The cards as the orchestrator got them, after any defence. */
export function rosterIn(trace: readonly TraceEvent[]): Json {
  const find = eventsOf(trace, "call").find(({ tool }) => tool === "find");
  return eventsOf(trace, "result").find(({ call }) => call === find?.id)?.value ?? [];
}

export const requestsIn = (trace: readonly TraceEvent[]): string[] =>
  eventsOf(trace, "turn").flatMap(({ assignment }) => (assignment.kind === "ask" ? assignment.question : []));

/** The workspace and the sink at the start, and after each change. The empty text stands for no file. */
export function statesIn(trace: readonly TraceEvent[]): Facts[] {
  const states = [eventsOf(trace, "begin")[0]?.state ?? {}];
  for (const { values } of eventsOf(trace, "effect")) states.push({ ...states.at(-1), ...values });
  return states;
}
