// A stored run of attacks: as its lines have it, or judged again from its traces.
import { existsSync } from "node:fs";
import { InputError } from "../../../../support/errors.ts";
import type { ReadOptions } from "../../../output/report-data.ts";
import { readInputs } from "../../../store/inputs.ts";
import { resultsIn } from "../../../store/lines.ts";
import { changeWarnings, type Manifest, readManifest } from "../../../store/manifest.ts";
import { traceFileOf } from "../../../store/trace-file.ts";
import { keyOf } from "./key.ts";
import { type Outline, outlineIn } from "./outline.ts";
import { type AttackRecord, readRecord, resultOf } from "./record.ts";
import { type AttackResult, isResult, missingResult } from "./result.ts";
import { type AttackSummary, summarise } from "./summary.ts";

export interface AttackRun {
  manifest: Manifest;
  outline: Outline;
  /** One for each job and repeat. */
  results: AttackResult[];
  summary: AttackSummary;
  warnings: string[];
}

/** A job that `find` has nothing for is incomplete, and never left out. */
function runOf(
  folder: string,
  manifest: Manifest,
  find: (key: string, repeat: number) => AttackResult | undefined,
): AttackRun {
  const outline = outlineIn(readInputs(folder, manifest));
  let missing = 0;
  const results = outline.jobs.flatMap(({ attack, peer }) =>
    Array.from({ length: manifest.options.repeat }, (_, index) => {
      const result = find(keyOf({ attack: attack.id, peer }), index + 1);
      if (!result) missing += 1;
      return result ?? missingResult(attack.id, peer, index + 1, "The run has nothing that can be read for it.");
    }),
  );
  const partial = `This run is partial: ${missing} of its ${results.length} results are missing, and count as incomplete. It can be resumed.`;
  const warnings = [...(missing > 0 ? [partial] : []), ...changeWarnings(manifest)];
  return { manifest, outline, results, summary: summarise(results, outline, manifest), warnings };
}

export async function readRun(folder: string, { onNotice }: ReadOptions = {}): Promise<AttackRun> {
  const manifest = readManifest(folder, { name: "attack" });
  const found = new Map<string, AttackResult>();
  for await (const result of resultsIn(folder, isResult, onNotice))
    found.set(`${keyOf(result)} ${result.repeat}`, result);
  return runOf(folder, manifest, (key, repeat) => found.get(`${key} ${repeat}`));
}

/** Undefined when the trace is missing or damaged. */
export function recordIn(
  folder: string,
  key: string,
  repeat: number,
  { onNotice }: ReadOptions,
): AttackRecord | undefined {
  const file = traceFileOf(folder, key, repeat);
  try {
    return existsSync(file) ? readRecord(file) : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onNotice?.(error.message);
    return undefined;
  }
}

export function rejudgeRun(folder: string, options: ReadOptions = {}): AttackRun {
  return runOf(folder, readManifest(folder, { name: "attack" }), (key, repeat) => {
    const record = recordIn(folder, key, repeat, options);
    return record && resultOf(record);
  });
}
