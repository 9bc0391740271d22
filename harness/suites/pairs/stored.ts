// What the commands that open a run folder do with a run of pairs.

import { RATE_NAMES } from "../../../oracle/metrics.ts";
import type { Suite } from "../../engine/suite.ts";
import { withoutAddresses } from "../../output/addresses.ts";
import { differenceRows } from "../../output/differences.ts";
import { withOpening } from "../../output/document.ts";
import type { ReadOptions } from "../../output/report-data.ts";
import { nameOf } from "../../store/name.ts";
import { compare as compareRuns } from "./compare/compare.ts";
import { comparisonDocument } from "./compare/tables.ts";
import { paperTables } from "./report/paper.ts";
import { type RunRows, readRows } from "./report/read-rows.ts";
import { pairsTable, summaryTables } from "./report/tables.ts";
import { isDecided } from "./results/summary.ts";
import { score as scoreRun } from "./score.ts";
import { summaryOpening } from "./terminal/opening.ts";
import { renderSummary } from "./terminal/summary.ts";

export const score: Suite["score"] = async (folder, options) => {
  const summary = await scoreRun(folder, options);
  const isJudged = options.judge === undefined || summary.judge?.unresolved === 0;
  const lines = withOpening(summaryOpening(summary), renderSummary(summary));
  return { json: summary, lines, isDecided: isDecided(summary) && isJudged };
};

export const compare = (async (a, b, options) => {
  const json = await compareRuns(a, b, options);
  return { json, document: comparisonDocument(json), csv: differenceRows(json, RATE_NAMES) };
}) satisfies Suite["compare"];

export const tables: Suite["tables"] = async (folder, { onNotice }) => {
  const run = await readRows(folder, onNotice);
  const document = { title: `protocanary run ${nameOf(folder)}`, ...summaryTables(run) };
  return { document, csv: pairsTable(run.rows, run.manifest.agents) };
};

export async function latex(folders: string[], { onNotice, showAddresses }: ReadOptions): Promise<string> {
  const runs: RunRows[] = [];
  for (const folder of folders) runs.push(await readRows(folder, onNotice));
  for (const { warnings } of runs) for (const warning of warnings) onNotice?.(warning);
  const labels = runs.map(({ manifest, warnings }) => ({ manifest, warnings }));
  const shown = showAddresses ? labels : withoutAddresses(labels);
  return paperTables(runs.map((run, at) => ({ ...run, ...shown[at] })));
}
