// From a folder to a report's data.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../evidence/json.ts";
import { formatProblem } from "../../evidence/problems.ts";
import { readConformance } from "../conform/stored.ts";
import { linesOf } from "../folder/lines.ts";
import { readManifest } from "../folder/manifest.ts";
import { nameOf } from "../folder/name.ts";
import { readJson } from "../folder/stored-json.ts";
import { runKindNamed } from "../kinds.ts";
import type { Reading, ReadOptions, ReportData, StoredRun } from "./model.ts";
import { readPairs } from "./pairs/read.ts";

async function readStored(folder: string, { onNotice }: ReadOptions): Promise<Reading<StoredRun>> {
  const file = join(folder, "results.jsonl");
  const results: unknown[] = [];
  const warnings: string[] = [];
  for await (const { line, text } of existsSync(file) ? linesOf(file) : []) {
    const result = parseJson(text);
    if (result !== undefined) results.push(result);
    else onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
  }
  const summaryFile = join(folder, "summary.json");
  const summary = existsSync(summaryFile) ? readJson(summaryFile) : null;
  if (summary === null) warnings.push(`This run is partial: it stopped after ${results.length} results.`);
  return { data: { results, summary }, warnings, blocks: [] };
}

export async function readReport(
  folder: string,
  options: ReadOptions = {},
): Promise<{ report: ReportData; blocks: Uint8Array[] }> {
  const name = nameOf(folder);
  const conformance = readConformance(folder);
  if (conformance && !existsSync(join(folder, "manifest.json")))
    return { report: { name, warnings: [], conformance }, blocks: [] };
  const { kind, agents, seed, started, version, patches } = readManifest(folder);
  const read = kind === "pairs" ? readPairs : ((await runKindNamed(kind)).read ?? readStored);
  const { data, warnings, blocks } = await read(folder, options);
  const run = { kind, agents, seed, started, version, patches, data };
  return { report: { name, warnings, run, conformance }, blocks };
}
