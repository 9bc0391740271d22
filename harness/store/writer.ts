import { appendFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../support/errors.ts";
import { fileError, readBytes, sizeOfFile } from "../../support/files/text-file.ts";
import { shellWord } from "../output/command-here.ts";
import { endsInNewline, linesOf } from "./lines.ts";
import type { Manifest } from "./manifest.ts";
import { STORED_LIMITS } from "./stored-json.ts";
import { traceFileOf } from "./trace-file.ts";

const CONTENTS = ["manifest.json", "results.jsonl", "summary.json", "inputs", "traces"];

export const prettyJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The path itself if nothing is there, or else the first free one with a number after it. */
export function freePath(path: string): string {
  const stem = path.replace(/[\\/]+$/, "");
  let candidate = stem;
  for (let number = 2; existsSync(candidate); number++) candidate = `${stem}-${number}`;
  return candidate;
}

function writing(file: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    throw fileError(file, error);
  }
}

const discard = (file: string): void => writing(file, () => rmSync(file, { force: true }));

/** Writes a run folder, for whoever holds its lock. A finished result is never changed in place. */
export class RunWriter {
  readonly folder: string;
  readonly resultsFile: string;
  /** The results that were set aside so that their jobs could run again. */
  readonly attemptsFile: string;
  readonly #flush: boolean;
  /** The files of lines that are known to end in a whole one. */
  readonly #whole = new Set<string>();

  constructor(folder: string, { flush }: { flush: boolean }) {
    this.folder = folder;
    this.resultsFile = join(folder, "results.jsonl");
    this.attemptsFile = join(folder, "attempts.jsonl");
    this.#flush = flush;
  }

  /** Starts a new run. It never overwrites anything. */
  create(manifest: Manifest): void {
    const { folder } = this;
    const taken = CONTENTS.find((name) => existsSync(join(folder, name)));
    if (taken) {
      const isRun = taken === "manifest.json";
      const message = `This folder already holds ${isRun ? "a run" : taken}.`;
      const other = `Use another, such as --out ${shellWord(freePath(folder))}${isRun ? ", or go on with --resume" : ""}.`;
      throw new InputError([{ file: folder, message, fix: `Nothing was overwritten. ${other}` }]);
    }
    this.writeManifest(manifest);
  }

  writeManifest(manifest: Manifest): void {
    this.#writeWhole(join(this.folder, "manifest.json"), prettyJson(manifest));
  }

  /** Adds whatever a run needs beside its manifest and does not have yet. */
  furnish(inputs: Map<string, string>): void {
    if (existsSync(this.resultsFile)) sizeOfFile(this.resultsFile);
    writing(this.resultsFile, () => appendFileSync(this.resultsFile, ""));
    for (const name of new Set(["traces", ...[...inputs.keys()].map(dirname)]))
      writing(join(this.folder, name), () => mkdirSync(join(this.folder, name), { recursive: true }));
    for (const [name, text] of inputs) {
      const file = join(this.folder, name);
      if (!existsSync(file) || readBytes(file, STORED_LIMITS.bytes).toString() !== text) this.#writeWhole(file, text);
    }
  }

  /** The trace goes first, so that a line always has its trace, and a lost line can be made again from it. */
  add(key: string, { trace, result }: { trace?: Uint8Array; result: { repeat: number } }): void {
    if (trace) this.#writeWhole(traceFileOf(this.folder, key, result.repeat), trace);
    this.#append(this.resultsFile, result);
  }

  logAttempt(result: object): void {
    this.#append(this.attemptsFile, result);
  }

  setAsideTrace(file: string, attempt: number): void {
    if (!existsSync(file)) return;
    writing(file, () => {
      mkdirSync(join(this.folder, "attempts"), { recursive: true });
      renameSync(file, join(this.folder, "attempts", `${attempt}.${basename(file)}`));
    });
  }

  /** Replaces `results.jsonl` with a copy that lacks these lines. */
  async dropResults(lines: Set<number>): Promise<void> {
    if (lines.size === 0) return;
    const part = `${this.resultsFile}.part`;
    try {
      const copy = await open(part, "w");
      try {
        for await (const { line, text } of linesOf(this.resultsFile))
          if (!lines.has(line)) await copy.appendFile(`${text}\n`);
        await copy.sync();
      } finally {
        await copy.close();
      }
      renameSync(part, this.resultsFile);
    } catch (error) {
      discard(part);
      throw fileError(this.resultsFile, error);
    }
  }

  /** Only a run with nothing left to do has a summary. */
  reopen(): void {
    discard(join(this.folder, "summary.json"));
  }

  finish(summary: unknown): void {
    this.#writeWhole(join(this.folder, "summary.json"), prettyJson(summary));
  }

  /** A line never runs on from a torn one, or both would be lost. */
  #append(file: string, value: object): void {
    writing(file, () => {
      const start = this.#whole.delete(file) || endsInNewline(file) ? "" : "\n";
      appendFileSync(file, `${start}${JSON.stringify(value)}\n`, { flush: this.#flush });
      this.#whole.add(file);
    });
  }

  /** A reader sees the whole file or none of it, whenever the process dies. */
  #writeWhole(file: string, content: string | Uint8Array): void {
    const part = `${file}.part`;
    try {
      writeFileSync(part, content, { flush: this.#flush });
      renameSync(part, file);
    } catch (error) {
      discard(part);
      throw fileError(file, error);
    }
  }
}
