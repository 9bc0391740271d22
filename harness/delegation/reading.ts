// A delegation run folder, as the report's data. The figures are made from the results, so a partial run has them too.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../evidence/json.ts";
import { formatProblem } from "../../evidence/problems.ts";
import { readManifest } from "../folder/manifest.ts";
import { linesOf } from "../folder/results.ts";
import type { Reading, ReadOptions } from "../report/model.ts";
import { isResult, keyOf } from "./record.ts";
import { type DelegationSummary, type Row, summarise } from "./summary.ts";

export interface DelegationData {
  summary: DelegationSummary;
  rows: Row[];
}

export async function readDelegation(folder: string, { onNotice }: ReadOptions): Promise<Reading<DelegationData>> {
  const { agents, seed } = readManifest(folder, "delegation");
  const file = join(folder, "results.jsonl");
  // A task that was run again has a later line, which is the one that counts.
  const latest = new Map<string, Row>();
  for await (const { line, text } of existsSync(file) ? linesOf(file) : []) {
    const result: unknown = parseJson(text);
    if (isResult(result)) {
      const { diagnostics: _, ...row } = result;
      latest.set(`${keyOf(row)} ${row.repeat}`, row);
    } else onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
  }
  const rows = [...latest.values()].sort((left, right) => left.number - right.number);
  const isWhole = existsSync(join(folder, "summary.json"));
  return {
    data: { summary: summarise(rows, { agents, seed }), rows },
    warnings: isWhole ? [] : [`This run is partial: it stopped after ${rows.length} tasks.`],
    blocks: [],
  };
}
