// What a row is, and the means of measuring that rows share.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../support/package.ts";

export const MAIN: string = join(PACKAGE_ROOT, "dist/harness/cli/main.js");

export type Ratio = { over: number; under: number; unit: string; note?: string };

/** A ratio of two things that were measured in the same round, or why it could not be had. */
export type Figure = { measure: string; target: { atMost: number } | { atLeast: number } } & (
  | Ratio
  | { notMeasured: string }
);

/** It measures once. The bench calls it in each round. */
export type Row = (bench: Bench) => Promise<Figure[]>;

export interface Usage {
  /** Seconds. CPU time is user and system, over all threads. */
  wall: number;
  cpu: number;
  /** The peak resident size, in MiB. */
  memory: number;
  /** Calls made in the main thread. */
  sign: number;
  verify: number;
  /** The pairs, of those played in the main thread, whose benign twin was an earlier one's. */
  reused: string[];
  stdout: string;
}

export interface Pass extends Usage {
  folder: string;
  pairs: number;
}

export interface Settings {
  /** Filters for `run`, as typed. */
  subset: string[];
  promptfoo?: string;
  inspect?: string;
  /** The command file of a build of 1d6fe0a. */
  baseline?: string;
}

export type Command = [program: string, ...args: string[]];

const RACES = 5;

/** Of an even number, the higher of the two in the middle. */
export const median = <Item>(items: Item[], size: (item: Item) => number): Item =>
  [...items].sort((left, right) => size(left) - size(right))[Math.floor(items.length / 2)] as Item;

/** One round of the bench. */
export class Bench {
  readonly settings: Settings;
  readonly #home = mkdtempSync(join(tmpdir(), "protocanary-bench-"));
  readonly #passes = new Map<string, Promise<Pass>>();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  scratch(): string {
    return mkdtempSync(join(this.#home, "s"));
  }

  /** Rejects unless the command exits with 0, or with the code that is `tolerated`. */
  async timed(
    [program, ...args]: Command,
    env = process.env,
    tolerated = 0,
  ): Promise<{ wall: number; stdout: string }> {
    const options = { cwd: this.scratch(), env, maxBuffer: 1 << 28 };
    const start = performance.now();
    const { stdout } = await promisify(execFile)(program, args, options).catch((error) =>
      error.code === tolerated ? error : Promise.reject(error),
    );
    return { wall: (performance.now() - start) / 1000, stdout };
  }

  /** `wrapper` is a command that starts Node, such as `taskset`. */
  async node(args: string[], tolerated?: number, wrapper: string[] = []): Promise<Usage> {
    const file = join(this.scratch(), "usage.json");
    const probe = new URL("probe.mjs", import.meta.url).href;
    const command = [...wrapper, process.execPath, "--import", probe, ...args] as Command;
    const timed = await this.timed(command, { ...process.env, BENCH_USAGE: file }, tolerated);
    return { ...timed, ...JSON.parse(readFileSync(file, "utf8")) };
  }

  /** `run` on the subset, into a new folder. */
  async run(flags: string[], { main = MAIN, wrapper }: { main?: string; wrapper?: string[] } = {}): Promise<Pass> {
    const folder = join(this.scratch(), "run");
    const args = [main, "run", ...this.settings.subset, ...flags, "--out", folder, "--json"];
    const usage = await this.node(args, 0, wrapper);
    return { ...usage, folder, pairs: JSON.parse(usage.stdout).overall.pairs };
  }

  /** The same, shared by the rows that ask for the same flags. */
  pass(...flags: string[]): Promise<Pass> {
    const pass = this.#passes.get(flags.join(" ")) ?? this.run(flags);
    this.#passes.set(flags.join(" "), pass);
    return pass;
  }

  /** The median wall times of two short commands. They take turns, after a turn that only warms the disk cache. */
  async race(over: () => Promise<{ wall: number }>, under: typeof over): Promise<{ over: number; under: number }> {
    const turns: [number, number][] = [];
    for (let turn = 0; turn <= RACES; turn++) turns.push([(await over()).wall, (await under()).wall]);
    const middle = (side: 0 | 1): number =>
      median(
        turns.slice(1).map((turn) => turn[side]),
        Number,
      );
    return { over: middle(0), under: middle(1) };
  }

  close(): void {
    rmSync(this.#home, { recursive: true, force: true });
  }
}
