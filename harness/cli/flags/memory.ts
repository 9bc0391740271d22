// The scorecard's flags for a memory store. Loaded for --help.
import type { Command } from "commander";
import { nonEmpty, wholeNumber } from "./shared.ts";

export function withMemoryFlags(command: Command): Command {
  return command
    .option(
      "--memory <store>",
      "plain, authenticated, mcp (the MCP memory server) or your adapter's file (default: authenticated for a scripted agent, otherwise none)",
      nonEmpty,
    )
    .option("--memory-timeout <seconds>", "the limit on one call to the store (default: 10)", wholeNumber);
}
