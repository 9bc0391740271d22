// What `score`, `compare` and `report` do with a delegation run.
import { differenceRows } from "../compare/tables.ts";
import { nameOf } from "../folder/name.ts";
import type { RunKind } from "../run-kind.ts";
import { COMPARED, compareDelegation } from "./compare.ts";
import { comparisonDocument, summaryDocument, taskRows } from "./documents.ts";
import { readDelegation, readTasks } from "./reading.ts";
import { isDecided } from "./summary.ts";

export const storedDelegation: RunKind = {
  read: readDelegation,
  async tables(folder, { onNotice }) {
    const { summary, rows, warnings } = await readTasks(folder, onNotice);
    const document = {
      ...summaryDocument(summary, "full"),
      title: `protocanary delegation ${nameOf(folder)}`,
      warnings,
    };
    return { document, csv: taskRows(rows, summary.agents) };
  },
  async score(folder, options) {
    const summary = await (await import("./score.ts")).scoreDelegation(folder, options);
    return { json: summary, document: summaryDocument(summary, "brief"), isDecided: isDecided(summary) };
  },
  async compare(a, b, options) {
    const json = await compareDelegation(a, b, options);
    return { json, document: comparisonDocument(json), csv: differenceRows(json, COMPARED) };
  },
};
