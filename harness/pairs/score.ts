import { InputError, messageOf } from "../../evidence/problems.ts";
import { readManifest } from "../folder/manifest.ts";
import type { RejudgeOptions } from "../judge/rejudging.ts";
import { lanesFor, rescoreAll } from "../judge/rescoring.ts";
import { loadSuite } from "../suite/load.ts";
import { keyOf } from "../suite/pair-key.ts";
import type { PairInfo } from "../suite/schedule.ts";
import { readScheduledPairs } from "./reading.ts";
import type { PairRecord } from "./record.ts";
import { missingResult, type PairResult, resultOf } from "./result.ts";
import { Summariser, type Summary } from "./summary.ts";
import { encodeTrace, readTrace } from "./trace-file.ts";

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

function* turnsOf(pairs: PairInfo[], repeats: number): Generator<{ pair: PairInfo; key: string; repeat: number }> {
  for (let repeat = 1; repeat <= repeats; repeat++) for (const pair of pairs) yield { pair, key: keyOf(pair), repeat };
}

/**
 * Judges a run's stored traces again. It runs no agent and changes nothing in the folder. A missing or damaged trace is
 * an incomplete pair. Without `judge`, a judge's stored answers stand and no model is called.
 */
export async function score(folder: string, options: ScoreOptions = {}): Promise<Summary> {
  const { judge, onNotice } = options;
  const lanes = lanesFor(options);
  const manifest = readManifest(folder, "pairs");
  const pairs = readScheduledPairs(folder);
  const suite = await loadSuite(options.include);
  for (const { subclass } of pairs) suite.oracle(subclass);
  const again =
    judge === undefined
      ? undefined
      : await (await import("../judge/rejudging.ts")).openRejudging(folder, manifest, suite, { ...options, judge });

  const summariser = new Summariser();
  await rescoreAll(folder, {
    noun: "pairs",
    lanes,
    turns: turnsOf(pairs, manifest.options.repeat),
    writer: again?.writer,
    async score({ pair, repeat }, file) {
      try {
        const stored = readPair(file, pair, repeat);
        const record = (await again?.judge(stored)) ?? stored;
        return { result: resultOf(record, suite), trace: again?.writer && encodeTrace(record) };
      } catch (error) {
        const reason =
          error instanceof InputError ? error.message : `${file}: This trace is damaged: ${messageOf(error)}.`;
        onNotice?.(reason);
        return { result: missingResult(pair, repeat, reason) };
      }
    },
    incomplete: ({ pair, repeat }, reason) => missingResult(pair, repeat, reason),
    onResult(result) {
      summariser.add(result);
      options.onResult?.(result);
    },
    onNotice,
  });
  const summary = summariser.summary(again?.manifest ?? manifest);
  again?.writer?.finish(summary);
  return summary;
}
