import { type CompareOptions, type Comparison, compare } from "../../compare/compare.ts";
import { comparisonDocument, differenceRows } from "../../compare/tables.ts";
import { csvOf } from "../../report/formats/csv.ts";
import { latexOf } from "../../report/formats/latex.ts";
import { markdownOf } from "../../report/formats/markdown.ts";
import type { TextTable } from "../../report/formats/table.ts";
import type { TextFormat } from "../../report/report.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { notice, printJson, printLines, table } from "../render/text.ts";

const MAX_ROWS = 40;
const EXITS = { regression: EXIT.failed, undecided: EXIT.undecided, "no regression": EXIT.done };

function tableLines({ title, note, head, rows, labels }: TextTable): string[] {
  const shown = rows.slice(0, MAX_ROWS).map((row) => row.map(String));
  const more =
    rows.length > MAX_ROWS ? [`and ${rows.length - MAX_ROWS} more, which --json and --format markdown list`] : [];
  return ["", title, ...table([head, ...shown], labels), ...more, ...(note ? [note] : [])];
}

function print(comparison: Comparison, format: TextFormat | undefined): void {
  const document = comparisonDocument(comparison);
  const { warnings, paragraphs, tables } = document;
  if (format === undefined) {
    const warned = warnings.map((warning) => `Warning: ${warning}`);
    printLines(process.stdout, [...warned, ...paragraphs, ...tables.flatMap(tableLines)]);
    return;
  }
  for (const warning of warnings) notice(warning);
  if (format === "markdown") process.stdout.write(markdownOf(document));
  if (format === "csv") process.stdout.write(csvOf(differenceRows(comparison)));
  if (format === "latex") process.stdout.write(latexOf(tables[0] as TextTable, [...warnings, ...paragraphs]));
}

export async function compareCommand(
  a: string,
  b: string,
  flags: CompareOptions & { failOnRegression?: boolean; format?: TextFormat; json?: boolean },
): Promise<ExitCode> {
  const { failOnRegression, format, json, ...options } = flags;
  const comparison = await compare(a, b, { ...options, onNotice: notice });
  if (json) printJson(comparison);
  else print(comparison, format);
  if (comparison.joined === 0) notice("The runs have no pair in common.");
  if (!failOnRegression) return comparison.joined > 0 ? EXIT.done : EXIT.undecided;
  notice(`\nVerdict: ${comparison.verdict}.`);
  return EXITS[comparison.verdict];
}
