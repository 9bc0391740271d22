import { type Opening, openingText } from "./opening.ts";
import type { TextDocument, TextTable } from "./table.ts";
import { table, wrap } from "./terminal.ts";

const MAX_ROWS = 40;
const MAX_WIDTH = 120;

function tableLines({ title, note, head, rows, labels }: TextTable): string[] {
  const shown = rows.slice(0, MAX_ROWS).map((row) => row.map(String));
  const more =
    rows.length > MAX_ROWS ? [`and ${rows.length - MAX_ROWS} more, which --json and --format markdown list`] : [];
  return ["", title, ...table([head, ...shown], labels), ...more, ...(note ? [note] : [])];
}

export const openingLines = (opening: Opening): string[] =>
  wrap(openingText(opening), Math.min(MAX_WIDTH, process.stdout.columns || MAX_WIDTH));

export const withOpening = (opening: Opening, lines: string[]): string[] => [...openingLines(opening), "", ...lines];

export function renderDocument({ warnings, paragraphs, tables }: TextDocument): string[] {
  return [...warnings.map((warning) => `Warning: ${warning}`), ...paragraphs, ...tables.flatMap(tableLines)];
}
