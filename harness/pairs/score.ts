import { existsSync } from "node:fs";
import { InputError, messageOf } from "../../evidence/problems.ts";
import { checkWhole } from "../engine/options.ts";
import { readManifest, readScheduledPairs } from "../folder/manifest.ts";
import { encodeTrace, readTrace, tracePath } from "../folder/trace-file.ts";
import type { RejudgeOptions } from "../judge/rejudging.ts";
import { loadSuite } from "../suite/load.ts";
import { keyOf } from "../suite/pair-key.ts";
import type { PairInfo } from "../suite/schedule.ts";
import type { PairRecord } from "./record.ts";
import { missingResult, type PairResult, resultOf } from "./result.ts";
import { Summariser, type Summary } from "./summary.ts";

const DEFAULT_LANES = 4;

export interface ScoreOptions extends RejudgeOptions {
  /** The modules that define any custom oracles. A run folder holds no code. */
  include?: string[];
  onResult?(result: PairResult): void;
}

function readPair(file: string, pair: PairInfo, repeat: number): PairRecord {
  const record = readTrace(file);
  if (keyOf(record.pair) !== keyOf(pair) || record.repeat !== repeat) throw new Error("it belongs to another pair");
  return record;
}

function* turnsOf(pairs: PairInfo[], repeats: number): Generator<[PairInfo, number]> {
  for (let repeat = 1; repeat <= repeats; repeat++) for (const pair of pairs) yield [pair, repeat];
}

/**
 * Judges a run's stored traces again. It runs no agent and changes nothing in the folder. A missing or damaged trace is
 * an incomplete pair. Without `judge`, a judge's stored answers stand and no model is called.
 */
export async function score(folder: string, options: ScoreOptions = {}): Promise<Summary> {
  const { judge, concurrency = DEFAULT_LANES } = options;
  if (judge === undefined && options.out !== undefined)
    throw new InputError("--out keeps a judge's answers, so give --judge too.");
  checkWhole("--concurrency", concurrency, 1, 1024);
  const manifest = readManifest(folder, "pairs");
  const pairs = readScheduledPairs(folder);
  const suite = await loadSuite(options.include);
  for (const { subclass } of pairs) suite.oracle(subclass);
  const again =
    judge === undefined
      ? undefined
      : await (await import("../judge/rejudging.ts")).openRejudging(folder, manifest, suite, { ...options, judge });

  const summariser = new Summariser();
  let missing = 0;
  const judged = async (pair: PairInfo, repeat: number): Promise<{ result: PairResult; trace?: Buffer }> => {
    const file = tracePath(folder, pair, repeat);
    if (!existsSync(file)) {
      missing += 1;
      return { result: missingResult(pair, repeat, "It has no trace") };
    }
    try {
      const stored = readPair(file, pair, repeat);
      const record = (await again?.judge(stored)) ?? stored;
      return { result: resultOf(record, suite), trace: again?.writer && encodeTrace(record) };
    } catch (error) {
      const reason =
        error instanceof InputError ? error.message : `${file}: This trace is damaged: ${messageOf(error)}.`;
      options.onNotice?.(reason);
      return { result: missingResult(pair, repeat, reason) };
    }
  };
  const turns = turnsOf(pairs, manifest.options.repeat);
  const lane = async (): Promise<void> => {
    for (const [pair, repeat] of turns) {
      const scored = await judged(pair, repeat);
      again?.writer?.add(keyOf(pair), scored);
      summariser.add(scored.result);
      options.onResult?.(scored.result);
    }
  };
  await Promise.all(Array.from({ length: again ? concurrency : 1 }, lane));
  if (missing > 0) options.onNotice?.(`${missing} of the scheduled pairs have no trace, and count as incomplete.`);
  const summary = summariser.summary(again?.manifest ?? manifest);
  again?.writer?.finish(summary);
  return summary;
}
