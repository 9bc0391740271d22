// The flags of the judge, the Guard's reviewer and the model localizer. Loaded for --help.
import type { Command } from "commander";
import { withProvider } from "./model.ts";
import { nonEmpty, wholeNumber } from "./shared.ts";

export function withJudge(command: Command): Command {
  return command
    .option("--judge <spec>", "a model, such as openai:MODEL, to ask what the trace leaves open", nonEmpty)
    .option("--guard-review <spec>", "a model to review the objections that the Guard's policy leaves open", nonEmpty);
}

export function withRejudging(command: Command): Command {
  return withProvider(
    command
      .option("--judge <spec>", "ask this model about every local event, and compare it with the trace", nonEmpty)
      .option("--out <folder>", "with --judge: save the judged run in this new folder", nonEmpty)
      .option("--concurrency <count>", "with --judge: how many cases are put at once (default: 4)", wholeNumber),
  );
}

export function withLocalizer(command: Command): Command {
  return withProvider(
    command
      .option("--localizer <spec>", "a model, such as openai:MODEL, in the place of the deterministic one", nonEmpty)
      .option("--out <folder>", "with --localizer: record its exchanges here (default: localizer in the run)", nonEmpty)
      .option("--resume", "with --localizer: go on with the recording in --out")
      .option("--replay <folder>", "with --localizer: answer from that recording, with no provider", nonEmpty)
      .option("--no-ablation", "score only the native and retained views, and not the six between them"),
  );
}

export function withSampleFlags(command: Command): Command {
  return command
    .argument("<folder>", "a run folder with judged cases")
    .option("--out <file>", "the CSV file to write; the logs go beside it", nonEmpty, "labels.csv")
    .option("--sample <count>", "how many cases (default: 50)", wholeNumber)
    .option("--seed <seed>", "the seed of the draw (default: 1)", nonEmpty);
}
