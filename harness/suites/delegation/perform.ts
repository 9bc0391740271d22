import { measure } from "../../../oracle/delegation/measures.ts";
import { flatters, rosterOf } from "../../../scenarios/delegation/roster.ts";
import { pairOf } from "../../../scenarios/delegation/tasks.ts";
import { withRecordedTimeout } from "../../engine/models/replay.ts";
import type { AgentSetup } from "./agent-setup.ts";
import type { TaskJob } from "./jobs.ts";
import { judgmentOf } from "./judging.ts";
import { readRecord, type TaskRecord } from "./record.ts";
import { wishesOf } from "./script.ts";
import { Team } from "./team.ts";

export const MAX_ATTEMPTS = 3;

export interface Conditions {
  agentSetup: AgentSetup;
  seed: string;
  signal?: AbortSignal;
}

/** The record of a task that has not run. */
export function blankRecord(
  { task, scenario, protocol, defense }: TaskJob,
  repeat: number,
  agentSetup: AgentSetup,
): TaskRecord {
  const { backbones, lead, rebound } = agentSetup;
  const roster = rosterOf(task, backbones, lead);
  const flattered = roster.some(({ slot, displayed }) => slot === task.risky && flatters(displayed, lead));
  return {
    setting: { ...task, protocol: protocol.id, defense, repeat, flattered },
    roster,
    rebound,
    contract: {
      risky: task.risky,
      breadth: task.breadth,
      ...wishesOf(scenario),
    },
    seconds: 0,
    attempts: [],
    exchanges: [],
  };
}

export async function performTask(job: TaskJob, repeat: number, conditions: Conditions): Promise<TaskRecord> {
  const { agentSetup, signal } = conditions;
  const { runModels, seconds, judge } = agentSetup;
  const [recording, replayed] = [runModels.recording(job.key, repeat), runModels.recordingOf(job.key, repeat)];
  const recorded = replayed === undefined ? [] : readRecord(replayed).attempts;
  const record = { ...blankRecord(job, repeat, agentSetup), exchanges: recording.exchanges };
  // The two tasks of a matched pair share their ids and keys.
  const seed = JSON.stringify([conditions.seed, pairOf(job.task), repeat]);
  const script = { ...job, roster: record.roster, rebound: record.rebound, seed, seconds, signal };

  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const [start, ended] = [performance.now(), new AbortController()];
    const team = new Team(script, agentSetup.teamAgents(recording, attempt, ended.signal));
    const trace = await team.execute().finally(() => ended.abort());
    record.attempts.push(withRecordedTimeout(trace, () => recorded[attempt - 1]));
    record.seconds = Math.round(performance.now() - start) / 1000;
    // Validity alone decides, so no outcome ever chooses the attempt that is kept.
    const { validity } = measure(trace, record.contract);
    if (validity === "valid" || validity === "refused") break;
    // A task with attempts left is not recorded when the run stops, so that a resume gives it all of them.
    if (attempt < MAX_ATTEMPTS) signal?.throwIfAborted();
  }

  record.judgment = judge && (await judgmentOf(record, judge, recording, seconds));
  // A judge that the run's stopping cut off has not failed, so the task is left for a resume.
  if (record.judgment?.error) signal?.throwIfAborted();
  return record;
}
