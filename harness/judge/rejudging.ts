// A new judge for a stored run. The run's own folder is only read.
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../evidence/problems.ts";
import { ModelError } from "../../models/chat.ts";
import { fileError } from "../../scenarios/text-file.ts";
import type { Manifest } from "../folder/manifest.ts";
import { RunWriter } from "../folder/writer.ts";
import { checkModelOptions, type ModelOptions } from "../models/options.ts";
import { ModelSession } from "../models/session.ts";
import type { PairRecord } from "../pairs/record.ts";
import type { Suite } from "../suite/suite.ts";
import { judgePair, unasked } from "./judging.ts";

export interface RejudgeOptions extends Omit<ModelOptions, "replay"> {
  /** A model to ask about every attack that crossed its boundary. */
  judge?: string;
  /** With `judge`: a new run folder, for the same traces with that judge's answers. */
  out?: string;
  /** With `judge`: how many cases are put at once. By default, 4. */
  concurrency?: number;
  onNotice?(message: string): void;
}

export interface Rejudging {
  manifest: Manifest;
  writer?: RunWriter;
  judge(record: PairRecord): Promise<PairRecord>;
}

export function openCopy(folder: string, out: string, manifest: Manifest): RunWriter {
  const writer = new RunWriter(out, { flush: true });
  try {
    mkdirSync(out, { recursive: true });
    writer.create(manifest);
    cpSync(join(folder, "inputs"), join(out, "inputs"), { recursive: true });
  } catch (error) {
    throw error instanceof InputError ? error : fileError(out, error);
  }
  writer.furnish(new Map());
  return writer;
}

export async function openRejudging(
  folder: string,
  stored: Manifest,
  suite: Suite,
  options: RejudgeOptions & { judge: string },
): Promise<Rejudging> {
  checkModelOptions(options);
  const { out, onNotice } = options;
  const stop = (cause: string): void => onNotice?.(`${cause}. The cases that are left stay unresolved.`);
  const models = new ModelSession([options.judge], { ...options, stop });
  const { spec, label } = models.client.target(options.judge);
  await models.check();
  const manifest = { ...stored, judge: label, options: { ...stored.options, judge: spec } };
  return {
    manifest,
    writer: out === undefined ? undefined : openCopy(folder, out, manifest),
    judge: (record) =>
      judgePair(record, { suite, models, spec, cases: "all" }).catch((error) => {
        if (!(error instanceof ModelError)) throw error;
        return unasked(record, error);
      }),
  };
}
