import type { Opening } from "./opening.ts";

/** A table of plain text, which each format escapes for itself. */
export interface TextTable {
  title: string;
  note?: string;
  head: string[];
  rows: (string | number | boolean | null)[][];
  /** The first `labels` columns are set left, and the rest right. */
  labels: number;
}

export interface TextDocument {
  title: string;
  warnings: string[];
  /** Markdown begins with it. The `paragraphs` also go into each LaTeX caption. */
  opening?: Opening;
  paragraphs: string[];
  tables: TextTable[];
}

/** Figures for people, and the lines that `--format csv` writes. */
export interface Tabled {
  document: TextDocument;
  csv: Pick<TextTable, "head" | "rows">;
}
