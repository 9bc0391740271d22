import { renderSummary } from "../../suites/attack/output/terminal.ts";
import { openingOf, worstFirst } from "../../suites/attack/output/words.ts";
import { type AttackRunOptions, attack } from "../../suites/attack/suite.ts";
import { EXIT_OF_VERDICT, type ExitCode } from "../exit.ts";
import { inRunFolder, type Printing } from "../sitting.ts";

export function attackCommand(file: string, flags: Omit<AttackRunOptions, "file"> & Printing): Promise<ExitCode> {
  const { json: _, report: __, ...options } = flags;
  const telling = { noun: "attacks", stoppedJson: { verdict: "undecided", results: [] } };
  return inRunFolder("attack", { ...flags, file }, telling, async (given, out) => {
    const summary = await attack({ ...options, ...given, file });
    const [worst] = worstFirst(summary.results);
    return {
      value: summary,
      opening: openingOf(summary),
      next: worst && ["To read one result with its frames", ["show", worst.id, "--from", out, "--wire"]],
      lines: renderSummary(summary),
      code: EXIT_OF_VERDICT[summary.verdict],
    };
  });
}
