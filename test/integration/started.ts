// Commands that a test starts and ends for itself.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { commandEnv, MAIN, scratch } from "../support/cli.ts";
import { atFileEnd } from "../support/file-end.ts";

export function startProgram(program, args, variables = {}) {
  const child = spawn(program, args, {
    cwd: scratch(),
    env: { ...commandEnv(), ...variables },
    stdio: ["ignore", "pipe", "pipe"],
  });
  atFileEnd(() => child.kill("SIGKILL"));
  const ended = once(child, "close").then(([code]) => code);
  const end = (signal = "SIGKILL") => {
    child.kill(signal);
    return ended;
  };
  const started = { stdout: "", stderr: "", ended, end };
  for (const name of ["stdout", "stderr"]) {
    child[name].on("data", (chunk) => {
      started[name] += chunk;
    });
  }
  return started;
}

export const start = (args, variables) => startProgram(process.execPath, [MAIN, ...args], variables);

export async function until(what, holds) {
  for (let waited = 0; !holds(); waited += 10) {
    if (waited > 150_000) throw new Error(`Gave up waiting for ${what}`);
    await sleep(10);
  }
}

/** The whole lines of a run's results, in a fixed order. */
export function resultLines(folder) {
  const file = join(folder, "results.jsonl");
  return existsSync(file) ? readFileSync(file, "utf8").split("\n").slice(0, -1).sort() : [];
}
