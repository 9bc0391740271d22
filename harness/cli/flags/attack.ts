// The flags of `attack`. Loaded for --help.
import type { Command } from "commander";
import { withRunFolder } from "./engine.ts";
import { commaList, nonEmpty, repeated, wholeNumber } from "./shared.ts";

export function withAttackFlags(command: Command): Command {
  command
    .argument("<file>", 'describes your agent and its peers; "init attack" writes one')
    .option("--risk <ids>", "only these attacks, subclasses or classes, such as t3-route or t3", commaList)
    .option("--peer <names>", "only the attacks by these peers", commaList)
    .option("--include <path>", "add the attacks in a file or folder; repeatable", repeated)
    .option("--seed <seed>", "the seed of all canaries, ids and keys (default: 1)", nonEmpty)
    .option("--time-limit <seconds>", "for one execution, with the agent's start (default: 120)", wholeNumber)
    .option(
      "--concurrency <count>",
      "how many agents run at once, if they can (default: one a core, up to 4)",
      wholeNumber,
    )
    .option("--allow-remote", "allow an agent, upstream or model that is not on loopback")
    .option("--replay <folder>", "answer as the model did in that run, with no provider", nonEmpty)
    .option("--guard <policy>", "put the Guard, with this policy file, between your agent and its A2A peers", nonEmpty)
    .option("--expected-failures <file>", "attacks that are known to harm; one that now holds fails the run", nonEmpty)
    .option("--junit <file>", "write JUnit XML", nonEmpty)
    .option("--sarif <file>", "write SARIF", nonEmpty)
    .option("--no-report", "do not write report.html at the end");
  return withRunFolder(command);
}
