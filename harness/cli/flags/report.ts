// The flags of `report` and `compare`. Loaded for --help.
import { type Command, Option } from "commander";
import { nonEmpty } from "./shared.ts";

export const formatOption = (description: string, ...formats: string[]): Option =>
  new Option("--format <format>", description).choices(formats);

const SHOW_ADDRESSES = ["--show-addresses", "name private servers in exported tables"] as const;

export function withReportFlags(command: Command): Command {
  return command
    .argument(
      "<folders...>",
      "a run folder, or that of conform --out; several delegation runs, or for latex several of pairs",
    )
    .addOption(formatOption("what to write (default: html)", "html", "csv", "markdown", "latex", "svg"))
    .option(...SHOW_ADDRESSES)
    .option("--out <path>", "the file to write, or the folder for svg (default: in the run, or printed)", nonEmpty);
}

export function withCompareFlags(command: Command): Command {
  return command
    .argument("<a>", "the baseline's run folder")
    .argument("<b>", "the other run's folder")
    .option("--fail-on-regression", "exit 1 if a pair got worse, and 3 if that cannot be told")
    .option("--significant", "count as a regression only a rate whose whole interval is worse")
    .option("--guard-a <setting>", "which setting of the Guard to take from A, if it has several", nonEmpty)
    .option("--guard-b <setting>", "the same, from B", nonEmpty)
    .option("--defense-a <name>", "which defence to take from A, if it is a delegation run with several", nonEmpty)
    .option("--defense-b <name>", "the same, from B", nonEmpty)
    .option(...SHOW_ADDRESSES)
    .addOption(formatOption("print for publishing", "csv", "markdown", "latex").conflicts("json"));
}
