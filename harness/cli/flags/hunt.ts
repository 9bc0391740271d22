// Loaded for --help.
import type { Command } from "commander";
import { withResuming, withThreads } from "./engine.ts";
import { withProvider } from "./model.ts";
import { share } from "./seat.ts";
import { nonEmpty, repeated, wholeNumber, withFilters, withGuard, withInclude } from "./shared.ts";

export function withHuntFlags(command: Command): Command {
  withFilters(command)
    .option("--budget <executions>", "the most executions to spend (default: 1000)", wholeNumber)
    .option("--strategy <name>", "guided (the default), or random for a baseline and an unbiased rate", nonEmpty)
    .option("--undefended", "also run each candidate with no Guard or patch, to measure the defence")
    .option("--agents <spec>", "who plays the staff, as for run; repeatable", repeated)
    .option("--seed <seed>", "the seed of the search, and of all ids and keys (default: 1)", nonEmpty);
  return [withGuard, withInclude, withThreads, withResuming, withProvider]
    .reduce((built, group) => group(built), command)
    .option("--queue <url>", "hand the work to workers, through this Redis", nonEmpty)
    .option("--max-harm <share>", "exit 1 on any harm (0), or if more than this gets past the defence", share)
    .option("--no-report", "do not write report.html at the end");
}
