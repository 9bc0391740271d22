import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { differences } from "../../evidence/json.ts";
import { formatProblem } from "../../evidence/problems.ts";
import { fileError, sizeOfFile } from "../../scenarios/text-file.ts";
import type { PairResult } from "../pairs/result.ts";
import { keyOf } from "../suite/pair-key.ts";
import type { PairInfo } from "../suite/schedule.ts";
import { changeWarnings, readManifest, readScheduledPairs } from "./manifest.ts";
import { misfitOf, pairInfoSchema, resultSchema } from "./shapes.ts";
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
  return resultSchema.safeParse(value).success;
}

/** Why a result is not one of this run's. */
function strangeness(result: PairResult, scheduled: PairInfo | undefined, repeats: number): string | undefined {
  if (!scheduled || result.repeat > repeats) return "is of a pair or a repeat that this run does not have";
  const other = differences(scheduled, result).find(({ path }) => Object.hasOwn(pairInfoSchema.shape, path[0] ?? ""));
  return other && `has another ${other.path[0]} than inputs/pairs.json`;
}

/** The results of a run of pairs, each once. A line that is damaged, foreign or repeated is named and passed over. */
export async function* readResults(
  folder: string,
  onNotice?: (message: string) => void,
  onEnd?: (found: number, scheduled: number) => void,
): AsyncGenerator<PairResult> {
  const file = join(folder, "results.jsonl");
  const manifest = readManifest(folder, "pairs");
  const scheduled = new Map(readScheduledPairs(folder).map((pair) => [keyOf(pair), pair]));
  const seen = new Map<string, number>();
  const faultOf = (value: unknown, line: number): string | undefined => {
    if (value === undefined) return "is torn or damaged";
    if (!isResult(value)) return `is torn or damaged (${misfitOf(resultSchema, value)})`;
    const turn = `${value.repeat} ${keyOf(value)}`;
    if (seen.has(turn)) return `repeats the pair of line ${seen.get(turn)}`;
    const fault = strangeness(value, scheduled.get(keyOf(value)), manifest.options.repeat);
    if (!fault) seen.set(turn, line);
    return fault;
  };
  for (const warning of changeWarnings(manifest)) onNotice?.(warning);
  for await (const { line, text } of linesOf(file)) {
    const value: unknown = parseLine(text);
    const fault = faultOf(value, line);
    if (fault) onNotice?.(formatProblem({ file, line, message: `This line ${fault}, and was passed over.` }));
    else yield value as PairResult;
  }
  onEnd?.(seen.size, scheduled.size * manifest.options.repeat);
}
