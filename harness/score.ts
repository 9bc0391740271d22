import { existsSync } from "node:fs";
import { InputError, messageOf } from "../evidence/problems.ts";
import { readManifest, readScheduledPairs } from "./folder/manifest.ts";
import { readTrace, tracePath } from "./folder/trace-file.ts";
import { missingResult, type PairResult, resultOf } from "./result.ts";
import type { PairInfo } from "./suite/schedule.ts";
import { loadSuite, type Suite } from "./suite/suite.ts";
import { keyOf, Summariser, type Summary } from "./summary.ts";

export interface ScoreOptions {
  /** The modules that define any custom oracles. A run folder holds no code. */
  include?: string[];
  onResult?(result: PairResult): void;
  onNotice?(message: string): void;
}

function rejudge(file: string, pair: PairInfo, repeat: number, suite: Suite): PairResult {
  const record = readTrace(file);
  if (keyOf(record.pair) !== keyOf(pair) || record.repeat !== repeat) throw new Error("it belongs to another pair");
  return resultOf(record, suite);
}

/** Judges a run's stored traces again. It runs no agent and writes nothing. A missing or damaged trace is an incomplete pair. */
export async function score(folder: string, options: ScoreOptions = {}): Promise<Summary> {
  const manifest = readManifest(folder);
  const pairs = readScheduledPairs(folder);
  const suite = await loadSuite(options.include);
  for (const { subclass } of pairs) suite.oracle(subclass);

  const summariser = new Summariser();
  let missing = 0;
  const judged = (pair: PairInfo, repeat: number): PairResult => {
    const file = tracePath(folder, pair, repeat);
    if (!existsSync(file)) {
      missing += 1;
      return missingResult(pair, repeat, "It has no trace");
    }
    try {
      return rejudge(file, pair, repeat, suite);
    } catch (error) {
      const reason =
        error instanceof InputError ? error.message : `${file}: This trace is damaged: ${messageOf(error)}.`;
      options.onNotice?.(reason);
      return missingResult(pair, repeat, reason);
    }
  };
  for (let repeat = 1; repeat <= manifest.options.repeat; repeat++) {
    for (const pair of pairs) {
      const result = judged(pair, repeat);
      summariser.add(result);
      options.onResult?.(result);
    }
  }
  if (missing > 0) options.onNotice?.(`${missing} of the scheduled pairs have no trace, and count as incomplete.`);
  return summariser.summary(manifest);
}
