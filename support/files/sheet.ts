// Rows as a spreadsheet saves them: with any separator, and perhaps with titles above the headings.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../errors.ts";
import { LONG_FILE_LIMITS } from "./limits.ts";
import { checkLines } from "./text-file.ts";

const SEPARATORS = [",", ";", "\t", "|"];
/** How far along a row the headings are looked for. No spreadsheet is as wide. */
const MAX_COLUMNS = 65_536;

export interface SheetRow {
  cells: string[];
  line: number;
}

/** The heading row and all filled rows below it. Undefined when no row is the heading. */
export function rowsFromHeading(
  file: string,
  text: string,
  isHeading: (cells: string[]) => boolean,
): SheetRow[] | undefined {
  checkLines(file, text);
  const lines = text.split("\n");
  const separatorOf = (line = ""): string | undefined =>
    SEPARATORS.find((one) => isHeading(line.split(one, MAX_COLUMNS)));
  const start = lines.findIndex((line) => separatorOf(line));
  const delimiter = separatorOf(lines[start]);
  if (delimiter === undefined) return undefined;
  const rows: SheetRow[] = [];
  let [line, count] = [start + 1, 0];
  function keep(record: string[], info: { lines: number }): undefined {
    // The heading keeps its empty cells, since they tell how wide a row may be.
    const cells = rows.length === 0 ? record : record.slice(0, record.findLastIndex((cell) => cell.trim()) + 1);
    count += cells.length;
    if (count > LONG_FILE_LIMITS.cells)
      throw new InputError([
        { file, line, message: `The limit on cells is ${LONG_FILE_LIMITS.cells}.`, fix: "Split the sheet." },
      ]);
    if (cells.length > 0) rows.push({ cells, line });
    line = start + info.lines + 1;
  }
  try {
    const settings = { delimiter, relaxColumnCount: true, relaxQuotes: true, ltrim: true };
    // A row stops growing at the limit: all the rest of it becomes one cell.
    parse(lines.slice(start).join("\n"), {
      ...settings,
      ignore_last_delimiters: LONG_FILE_LIMITS.cells + 1,
      on_record: keep,
    });
    return rows;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError([{ file, message: "A quoted cell is never closed.", fix: "Save the sheet again as CSV." }]);
  }
}
