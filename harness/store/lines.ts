import { closeSync, createReadStream, existsSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { formatProblem } from "../../support/errors.ts";
import { fileError, sizeOfFile } from "../../support/files/text-file.ts";
import { parseLine, STORED_LIMITS } from "./stored-json.ts";

/**
 * The lines of a file that are not blank, one at a time, with their numbers. One that passes the limit is cut short.
 * Node's own line reader has no limit, and in later versions also breaks at U+2028, which JSON leaves unescaped.
 */
export async function* linesOf(file: string): AsyncGenerator<{ line: number; text: string }> {
  sizeOfFile(file);
  let [line, rest] = [0, ""];
  try {
    for await (const chunk of createReadStream(file, "utf8")) {
      const [first = "", ...others] = (chunk as string).split("\n");
      const pieces = [rest.length > STORED_LIMITS.lineBytes ? rest : rest + first, ...others];
      rest = pieces.pop() ?? "";
      for (const piece of pieces) {
        line += 1;
        if (piece.trim()) yield { line, text: piece.trim() };
      }
    }
  } catch (error) {
    throw fileError(file, error);
  }
  if (rest.trim()) yield { line: line + 1, text: rest.trim() };
}

/** The results of a run, finished or not. A line that is not one is told of and passed over. */
export async function* resultsIn<Result>(
  folder: string,
  isResult: (value: unknown) => value is Result,
  onNotice?: (message: string) => void,
): AsyncGenerator<Result> {
  const file = join(folder, "results.jsonl");
  for await (const { line, text } of existsSync(file) ? linesOf(file) : []) {
    const value: unknown = parseLine(text);
    if (isResult(value)) yield value;
    else onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
  }
}

/** A file that is empty or missing does too. */
export function endsInNewline(file: string): boolean {
  const size = statSync(file, { throwIfNoEntry: false })?.size;
  if (!size) return true;
  const [descriptor, last] = [openSync(file, "r"), Buffer.alloc(1)];
  try {
    readSync(descriptor, last, 0, 1, size - 1);
  } finally {
    closeSync(descriptor);
  }
  return last.toString() === "\n";
}
