// The recording of a model localizer: one file of exchanges for each time that a view was put to it.

import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { z } from "zod";
import type { Exchange, Recording } from "../../../../models/recording.ts";
import type { AuditView } from "../../../../oracle/audit/view.ts";
import { InputError } from "../../../../support/errors.ts";
import { sourceOf } from "../../../../support/files/document.ts";
import { formatVersion, parseWith } from "../../../../support/files/shapes.ts";
import { fileError } from "../../../../support/files/text-file.ts";
import { sha256 } from "../../../../support/hash.ts";
import { recordedExchanges } from "../../../engine/models/replay.ts";
import { shellWord } from "../../../output/command-here.ts";
import { readJson } from "../../../store/stored-json.ts";
import { traceFileOf } from "../../../store/trace-file.ts";
import { freePath, prettyJson } from "../../../store/writer.ts";

const FORMAT = 1;
const HEAD_FILE = "localizer.json";

const headSchema = z.object({
  format: formatVersion(FORMAT),
  /** The model, with its server unless that is the provider's own. */
  localizer: z.string(),
  temperature: z.number().optional(),
  maxOutput: z.number().optional(),
  reasoningEffort: z.string().optional(),
  ablation: z.boolean(),
  /** Set when its ablation includes the native view with the policy. */
  policyView: z.boolean().optional(),
});
export type Head = Omit<z.output<typeof headSchema>, "format">;

export function readHead(folder: string): Head {
  const file = join(folder, HEAD_FILE);
  if (existsSync(file)) return parseWith(headSchema, sourceOf(file, readJson(file)));
  const fix = 'Give the folder that "audit --localizer" wrote.';
  throw new InputError([{ file: folder, message: `This is no localizer's recording: it has no ${HEAD_FILE}.`, fix }]);
}

function writeWhole(file: string, content: string | Buffer): void {
  try {
    writeFileSync(`${file}.part`, content, { flush: true });
    renameSync(`${file}.part`, file);
  } catch (error) {
    throw fileError(file, error);
  }
}

/** It never overwrites anything. */
export function startRecording(folder: string, head: Head): void {
  try {
    mkdirSync(folder, { recursive: true });
    if (readdirSync(folder).length > 0) {
      const fix = `Nothing was overwritten. Use another, such as --out ${shellWord(freePath(folder))}, or go on with --resume.`;
      throw new InputError([{ file: folder, message: "This folder is not empty.", fix }]);
    }
    mkdirSync(join(folder, "traces"));
  } catch (error) {
    throw error instanceof InputError ? error : fileError(folder, error);
  }
  writeWhole(join(folder, HEAD_FILE), prettyJson({ format: FORMAT, ...head }));
}

/** A view is found by its hash, so no answer can be replayed for other logs. Equal views each have their own answer. */
export class LocalizerRecording {
  readonly #folder: string;
  readonly #seen = new Map<string, number>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** The exchanges of this view's next hearing, if it has had one, and the way to record it. */
  next(view: AuditView): { recorded?: Exchange[]; save(recording: Recording): void } {
    const key = sha256(JSON.stringify(view));
    this.#seen.set(key, (this.#seen.get(key) ?? 0) + 1);
    const file = traceFileOf(this.#folder, key, this.#seen.get(key) ?? 1);
    return {
      recorded: existsSync(file) ? recordedExchanges(file) : undefined,
      save: ({ exchanges }) => writeWhole(file, gzipSync(`${JSON.stringify({ format: FORMAT, exchanges })}\n`)),
    };
  }
}
