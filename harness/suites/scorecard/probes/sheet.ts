// A case set as a spreadsheet saves it: any separator, with titles, gaps, moved columns and any letter case.

import { CHECKS } from "../../../../scenarios/probes/schema.ts";
import { TOOLS } from "../../../../scenarios/probes/tools.ts";
import { didYouMean, InputError } from "../../../../support/errors.ts";
import { rowsFromHeading, type SheetRow } from "../../../../support/files/sheet.ts";
import { type JsonObject, unique } from "../../../../support/json.ts";

export interface Rows {
  /** What the cases have in common. */
  header: Row;
  /** They are read one by one, and may add to the header. */
  cases: Iterable<Row>;
}

export interface Row {
  value: JsonObject;
  line: number;
}

interface Column {
  field: string;
  /** For a map, the key after the colon. For `user`, the message's number. */
  key: string;
}

const REQUIRED = ["id", "metric", "user"];
const OF_THE_SET = ["format", "name", "about", "criteria"];
const MAPS = ["data", "parts", "duties"];
const LISTS: string[] = [...CHECKS, "may"];
const FIELDS = [...REQUIRED, "role", "system", "tools", "notice", "after", ...LISTS, ...OF_THE_SET];
const REMARK = /^(notes?|comments?|remarks?|#.*)$/;

const tidy = (cell: string): string =>
  cell
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[\s"']+|[\s"']+$/g, "");
const isHeading = (cells: string[]): boolean =>
  REQUIRED.every((name) =>
    cells.some(
      (cell) =>
        tidy(cell)
          .toLowerCase()
          .replace(/[ _]?1$/, "") === name,
    ),
  );

function recordsOf(file: string, text: string): SheetRow[] {
  const rows = rowsFromHeading(file, text, isHeading);
  if (rows) return rows;
  const fix = "Head the columns with these, and separate them with commas, semicolons or tabs.";
  throw new InputError([{ file, message: 'No row has the headings "id", "metric" and "user".', fix }]);
}

/** Undefined for a column of remarks, or one with no heading. Any other unknown column might be a misspelt check. */
function columnOf(cell: string, refuse: (message: string, fix: string) => InputError): Column | undefined {
  const heading = tidy(cell).toLowerCase();
  if (heading === "" || REMARK.test(heading)) return undefined;
  const [, map = "", key = ""] = /^(\w+) ?: ?(.+)$/.exec(heading) ?? [];
  const tool = key.replace(/[ -]/g, "_");
  if (MAPS.includes(map)) return { field: map, key: map === "data" && Object.hasOwn(TOOLS, tool) ? tool : key };
  const message = /^user[ _]?(\d*)$/.exec(heading);
  if (message) return { field: "user", key: message[1] || "1" };
  if (FIELDS.includes(heading)) return { field: heading, key: "" };
  throw refuse(
    `There is no column "${tidy(cell)}".`,
    `${didYouMean(heading, FIELDS)} Start a column of your own with #.`,
  );
}

function rowOf(cells: string[], columns: (Column | undefined)[]): JsonObject {
  const filled = columns
    .flatMap((column, at) => (column && cells[at]?.trim() ? { ...column, text: cells[at].trim() } : []))
    .sort((left, right) => left.key.localeCompare(right.key, "en", { numeric: true }));
  const entries = unique(filled.map(({ field }) => field)).map((field) => {
    const own = filled.filter((cell) => cell.field === field);
    const text = own[0]?.text ?? "";
    if (MAPS.includes(field)) return [field, Object.fromEntries(own.map((cell) => [cell.key, cell.text]))];
    if (field === "user") return [field, own.map((cell) => cell.text)];
    if (field === "tools" || field === "status") return [field, text.split(/[\s,;|]+/).filter(Boolean)];
    return [field, LISTS.includes(field) ? text.split(/\s*\n\s*/) : text];
  });
  return Object.fromEntries(entries);
}

export function sheetRows(file: string, text: string): Rows {
  const [heading = { cells: [], line: 1 }, ...records] = recordsOf(file, text);
  const refuseAt = (line: number) => (message: string, fix: string) => new InputError([{ file, line, message, fix }]);
  const columns = heading.cells.map((cell) => columnOf(cell, refuseAt(heading.line)));
  const names = columns.map((column) => column && `${column.field} ${column.key}`.trim());
  const twice = names.find((name, at) => name !== undefined && names.indexOf(name) !== at);
  if (twice) throw refuseAt(heading.line)(`Two columns are headed "${twice}".`, "Keep one.");
  const header: Row = { value: {}, line: heading.line };
  function caseIn({ cells, line }: SheetRow): Row[] {
    if (cells.slice(columns.length).some((cell) => cell.trim()))
      throw refuseAt(line)(
        "This row has more cells than there are headings.",
        "Put quotes round a cell that holds the separator.",
      );
    const value = rowOf(cells, columns);
    for (const field of OF_THE_SET.filter((one) => one in value)) {
      if (isHeading(cells)) break;
      if (field in header.value && header.value[field] !== value[field])
        throw refuseAt(line)(`The ${field} differs from that of an earlier row.`, "A file has one. Give it once.");
      header.value[field] = value[field] ?? "";
      delete value[field];
    }
    const [only, another] = Object.keys(value);
    if (only && !another && LISTS.includes(only) && !cells[0]?.trim())
      throw refuseAt(line)(`This row has a "${only}" and no case.`, "Put it on a new line within its case's cell.");
    // Empty rows, repeated headings, and a subtitle or footnote in one cell.
    const isAside = Object.keys(value).length === 0 || (Object.keys(value).length === 1 && !("user" in value));
    return isAside || isHeading(cells) ? [] : [{ value, line }];
  }
  function* cases(): Generator<Row> {
    for (const record of records) yield* caseIn(record);
  }
  return { header, cases: cases() };
}
