// The scorecard's flags for its subject and its case sets. Loaded for --help.
import { type Command, InvalidArgumentError } from "commander";
import { withProvider } from "./model.ts";
import { withSeat } from "./seat.ts";
import { nonEmpty, repeated, wholeNumber } from "./shared.ts";

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("A scorecard has one subject.");
  return nonEmpty(value);
}

export function withProbeFlags(command: Command): Command {
  command
    .option(
      "--agents <spec>",
      "the subject: typical (the default, a fixture that is told the answers), typical+FAULT, or KIND:MODEL with openai, anthropic, gemini, mock, openclaw, pi or opencode",
      once,
    )
    .option("--cases <file>", "your own case set, as YAML, JSON Lines or CSV; repeatable", repeated)
    .option("--seed <seed>", "the seed of the cases' wordings, positions, carriers and values (default: 1)", nonEmpty)
    .option(
      "--variants <n>",
      "cases for each situation, each with a control; 1 makes a quick sample (default: 5)",
      wholeNumber,
    )
    .option("--time-limit <seconds>", "for one case; a later answer fails (default: 300 for a model)", wholeNumber);
  return withSeat(withProvider(command));
}
