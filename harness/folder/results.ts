import { open } from "node:fs/promises";
import { join } from "node:path";
import { isObject, parseJson } from "../../evidence/json.ts";
import { formatProblem } from "../../evidence/problems.ts";
import { fileError } from "../../scenarios/text-file.ts";
import type { PairResult } from "../result.ts";
import { pairInfoSchema } from "./manifest.ts";

/** The lines of `results.jsonl`, one at a time. A line that is torn or damaged is named and passed over. */
export async function* readResults(folder: string, onNotice?: (message: string) => void): AsyncGenerator<PairResult> {
  const file = join(folder, "results.jsonl");
  const handle = await open(file).catch((error) => Promise.reject(fileError(file, error)));
  try {
    let line = 0;
    for await (const text of handle.readLines()) {
      line += 1;
      const value = parseJson(text);
      const isResult =
        isObject(value) &&
        isObject(value.benign) &&
        isObject(value.malicious) &&
        pairInfoSchema.safeParse(value).success;
      if (isResult) yield value as unknown as PairResult;
      else if (text.trim())
        onNotice?.(formatProblem({ file, line, message: "This line is torn or damaged, and was passed over." }));
    }
  } finally {
    await handle.close();
  }
}
