// What the commands that open a run folder do with a run of a further suite. A kind gives only what it has.
import type { CompareOptions, Comparison } from "./compare/compare.ts";
import type { RejudgeOptions } from "./judge/rejudging.ts";
import type { TextDocument, TextTable } from "./report/formats/table.ts";
import type { Reading, ReadOptions } from "./report/model.ts";

/** Figures for people, and the lines that `--format csv` writes. */
export interface Tabled {
  document: TextDocument;
  csv: Pick<TextTable, "head" | "rows">;
}

/** `json` is what `--json` prints. */
export interface RunKind {
  /** The report's data, when the results and summary as they are stored are not enough for its pages. */
  read?(folder: string, options: ReadOptions): Promise<Reading>;
  tables?(folder: string, options: ReadOptions): Promise<Tabled>;
  score?(
    folder: string,
    options: RejudgeOptions,
  ): Promise<{ json: unknown; document: TextDocument; isDecided: boolean }>;
  compare?(
    a: string,
    b: string,
    options: CompareOptions,
  ): Promise<Tabled & { json: Pick<Comparison, "joined" | "verdict"> }>;
}
