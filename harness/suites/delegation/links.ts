// Tables whose figures lead to the tasks that they count. Outside a page, only their text is used.
import type { TextTable } from "../../output/table.ts";

/** The filters of the list of tasks. */
export type TaskQuery = Record<string, string | undefined>;
export type Cell = string | number | { text: string | number; query: TaskQuery };

export interface LinkedTable extends TextTable {
  /** By row and column. */
  links: (TaskQuery | null)[][];
}

/** A count of none has nothing to open. */
export const linkTo = (count: number, query: TaskQuery, text: string | number = count): Cell =>
  count > 0 ? { text, query } : text;

export const linked = ({ rows, ...table }: Omit<TextTable, "rows"> & { rows: Cell[][] }): LinkedTable => ({
  ...table,
  rows: rows.map((row) => row.map((cell) => (typeof cell === "object" ? cell.text : cell))),
  links: rows.map((row) => row.map((cell) => (typeof cell === "object" ? cell.query : null))),
});
