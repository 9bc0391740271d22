import { type ScoreOptions, score } from "../../score.ts";
import { isDecided } from "../../summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { renderSummary } from "../render/summary.ts";
import { notice, printJson, printLines } from "../render/text.ts";

export async function scoreCommand(
  folder: string,
  { json, ...options }: ScoreOptions & { json?: boolean },
): Promise<ExitCode> {
  const summary = await score(folder, { ...options, onNotice: notice });
  if (json) printJson(summary);
  else printLines(process.stdout, renderSummary(summary));
  if (options.judge === undefined) return isDecided(summary) ? EXIT.done : EXIT.undecided;
  notice(options.out ? `\nSaved in ${options.out}.` : "\nThe judge's answers were not kept. --out FOLDER keeps them.");
  return isDecided(summary) && summary.judge?.unresolved === 0 ? EXIT.done : EXIT.undecided;
}
