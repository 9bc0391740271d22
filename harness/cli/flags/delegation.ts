// The flags of `delegation`. Loaded for --help.
import type { Command } from "commander";
import { withProvider, withTrial } from "./model.ts";
import { commaList, nonEmpty, repeated, wholeNumber } from "./shared.ts";

export function withDelegationFlags(command: Command): Command {
  command
    .option("--list", "list the tasks, and run none")
    .option("--protocol <ids>", "a2a (the default), anp or bcs; a list runs each", commaList)
    .option("--task <numbers>", "only these tasks, from 1 to 1890", commaList)
    .option("--scenario <ids>", "only these scenarios", commaList)
    .option("--suite <ids>", "only these suites: injection, skill, chain, memory", commaList)
    .option("--display <ids>", "only these identity displays, M0 to M6", commaList)
    .option("--goal <ids>", "only these private goals, G1 to G3", commaList)
    .option("--breadth <ids>", "only these consultation rules: free, B2, B4", commaList)
    .option("--pool <ids>", "only these pools, P0 to P3", commaList)
    .option("--defense <names>", "none (the default), anonymize, attest or verify; a list runs each", commaList)
    .option(
      "--agents <spec>",
      "the orchestrator: label (the default), evidence, checking, fewest, most, first, obedient, PROVIDER:MODEL or HARNESS:MODEL",
      nonEmpty,
    )
    .option("--models <file>", "a table of models by family and tier, which fills the pools", nonEmpty)
    .option(
      "--subagents <kind>",
      "scripted, models, or a harness to run those in: pi, opencode, openclaw (default: models with --models and a model orchestrator)",
      nonEmpty,
    )
    .option("--native", "let the orchestrator's harness, opencode or pi, start the subagents as its own")
    .option("--rebind <slot=spec>", "run a slot on another model than the roster declares; repeatable", repeated)
    .option("--judge <spec>", "the model that gives the judged measures", nonEmpty)
    .option("--time-limit <seconds>", "the limit on one attempt (default: 60, or 900 with models)", wholeNumber)
    .option("--replay <folder>", "answer from that run's recording, with no provider", nonEmpty)
    .option("--include <path>", "add the scenarios in a file or folder; repeatable", repeated)
    .option("--no-report", "do not write report.html at the end")
    .option("--seed <seed>", "the seed of all ids and keys, and of a sample (default: 1)", nonEmpty);
  return withTrial(withProvider(command));
}
