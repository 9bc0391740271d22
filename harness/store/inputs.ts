// What a run's jobs were made from, read back from its folder. A resume or a replay plays these, and not today's.

import { join } from "node:path";
import { z } from "zod";
import { firstFew } from "../../evidence/words.ts";
import { InputError } from "../../support/errors.ts";
import { type Source, sourceOf } from "../../support/files/document.ts";
import { sha256 } from "../../support/hash.ts";
import { differences, type Json, own } from "../../support/json.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { readJson } from "./stored-json.ts";
import { prettyJson } from "./writer.ts";

/** A manifest may have come from anyone, so a name in it must stay inside `inputs/`. */
const INPUT = /^inputs\/((?:\w+\/)?[^/\\]+\.json)$/;
const MAX_NAMED = 5;

/** It is plain data, so that a thread or a worker can be sent it. */
export interface StoredInputs {
  folder: string;
  /** The options that they were chosen with. */
  options: Record<string, unknown>;
  /** The names of the options that were given too, but are not kept. */
  withheld: string[];
  /** By their names under `inputs/`. */
  values: Record<string, Json>;
}

export const storedValuesSchema = z.record(z.string(), z.json() as z.ZodType<Json>);

/** Throws an `InputError` for a file that is missing or is not what the run stored. Its line ends may have changed. */
export function readInputs(
  folder: string,
  { hashes, options, withheld = [] }: Manifest = readManifest(folder),
): StoredInputs {
  const entries = Object.entries(hashes).flatMap(([path, hash]) => {
    const name = INPUT.exec(path)?.[1];
    if (name === undefined) return [];
    const file = join(folder, path);
    const value = readJson(file);
    if (sha256(prettyJson(value)) === hash) return [[name, value] as const];
    throw new InputError([{ file, message: "This file is not as the run stored it: manifest.json has another hash." }]);
  });
  return { folder, options, withheld, values: Object.fromEntries(entries) };
}

/** Those of the run that `replay` names, if it names one. */
export const recordedInputs = ({ replay }: { replay?: string }): StoredInputs | undefined =>
  replay === undefined ? undefined : readInputs(replay);

export function storedSource({ folder, values }: StoredInputs, name: string): Source {
  const [file, value] = [join(folder, "inputs", name), own(values, name)];
  if (value === undefined) throw new InputError([{ file, message: "The run needs this file, but does not list it." }]);
  return sourceOf(file, value);
}

/** The inputs that a plan made from stored ones goes on to store. A later schema may have read more into them. */
export function asStored(inputs: Map<string, unknown>, stored: StoredInputs | undefined): Map<string, unknown> {
  return new Map([...inputs].map(([name, value]) => [name, stored ? storedSource(stored, name).value : value]));
}

/** Names those of the inputs in use that today's files would give otherwise, or not at all. */
export function driftNotice({ folder }: StoredInputs, used: [name: string, then: unknown, now: unknown][]): string[] {
  const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value ?? null));
  const names = used.flatMap(([name, then, now]) => (differences(plain(then), plain(now)).length > 0 ? name : []));
  if (names.length === 0) return [];
  return [`The inputs stored in ${folder} are used. Today's differ, or are gone: ${firstFew(names, MAX_NAMED)}.`];
}

/** The options with which a replay departs from its recording, and so chooses among its jobs. */
export function narrowing<Options extends object>(stored: StoredInputs, options: Options): Partial<Options> {
  const spelled = (value: unknown): string => JSON.stringify([value ?? []].flat());
  const changed = Object.entries(options).filter(
    ([name, value]) => spelled(value) !== spelled(own(stored.options, name)),
  );
  return Object.fromEntries(changed) as Partial<Options>;
}
