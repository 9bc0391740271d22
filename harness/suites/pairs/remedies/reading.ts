import { InputError } from "../../../../support/errors.ts";
import type { ReadOptions } from "../../../output/report-data.ts";
import { readInputs } from "../../../store/inputs.ts";
import { resultsIn } from "../../../store/lines.ts";
import { changeWarnings, readManifest } from "../../../store/manifest.ts";
import { loadCatalog } from "../catalog/load.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import { storedPairs } from "../catalog/stored.ts";
import { titlesIn } from "../report/titles.ts";
import { missingResult } from "../results/result.ts";
import { readTrace, tracePath } from "../results/trace-file.ts";
import type { TitledRemedies } from "./document.ts";
import { isTrial, outlineIn, REMEDIES, type Trial, trialOf } from "./outline.ts";
import { type RemediesSummary, summarise } from "./summary.ts";

interface StoredRemedies {
  summary: RemediesSummary;
  warnings: string[];
}

/** A pair that `find` has nothing for is incomplete, and never left out. */
function runOf(folder: string, find: (pair: PairInfo) => Trial | undefined): StoredRemedies {
  const manifest = readManifest(folder, REMEDIES);
  const stored = readInputs(folder, manifest);
  const trials = storedPairs(stored).map((pair) => find(pair) ?? missingResult(pair, 1, "It has no result"));
  const summary = summarise(trials, outlineIn(stored), manifest.agents);
  const partial = `${summary.incomplete} of this run's ${summary.pairs} pairs are incomplete or missing. --retry-incomplete runs them again.`;
  return { summary, warnings: [...(summary.incomplete > 0 ? [partial] : []), ...changeWarnings(manifest)] };
}

export function withTitles(folder: string, summary: RemediesSummary): TitledRemedies {
  const titleOf = titlesIn(folder);
  return {
    ...summary,
    titles: Object.fromEntries(summary.carriers.map(({ carrier }) => [carrier, titleOf("risks", carrier)])),
  };
}

export async function readRemedies(folder: string, { onNotice }: ReadOptions): Promise<StoredRemedies> {
  const found = new Map<string, Trial>();
  for await (const trial of resultsIn(folder, isTrial, onNotice)) found.set(keyOf(trial), trial);
  return runOf(folder, (pair) => found.get(keyOf(pair)));
}

export async function rejudgeRemedies(folder: string, { include, onNotice }: ReadOptions): Promise<StoredRemedies> {
  const catalog = await loadCatalog(include);
  return runOf(folder, (pair) => {
    catalog.oracle(pair.subclass);
    try {
      return trialOf(readTrace(tracePath(folder, pair, 1)), catalog);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onNotice?.(error.message);
      return undefined;
    }
  });
}
