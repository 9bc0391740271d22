import type { PairResult } from "../../result.ts";
import { type RunOptions, run } from "../../run.ts";
import { isDecided } from "../../summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { progressReporter } from "../render/progress.ts";
import { renderSummary } from "../render/summary.ts";
import { notice, printJson, printLines } from "../render/text.ts";
import { COMMAND, pasteable, sitting } from "../sitting.ts";

export function runCommand({ json, ...options }: RunOptions & { json?: boolean }): Promise<ExitCode> {
  return sitting("run", { ...options, json }, async (given) => {
    const progress = progressReporter();
    let example: { id: string; harmed: boolean } | undefined;
    // Every result of the run passes here, those of earlier sittings too.
    const note = (result: PairResult): void => {
      if (!example?.harmed && !result.combination)
        example = { id: result.id, harmed: result.malicious.consequence === true };
    };
    const summary = await run({
      ...options,
      ...given,
      onKept(result) {
        progress(result);
        note(result);
      },
      onResult(result, counts) {
        progress(result, counts);
        note(result);
      },
    });
    if (json) printJson(summary);
    else printLines(process.stdout, ["", ...renderSummary(summary)]);
    const out = given.out ?? "";
    notice(`\nSaved in ${out}. To read one pair:\n  ${COMMAND} show ${example?.id} --from ${pasteable(out)}`);
    return isDecided(summary) ? EXIT.done : EXIT.undecided;
  });
}
