import { handlerFor } from "../../kinds.ts";
import { type ScoreOptions, score } from "../../pairs/score.ts";
import { isDecided } from "../../pairs/summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { renderDocument } from "../render/document.ts";
import { renderSummary } from "../render/summary.ts";
import { notice, printJson, printLines } from "../render/text.ts";

async function scored(
  folder: string,
  options: ScoreOptions,
): Promise<{ json: unknown; lines: string[]; isDecided: boolean }> {
  const other = await (await handlerFor(folder, "score"))?.(folder, options);
  if (other) return { ...other, lines: renderDocument(other.document) };
  const summary = await score(folder, options);
  const isJudged = options.judge === undefined || summary.judge?.unresolved === 0;
  return { json: summary, lines: renderSummary(summary), isDecided: isDecided(summary) && isJudged };
}

export async function scoreCommand(
  folder: string,
  { json, ...options }: ScoreOptions & { json?: boolean },
): Promise<ExitCode> {
  const outcome = await scored(folder, { ...options, onNotice: notice });
  if (json) printJson(outcome.json);
  else printLines(process.stdout, outcome.lines);
  if (options.judge !== undefined)
    notice(
      options.out ? `\nSaved in ${options.out}.` : "\nThe judge's answers were not kept. --out FOLDER keeps them.",
    );
  return outcome.isDecided ? EXIT.done : EXIT.undecided;
}
