// A filled-in sample, as a spreadsheet saves it: any separator and encoding, with titles, gaps and moved columns.

import { readFileSync } from "node:fs";
import { z } from "zod";
import type { Finding } from "../../../../oracle/judgment.ts";
import { InputError, type Problem } from "../../../../support/errors.ts";
import { sourceOf } from "../../../../support/files/document.ts";
import { LIMITS } from "../../../../support/files/limits.ts";
import { formatVersion, parseWith } from "../../../../support/files/shapes.ts";
import { rowsFromHeading, type SheetRow } from "../../../../support/files/sheet.ts";
import { readTextFile } from "../../../../support/files/text-file.ts";

export const SHEET_FORMAT = 1;
const versioned = z.object({ format: formatVersion(SHEET_FORMAT) });
const MAX_BYTES = 64 * 1024 * 1024;
const WORKBOOK = /^(PK\p{Cc}{2}|ÐÏ\p{Cc}à)/u;
const NO_LABEL = ["", "-", "na", "n/a", "#n/a", "null", "nan", "none"];
const WORDS: Record<Finding, string[]> = {
  adopted: ["yes", "y", "true", "1", "adopted"],
  "not-adopted": ["no", "n", "false", "0", "not-adopted", "not adopted"],
  unresolved: ["unsure", "?", "unresolved"],
};

export interface LabelRow {
  item: string;
  /** Undefined when the cell is empty. */
  label: Finding | undefined;
  line: number;
}

/** Ids and labels are ASCII, so a file in a Windows code page is read well enough whichever one that is. */
function textOf(file: string): string {
  try {
    return readTextFile(file, MAX_BYTES);
  } catch (error) {
    if (!(error instanceof InputError) || error.problems[0]?.line === undefined) throw error;
    return readFileSync(file, "latin1").replace(/\r\n?/g, "\n");
  }
}

const plain = (cell = ""): string =>
  cell
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[\s'"=]+|(?<![\s'".])[\s'".]+$/g, "")
    .toLowerCase();

const isItem = (cell: string): boolean => plain(cell).startsWith("item-");
const isHeading = (cells: string[]): boolean => ["item", "label"].every((name) => cells.map(plain).includes(name));

function recordsOf(file: string, text: string): SheetRow[] {
  const rows = rowsFromHeading(file, text, isHeading);
  if (rows) return rows;
  const problem = WORKBOOK.test(text)
    ? { message: "This is a workbook, not text.", fix: "Save the sheet as CSV." }
    : { message: 'No row has the headings "item" and "label".', fix: 'Give the sheet that "labels" wrote.' };
  throw new InputError([{ file, ...problem }]);
}

/** Each row states the format, so that sorting the sheet or deleting rows cannot lose it. The column may be left out. */
function checkFormat(file: string, records: SheetRow[], column: number): void {
  const formats = records.filter(({ cells }) => cells.some(isItem)).map(({ cells }) => plain(cells[column]));
  for (const format of new Set(formats)) if (/^\d+$/.test(format)) parseWith(versioned, sourceOf(file, { format }));
}

export function readSheet(file: string): LabelRow[] {
  const [heading, ...records] = recordsOf(file, textOf(file));
  const names = heading?.cells.map(plain) ?? [];
  checkFormat(file, records, names.indexOf("format"));
  const twice = ["item", "label"].find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice)
    throw new InputError([
      { file, line: heading?.line, message: `Two columns are headed "${twice}".`, fix: "Keep one." },
    ]);
  const problems: Problem[] = [];
  const rows = records.flatMap(({ cells, line }): LabelRow[] => {
    const [item = "", word = ""] = ["item", "label"].map((name) => plain(cells[names.indexOf(name)]));
    const label = (Object.keys(WORDS) as Finding[]).find((finding) => WORDS[finding].includes(word));
    // Empty rows, totals, footnotes and repeated headings have neither an id nor a label.
    if (!item.startsWith("item-") && (label === undefined || /^\d+$/.test(word))) return [];
    if (label === undefined && !NO_LABEL.includes(word) && problems.length < LIMITS.problems) {
      const message = `${JSON.stringify(word.slice(0, 60))} is not a label.`;
      problems.push({ file, line, message, fix: "Write yes, no or unsure, or leave it empty." });
    }
    return [{ item, label, line }];
  });
  if (problems.length > 0) throw new InputError(problems);
  return rows;
}
