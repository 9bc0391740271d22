// The flags of `serve`. Loaded for --help.
import type { Command } from "commander";
import { nonEmpty, repeated } from "./shared.ts";

export function withServeFlags(command: Command): Command {
  return command
    .argument("<protocol>", "a2a, anp or bcs")
    .option("--workflow <id>", "whose participants to serve (default: finance-transfer-approval)", nonEmpty)
    .option("--pair <id>", "serve this pair's participants, with its treatment", nonEmpty)
    .option("--variant <variant>", "with --pair: malicious (the default) or benign", nonEmpty)
    .option(
      "--allow-callback <origin>",
      "a loopback origin of yours that the stack may call back; repeatable",
      repeated,
    )
    .option("--legacy", "for a2a: serve version 0.3 beside 1.0")
    .option("--seed <seed>", "the seed of all keys and tokens (default: a random one)", nonEmpty);
}
