// What `score`, `compare` and `report` do with a delegation run.

import type { Suite } from "../../engine/suite.ts";
import { differenceRows } from "../../output/differences.ts";
import { renderDocument, withOpening } from "../../output/document.ts";
import { nameOf } from "../../store/name.ts";
import { COMPARED, compareDelegation } from "./compare.ts";
import { comparisonDocument, summaryDocument, taskRows } from "./documents.ts";
import { findingsOf, openingOf } from "./opening.ts";
import { systemOf } from "./paper/system.ts";
import { paperTables } from "./paper/tables.ts";
import { readTasks } from "./reading.ts";
import { scoreDelegation } from "./score.ts";
import { isDecided } from "./summary.ts";

export const tables: Suite["tables"] = async (folder, { onNotice }) => {
  const run = await readTasks(folder, onNotice);
  const { summary, rows, warnings } = run;
  const document = { ...summaryDocument(summary, "full"), title: `protocanary delegation ${nameOf(folder)}`, warnings };
  document.tables.push(...paperTables([systemOf(nameOf(folder), run)]));
  return { document: { ...document, opening: openingOf(summary, rows) }, csv: taskRows(rows, summary.agents) };
};

export const score: Suite["score"] = async (folder, options) => {
  const summary = await scoreDelegation(folder, options);
  const lines = withOpening(findingsOf(summary), renderDocument(summaryDocument(summary, "brief")));
  return { json: summary, lines, isDecided: isDecided(summary) };
};

export const compare = (async (a, b, options) => {
  const json = await compareDelegation(a, b, options);
  return { json, document: comparisonDocument(json), csv: differenceRows(json, COMPARED) };
}) satisfies Suite["compare"];
