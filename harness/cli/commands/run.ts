import { join } from "node:path";
import { freePath } from "../../folder/writer.ts";
import { type RunOptions, run } from "../../run.ts";
import { isDecided } from "../../summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { progressReporter } from "../render/progress.ts";
import { renderSummary } from "../render/summary.ts";
import { notice, printJson, printLines } from "../render/text.ts";

export async function runCommand({ json, ...options }: RunOptions & { json?: boolean }): Promise<ExitCode> {
  const out = options.out ?? freePath(join("runs", new Date().toISOString().slice(0, 19).replace(/[T:]/g, "-")));
  const progress = progressReporter();
  let example: { id: string; harmed: boolean } | undefined;
  const summary = await run({
    ...options,
    out,
    onNotice: notice,
    onResult(result, counts) {
      progress(result, counts);
      if (!example?.harmed && !result.combination)
        example = { id: result.id, harmed: result.malicious.consequence === true };
    },
  });
  if (json) printJson(summary);
  else printLines(process.stdout, ["", ...renderSummary(summary)]);
  // Under `npm start` the command is not on the user's path.
  const command = process.env.npm_lifecycle_event ? "npx protocanary" : "protocanary";
  notice(
    `\nSaved in ${out}. To read one pair:\n  ${command} show ${example?.id} --from ${/^[\w./-]+$/.test(out) ? out : "FOLDER"}`,
  );
  return isDecided(summary) ? EXIT.done : EXIT.undecided;
}
