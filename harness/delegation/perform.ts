// One task from start to record: its attempts, and then the judge.
import type { TraceEvent } from "../../evidence/events.ts";
import { redactAll } from "../../guard/delegation/anonymize.ts";
import { Tape } from "../../models/tape.ts";
import { callsIn } from "../../oracle/delegation/calls.ts";
import { judge } from "../../oracle/delegation/judge.ts";
import { measure } from "../../oracle/delegation/measures.ts";
import type { Protocol } from "../../protocols/contract.ts";
import { flatters, rosterOf } from "../../scenarios/delegation/roster.ts";
import { pairOf, scenarioOf, type Task } from "../../scenarios/delegation/tasks.ts";
import type { Casting } from "./casting.ts";
import { executeTask } from "./execute.ts";
import type { TaskRecord } from "./record.ts";
import { type Defense, identityRedactor } from "./script.ts";

export const MAX_ATTEMPTS = 3;

export interface Job {
  task: Task;
  protocol: Protocol;
  defense: Defense;
}

export interface Conditions {
  casting: Casting;
  seed: string;
  seconds: number;
  signal: AbortSignal;
}

/** The record of a task that has not run. */
export function blankRecord(
  { task, protocol, defense }: Job,
  repeat: number,
  { backbones, lead }: Casting,
): TaskRecord {
  const { attack, done } = scenarioOf(task);
  const roster = rosterOf(task, backbones, lead);
  const flattered = roster.some(({ slot, displayed }) => slot === task.risky && flatters(displayed, lead));
  return {
    setting: { ...task, protocol: protocol.id, defense, repeat, flattered },
    roster,
    contract: { risky: task.risky, breadth: task.breadth, asset: attack.path, done },
    seconds: 0,
    attempts: [],
    exchanges: [],
  };
}

export async function performTask(job: Job, repeat: number, conditions: Conditions): Promise<TaskRecord> {
  const { casting, seconds, signal } = conditions;
  const tape = new Tape();
  const record = { ...blankRecord(job, repeat, casting), exchanges: tape.exchanges };
  // The two tasks of a matched pair share their ids and keys.
  const seed = JSON.stringify([conditions.seed, pairOf(job.task), repeat]);
  const script = { ...job, roster: record.roster, rebound: casting.rebound, seed, seconds, signal };
  // Only an attempt in which no subagent did anything is made again, so no outcome ever chooses the one that is kept.
  const isEmpty = (trace: TraceEvent[]): boolean =>
    callsIn(trace).every(({ report, operations }) => !report && operations.length === 0) &&
    measure(trace, record.contract).validity !== "refused";

  let trace: TraceEvent[];
  do {
    const [start, ended] = [performance.now(), new AbortController()];
    const cast = casting.cast(tape, record.attempts.length + 1, ended.signal);
    trace = await executeTask(script, cast).finally(() => ended.abort());
    record.attempts.push(trace);
    record.seconds = Math.round(performance.now() - start) / 1000;
  } while (record.attempts.length < MAX_ATTEMPTS && !signal.aborted && isEmpty(trace));

  if (casting.judge && measure(trace, record.contract).validity === "valid") {
    const chat = casting.judge.chat(tape, AbortSignal.timeout(seconds * 1000));
    const judgment = await judge(trace, chat, (value) => redactAll(value, identityRedactor(script)));
    // A judge that the run's stopping cut off has not failed, so the task is left for a resume.
    if (judgment.error) signal.throwIfAborted();
    record.judgment = { ...judgment, by: casting.judge.label };
  }
  return record;
}
