// Loaded for --help.
import type { Command } from "commander";
import { withThreads } from "./engine.ts";
import { nonEmpty, repeated } from "./shared.ts";

/** Addresses, programs and paths never travel through the queue, so a worker is given its own. */
export function withWorker(command: Command): Command {
  return withThreads(command)
    .requiredOption("--queue <url>", "the Redis that run was given, such as redis://127.0.0.1:6379", nonEmpty)
    .option("--once", "end with the first run served, and wait for no other")
    .option("--base-url <url>", "as for run, if the run has it; repeatable", repeated)
    .option("--replay <folder>", "this machine's copy of the recording, if the run replays one", nonEmpty);
}
