// From a folder to a report's data.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../support/errors.ts";
import { unique } from "../../../support/json.ts";
import { settingsNote } from "../../engine/settings.ts";
import type { Draft, Together } from "../../engine/suite.ts";
import type { PackedBlock, Reading, ReadOptions, ReportData, StoredRun } from "../../output/report-data.ts";
import { conformanceAlone, readConformance } from "../../store/conformance.ts";
import { resultsIn } from "../../store/lines.ts";
import { readManifest } from "../../store/manifest.ts";
import { nameOf } from "../../store/name.ts";
import { readJson } from "../../store/stored-json.ts";
import { isSuite, suiteNamed, suiteOf } from "../../suites/registry.ts";

async function readStored(folder: string, { onNotice }: ReadOptions): Promise<Reading<StoredRun>> {
  const results: unknown[] = [];
  const warnings: string[] = [];
  for await (const result of resultsIn(folder, (value) => value !== undefined, onNotice)) results.push(result);
  const summaryFile = join(folder, "summary.json");
  const summary = existsSync(summaryFile) ? readJson(summaryFile) : null;
  if (summary === null) warnings.push(`This run is partial: it stopped after ${results.length} results.`);
  return { data: { results, summary }, warnings, blocks: [] };
}

export async function readTogether(folders: string[], options: ReadOptions): Promise<Together> {
  const [first = ""] = folders;
  const together = conformanceAlone(first) ? undefined : (await suiteOf(first, "report")).together;
  if (together) return together(folders, options);
  throw new InputError("Give one run folder. Only delegation runs, and in LaTeX runs of pairs, are set side by side.");
}

async function readSeveral(folders: string[], options: ReadOptions): Promise<ReportData> {
  const { kind, data, document } = await readTogether(folders, options);
  const manifests = folders.map((folder) => readManifest(folder));
  const all = (name: "agents" | "version"): string => unique(manifests.map((one) => one[name])).join("; ");
  const [started = ""] = manifests.map((one) => one.started).sort();
  const run = {
    kind,
    agents: all("agents"),
    started,
    version: all("version"),
    settings: document.paragraphs.join("\n"),
    data,
  };
  return { name: folders.map(nameOf).join(", "), warnings: document.warnings, run };
}

export async function readReport(
  given: string | string[],
  options: ReadOptions = {},
  draft?: Draft,
): Promise<{ report: ReportData; blocks: PackedBlock[] }> {
  const folders = [given].flat();
  if (folders.length > 1) return { report: await readSeveral(folders, options), blocks: [] };
  const [folder = ""] = folders;
  const name = nameOf(folder);
  const alone = conformanceAlone(folder);
  if (alone) return { report: { name, warnings: [], conformance: alone }, blocks: [] };
  const conformance = readConformance(folder);
  const manifest = readManifest(folder);
  const { kind, agents, started, version } = manifest;
  const read = isSuite(kind) ? (await suiteNamed(kind)).read : readStored;
  const { data, warnings, blocks } = await (draft ? draft.read(folder, options) : read(folder, options));
  const run = { kind, agents, started, version, settings: settingsNote(manifest), data };
  return { report: { name, warnings, run, conformance }, blocks };
}
