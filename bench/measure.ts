// What a row is, and the means of measuring that rows share.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { PACKAGE_ROOT } from "../support/package.ts";

export const MAIN: string = join(PACKAGE_ROOT, "dist/harness/cli/main.js");

/** A ratio of two things that were measured in the same run, or why it could not be had. */
export type Figure = { measure: string; target: { atMost: number } | { atLeast: number } } & (
  | { over: number; under: number; unit: string; note?: string }
  | { notMeasured: string }
);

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
  stdout: string;
}

export interface Pass extends Usage {
  folder: string;
  pairs: number;
}

export interface Settings {
  /** Filters for `run`, as typed. */
  subset: string[];
  /** How many times a short command is timed. */
  rounds: number;
  promptfoo?: string;
  inspect?: string;
  /** The command file of an earlier build. */
  baseline?: string;
}

export type Command = [program: string, ...args: string[]];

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

  async node(args: string[], tolerated?: number): Promise<Usage> {
    const file = join(this.scratch(), "usage.json");
    const probe = new URL("probe.mjs", import.meta.url).href;
    const timed = await this.timed(
      [process.execPath, "--import", probe, ...args],
      {
        ...process.env,
        BENCH_USAGE: file,
      },
      tolerated,
    );
    return { ...timed, ...JSON.parse(readFileSync(file, "utf8")) };
  }

  /** `run` on the subset. Rows that ask for the same flags share one run. */
  pass(...flags: string[]): Promise<Pass> {
    const make = async (): Promise<Pass> => {
      const folder = join(this.scratch(), "run");
      const usage = await this.node([
        MAIN,
        "run",
        ...this.settings.subset,
        ...flags,
        "--out",
        folder,
        "--no-report",
        "--json",
      ]);
      return { ...usage, folder, pairs: JSON.parse(usage.stdout).overall.pairs };
    };
    const pass = this.#passes.get(flags.join(" ")) ?? make();
    this.#passes.set(flags.join(" "), pass);
    return pass;
  }

  /** The median wall times of two commands. They take turns, after a round that only warms the disk cache. */
  async race(over: () => Promise<{ wall: number }>, under: typeof over): Promise<{ over: number; under: number }> {
    const rounds: [number, number][] = [];
    for (let round = 0; round <= this.settings.rounds; round++)
      rounds.push([(await over()).wall, (await under()).wall]);
    const median = (side: 0 | 1): number => {
      const times = rounds.slice(1).map((round) => round[side]);
      return times.sort((left, right) => left - right)[Math.floor(times.length / 2)] ?? Number.NaN;
    };
    return { over: median(0), under: median(1) };
  }

  close(): void {
    rmSync(this.#home, { recursive: true, force: true });
  }
}
