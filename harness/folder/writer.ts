import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../evidence/problems.ts";
import { fileError } from "../../scenarios/text-file.ts";
import { libraryVersions, VERSION } from "../package.ts";
import type { PairRecord } from "../pair.ts";
import type { PairResult } from "../result.ts";
import { MODULE_FILE } from "../suite/files.ts";
import type { Job } from "../suite/schedule.ts";
import type { Suite } from "../suite/suite.ts";
import type { Summary } from "../summary.ts";
import { type Manifest, RUN_FORMAT, sha256 } from "./manifest.ts";
import { encodeTrace, tracePath } from "./trace-file.ts";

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

/** A reader sees the whole file or none of it, whenever the process dies. */
function writeWhole(file: string, content: string | Buffer): void {
  writing(file, () => {
    writeFileSync(`${file}.part`, content);
    renameSync(`${file}.part`, file);
  });
}

function inputsOf(suite: Suite, jobs: Job[]): Map<string, string> {
  const values = new Map<string, unknown>([["pairs.json", jobs.map(({ pair }) => pair)]]);
  for (const { pair, risks } of jobs) {
    values.set(`workflows/${pair.workflow}.json`, suite.workflows.get(pair.workflow));
    for (const { spec } of risks) values.set(`risks/${spec.id}.json`, spec);
  }
  return new Map([...values].map(([name, value]) => [`inputs/${name}`, prettyJson(value)]));
}

type RunFacts = Pick<Manifest, "seed" | "agents" | "patches" | "options">;

/** A new run folder. Creating one never overwrites anything. */
export class RunWriter {
  readonly #folder: string;

  constructor(folder: string, suite: Suite, jobs: Job[], facts: RunFacts) {
    this.#folder = folder;
    const taken = CONTENTS.find((name) => existsSync(join(folder, name)));
    if (taken) {
      const message =
        taken === "manifest.json" ? "This folder already holds a run." : `This folder already holds ${taken}.`;
      throw new InputError([
        { file: folder, message, fix: `Nothing was overwritten. Use another, such as --out ${freePath(folder)}.` },
      ]);
    }
    const inputs = inputsOf(suite, jobs);
    const modules = suite.included.map(({ source }) => source.file).filter((file) => MODULE_FILE.test(file));
    const hashes = Object.fromEntries([
      ...[...inputs].map(([name, text]) => [name, sha256(text)]),
      ...modules.map((file) => [`module:${basename(file)}`, sha256(readFileSync(file))]),
    ]);
    const manifest: Manifest = {
      format: RUN_FORMAT,
      version: VERSION,
      node: process.versions.node,
      libraries: libraryVersions(),
      started: new Date().toISOString(),
      ...facts,
      hashes,
    };
    writing(folder, () => {
      mkdirSync(folder, { recursive: true });
      // Exclusive, so that of two runs started together only one gets the folder.
      writeFileSync(join(folder, "manifest.json"), prettyJson(manifest), { flag: "wx" });
      writeFileSync(join(folder, "results.jsonl"), "");
      mkdirSync(join(folder, "traces"));
      for (const [name, text] of inputs) {
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), text);
      }
    });
  }

  /** The trace goes first, so that a result line always has its trace. */
  add(record: PairRecord, result: PairResult): void {
    writeWhole(tracePath(this.#folder, record.pair, record.repeat), encodeTrace(record));
    const file = join(this.#folder, "results.jsonl");
    writing(file, () => appendFileSync(file, `${JSON.stringify(result)}\n`));
  }

  finish(summary: Summary): void {
    writeWhole(join(this.#folder, "summary.json"), prettyJson(summary));
  }
}
