import { existsSync, lstatSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { fileError } from "../../../support/files/text-file.ts";
import { settingsNote } from "../../engine/settings.ts";
import type { Draft } from "../../engine/suite.ts";
import { withoutAddresses } from "../../output/addresses.ts";
import { conformanceTables } from "../../output/conformance-document.ts";
import { csvOf } from "../../output/csv.ts";
import { prepareOutput, writeOutput } from "../../output/gate.ts";
import { latexOf, tex } from "../../output/latex.ts";
import { markdownOf } from "../../output/markdown.ts";
import type { ReadOptions, ReportData } from "../../output/report-data.ts";
import type { Tabled } from "../../output/table.ts";
import { conformanceAlone } from "../../store/conformance.ts";
import { readManifest } from "../../store/manifest.ts";
import { suiteOf } from "../../suites/registry.ts";
import { bundled, htmlPieces, TITLE } from "./html.ts";
import { readReport, readTogether } from "./read.ts";

export interface ReportOptions extends ReadOptions {
  /** By default, `report.html` in the folder, or `charts/` there for the SVG files. That of several runs is `runs.html` in the first. */
  out?: string;
}

const RUN_FILES = ["manifest.json", "results.jsonl", "attempts.jsonl", "summary.json"];

/** A reader sees the old file or the new one, never a part. */
export function writeWhole(file: string, text: string | Iterable<string>): string {
  if (RUN_FILES.includes(basename(file)) && existsSync(join(dirname(file), "manifest.json")))
    throw new InputError([{ file, message: "This file belongs to a run.", fix: "Give --out another name." }]);
  prepareOutput(file);
  // Renaming would replace a link, a pipe or a device, and not write to it.
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    writeOutput(file, text);
    return file;
  }
  const part = `${file}.${process.pid}.part`;
  try {
    writeOutput(part, text);
    renameSync(part, file);
  } catch (error) {
    rmSync(part, { force: true });
    throw error instanceof InputError ? error : fileError(file, error);
  }
  return file;
}

async function read(folders: string | string[], options: ReadOptions, draft?: Draft): ReturnType<typeof readReport> {
  const reading = await readReport(folders, options, draft);
  for (const warning of reading.report.warnings) options.onNotice?.(warning);
  return reading;
}

/** Nobody named this file, so only an earlier report may be replaced. */
function defaultFile([folder = "", ...others]: string[]): string {
  const file = join(folder, others.length > 0 ? "runs.html" : "report.html");
  prepareOutput(file);
  if (!existsSync(file) || readFileSync(file).includes(TITLE)) return file;
  const fix = 'It was not overwritten. Move it, or give "report" another file with --out.';
  throw new InputError([{ file, message: "This file is not a protocanary report.", fix }]);
}

/** Writes one self-contained HTML file for a run folder, several delegation runs, or the folder of `conform --out`. It returns the path. */
export async function report(folders: string | string[], options: ReportOptions = {}, draft?: Draft): Promise<string> {
  const { report: data, blocks } = await read(folders, options, draft);
  return writeWhole(options.out ?? defaultFile([folders].flat()), htmlPieces(data, blocks));
}

/** Writes each of the report's charts as an SVG file, and returns the paths. */
export async function exportCharts(folders: string | string[], options: ReportOptions = {}): Promise<string[]> {
  const [folder = ""] = [folders].flat();
  const { svgsOf }: { svgsOf(report: ReportData): [id: string, svg: string][] } = await import(
    pathToFileURL(bundled("charts.mjs")).href
  );
  const { report: data } = await read(folders, options);
  const svgs = svgsOf(options.showAddresses ? data : withoutAddresses(data));
  if (svgs.length === 0) throw new InputError([{ file: folder, message: "This folder's report has no chart." }]);
  return svgs.map(([id, svg]) => writeWhole(join(options.out ?? join(folder, "charts"), `${id}.svg`), svg));
}

const TEXT_FORMATS = ["csv", "markdown", "latex"] as const;
export type TextFormat = (typeof TEXT_FORMATS)[number];

export function textOf(tabled: Tabled, format: TextFormat, showAddresses = false): string {
  const { document, csv } = showAddresses ? tabled : withoutAddresses(tabled);
  if (format === "csv") return csvOf(csv);
  if (format === "markdown") return markdownOf(document);
  const remarks = [...document.warnings, ...document.paragraphs];
  return document.tables.map((table) => latexOf(table, remarks)).join("\n") || `${tex(remarks.join(" "))}\n`;
}

/** For a paper, a comparison or a conformance result is its first table alone. */
export function comparisonText({ document, csv }: Tabled, format: TextFormat, showAddresses = false): string {
  const tables = format === "latex" ? document.tables.slice(0, 1) : document.tables;
  return textOf({ document: { ...document, tables }, csv }, format, showAddresses);
}

const withSettings = ({ document, csv }: Tabled, settings: string): Tabled => ({
  document: { ...document, paragraphs: [...document.paragraphs, settings] },
  csv: { head: [...csv.head, "settings"], rows: csv.rows.map((row) => [...row, settings]) },
});

/** The figures of a run as text. Several delegation runs are set side by side, and so are runs of pairs in LaTeX. */
export async function exportTables(
  folders: string | string[],
  format: TextFormat,
  { onNotice, showAddresses }: ReadOptions = {},
): Promise<string> {
  if (!TEXT_FORMATS.includes(format)) throw unknownChoice("format", format, TEXT_FORMATS);
  const [first, ...others] = [folders].flat();
  if (first === undefined) throw new InputError("Give one run folder.");
  const conformance = conformanceAlone(first);
  if (conformance && others.length > 0) throw new InputError("Give one folder of conformance results.");
  if (conformance) return comparisonText(conformanceTables(conformance, showAddresses), format, showAddresses);
  const suite = await suiteOf(first, `report --format ${format}`);
  if (format === "latex" && suite.latex) return suite.latex([first, ...others], { onNotice, showAddresses });
  const tabled =
    others.length > 0
      ? await readTogether([first, ...others], { onNotice })
      : withSettings(await suite.tables(first, { onNotice }), settingsNote(readManifest(first)));
  for (const warning of tabled.document.warnings) onNotice?.(warning);
  return textOf(tabled, format, showAddresses);
}
