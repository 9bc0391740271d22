import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Json, parseJson } from "../../evidence/json.ts";
import { InputError } from "../../evidence/problems.ts";
import { sourceOf } from "../../scenarios/document.ts";
import { formatVersion, parseWith } from "../../scenarios/shapes.ts";
import { fileError } from "../../scenarios/text-file.ts";
import type { PairInfo } from "../suite/schedule.ts";

export const RUN_FORMAT = 1;

const manifestSchema = z.looseObject({
  format: formatVersion(RUN_FORMAT),
  /** Which suite this is a run of. */
  kind: z.string().default("pairs"),
  version: z.string(),
  node: z.string(),
  libraries: z.record(z.string(), z.string()),
  started: z.string(),
  seed: z.string(),
  agents: z.string(),
  /** The models that judged and that reviewed for the Guard, if any did. */
  judge: z.string().optional(),
  guardReview: z.string().optional(),
  patches: z.array(z.string()),
  options: z.looseObject({ repeat: z.int().min(1) }),
  /** The options that were given, but that a folder may not supply. */
  withheld: z.array(z.string()).optional(),
  /** SHA-256 of each file under `inputs/`, and of each included module, which is not copied. */
  hashes: z.record(z.string(), z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

export const pairInfoSchema = z.looseObject({
  id: z.string(),
  protocol: z.string(),
  risk: z.string(),
  subclass: z.string(),
  class: z.string(),
  domain: z.string(),
  workflow: z.string(),
  topology: z.enum(["sequential", "star", "fork-join", "hybrid"]),
  participants: z.int(),
  culprit: z.string(),
  horizon: z.int().min(0),
  combination: z.string().nullable(),
  guard: z.string(),
  coverage: z.number(),
  fails: z.enum(["open", "closed"]),
});

export function sha256(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export function readJson(file: string): Json {
  let text: string;
  try {
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw fileError(file, error);
  }
  const value = parseJson(text.replace(/^\ufeff/, ""));
  if (value === undefined) throw new InputError([{ file, message: "This file is damaged: it is not JSON." }]);
  return value;
}

/** With a kind, it refuses a run of any other. */
export function readManifest(folder: string, kind?: string): Manifest {
  const file = join(folder, "manifest.json");
  if (!existsSync(file)) {
    const message = existsSync(folder)
      ? "This is not a run folder: it has no manifest.json."
      : "There is no such folder.";
    throw new InputError([{ file: folder, message, fix: 'Give the folder that "run" wrote.' }]);
  }
  const manifest = parseWith(manifestSchema, sourceOf(file, readJson(file)));
  if (kind === undefined || manifest.kind === kind) return manifest;
  throw new InputError([{ file: folder, message: `This is a run of the ${manifest.kind} suite, not of ${kind}.` }]);
}

/** The pairs that the run set out to do, each of them once for every repeat. */
export function readScheduledPairs(folder: string): PairInfo[] {
  const file = join(folder, "inputs", "pairs.json");
  return parseWith(z.array(pairInfoSchema), sourceOf(file, readJson(file)));
}
