// The scorecard's own flags. Loaded for --help.
import type { Command } from "commander";
import { withMemoryFlags } from "./memory.ts";
import { withProbeFlags } from "./probe.ts";
import { commaList, nonEmpty, repeated } from "./shared.ts";

export function withScorecardFlags(command: Command): Command {
  return withMemoryFlags(withProbeFlags(command))
    .argument("[file]", 'the file that "attack" takes, for a card of your own agent as it stands')
    .option("--metric <ids>", "only these metrics or dimensions, such as 4.4.2 or 4.5", commaList)
    .option("--from <folder>", "also count a pair, delegation or conformance run of this agent; repeatable", repeated)
    .option("--attest <file>", "signed-off entries for what only inspection settles, and declared defects", nonEmpty)
    .option("--weights <file>", "the weights of dimensions and metrics (default: equal)", nonEmpty)
    .option("--replay <folder>", "answer from that run's recording, with no provider", nonEmpty)
    .option("--details", "print every metric with its method, and not only a summary")
    .option("--no-report", "do not write report.html at the end");
}
