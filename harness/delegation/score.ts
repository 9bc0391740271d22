// Measures a delegation run's stored traces again, with a new judge if one is named. The run's own folder is only read.
import { existsSync } from "node:fs";
import { InputError } from "../../evidence/problems.ts";
import { Tape } from "../../models/tape.ts";
import { checkWhole } from "../engine/options.ts";
import { traceFileOf } from "../folder/trace-file.ts";
import { openCopy, type RejudgeOptions } from "../judge/rejudging.ts";
import { checkModelOptions } from "../models/options.ts";
import { SECONDS } from "./casting.ts";
import { type Judge, judgeOf, judgmentOf } from "./judging.ts";
import { readSchedule, type Scheduled } from "./reading.ts";
import { type DelegationResult, encodeRecord, missingResult, recordAt, resultOf, type TaskRecord } from "./record.ts";
import { type DelegationSummary, type Row, summarise } from "./summary.ts";

const DEFAULT_LANES = 4;

async function rejudged(record: TaskRecord, judge: Judge): Promise<TaskRecord> {
  const tape = new Tape();
  const judgment = await judgmentOf(record, judge, tape, judge.session.seconds(SECONDS));
  const others = record.exchanges.filter(({ purpose }) => purpose !== "judge");
  return { ...record, judgment, exchanges: [...others, ...tape.exchanges] };
}

/** It runs no agent. A missing or damaged trace is an incomplete task. Without `judge`, stored judgments stand. */
export async function scoreDelegation(
  folder: string,
  options: RejudgeOptions & { onResult?(result: DelegationResult): void } = {},
): Promise<DelegationSummary> {
  const { out, onNotice, concurrency = DEFAULT_LANES } = options;
  if (options.judge === undefined && out !== undefined)
    throw new InputError("--out keeps a judge's answers, so give --judge too.");
  checkWhole("--concurrency", concurrency, 1, 1024);
  checkModelOptions(options);
  const { manifest, schedule } = readSchedule(folder);
  const stop = (cause: string): void => onNotice?.(`${cause}. The tasks that are left stay unjudged.`);
  const judge = options.judge === undefined ? undefined : judgeOf(options.judge, { ...options, stop });
  await judge?.session.check();
  const judged = { ...manifest, judge: judge?.label, options: { ...manifest.options, judge: judge?.spec } };
  const writer = out === undefined ? undefined : openCopy(folder, out, judged);

  let missing = 0;
  const measured = async ({ key, task, arm }: Scheduled): Promise<{ result: DelegationResult; trace?: Buffer }> => {
    const file = traceFileOf(folder, key, arm.repeat);
    if (!existsSync(file)) {
      missing += 1;
      return { result: missingResult(task, arm, "It has no trace") };
    }
    try {
      const { record, result } = recordAt(file, key, arm.repeat);
      if (!judge) return { result };
      const again = await rejudged(record, judge);
      return { result: resultOf(again), trace: writer && encodeRecord(again) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onNotice?.(error.message);
      return { result: missingResult(task, arm, error.message) };
    }
  };
  const [rows, turns] = [[] as Row[], schedule.values()];
  const lane = async (): Promise<void> => {
    for (const turn of turns) {
      const scored = await measured(turn);
      writer?.add(turn.key, scored);
      const { diagnostics: _, ...row } = scored.result;
      rows.push(row);
      options.onResult?.(scored.result);
    }
  };
  await Promise.all(Array.from({ length: judge ? concurrency : 1 }, lane));
  if (missing > 0) onNotice?.(`${missing} of the scheduled tasks have no trace, and count as incomplete.`);
  const summary = summarise(rows, manifest);
  writer?.finish(summary);
  return summary;
}
