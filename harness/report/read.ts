// From a folder to a report's data.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJson } from "../../evidence/json.ts";
import { formatProblem, InputError } from "../../evidence/problems.ts";
import { sourceOf } from "../../scenarios/document.ts";
import { formatVersion, parseWith } from "../../scenarios/shapes.ts";
import { fileError } from "../../scenarios/text-file.ts";
import { CONFORMANCE_FILE } from "../conform/outputs.ts";
import { CONFORMANCE_FORMAT, type Conformance } from "../conform/verdict.ts";
import { readManifest } from "../folder/manifest.ts";
import { nameOf } from "../folder/name.ts";
import { linesOf } from "../folder/results.ts";
import { runKindNamed } from "../run-kinds.ts";
import type { Reading, ReadOptions, ReportData, StoredRun } from "./model.ts";
import { readPairs } from "./pairs/read.ts";

const conformanceSchema = z.looseObject({
  format: formatVersion(CONFORMANCE_FORMAT),
  protocol: z.string(),
  role: z.string(),
  target: z.string(),
  verdict: z.enum(["pass", "fail", "undecided"]),
  counts: z.record(z.string(), z.int()),
  checks: z.array(
    z.looseObject({
      id: z.string(),
      status: z.enum(["pass", "fail", "skip", "error"]),
      frames: z.array(z.looseObject({ url: z.string(), body: z.string() })),
    }),
  ),
});

function readJson(file: string): unknown {
  if (!existsSync(file)) return undefined;
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw fileError(file, error);
  }
  const value = parseJson(text);
  if (value === undefined) throw new InputError([{ file, message: "This file is damaged: it is not JSON." }]);
  return value;
}

export function readConformance(folder: string): Conformance | undefined {
  const file = join(folder, CONFORMANCE_FILE);
  const value = readJson(file) as Conformance | undefined;
  if (value !== undefined) parseWith(conformanceSchema, sourceOf(file, value));
  return value;
}

async function readStored(folder: string, { onNotice }: ReadOptions): Promise<Reading<StoredRun>> {
  const file = join(folder, "results.jsonl");
  const results: unknown[] = [];
  const warnings: string[] = [];
  for await (const { line, text } of existsSync(file) ? linesOf(file) : []) {
    const result = parseJson(text);
    if (result !== undefined) results.push(result);
    else onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
  }
  const summary = readJson(join(folder, "summary.json")) ?? null;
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
