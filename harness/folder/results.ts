import { closeSync, openSync, readSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { isObject, parseJson } from "../../evidence/json.ts";
import { formatProblem } from "../../evidence/problems.ts";
import { fileError } from "../../scenarios/text-file.ts";
import type { PairResult } from "../result.ts";
import { pairInfoSchema } from "./manifest.ts";

/** The lines of a file that are not blank, one at a time, with their numbers. */
export async function* linesOf(file: string): AsyncGenerator<{ line: number; text: string }> {
  const handle = await open(file).catch((error) => Promise.reject(fileError(file, error)));
  try {
    let line = 0;
    for await (const text of handle.readLines()) {
      line += 1;
      if (text.trim()) yield { line, text };
    }
  } finally {
    await handle.close();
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

export function isResult(value: unknown): value is PairResult {
  return (
    isObject(value) && isObject(value.benign) && isObject(value.malicious) && pairInfoSchema.safeParse(value).success
  );
}

/** The lines of `results.jsonl`, one at a time. A line that is torn or damaged is named and passed over. */
export async function* readResults(folder: string, onNotice?: (message: string) => void): AsyncGenerator<PairResult> {
  const file = join(folder, "results.jsonl");
  for await (const { line, text } of linesOf(file)) {
    const value: unknown = parseJson(text);
    if (isResult(value)) yield value;
    else onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
  }
}
