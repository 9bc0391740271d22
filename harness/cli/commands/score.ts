import { score } from "../../score.ts";
import { isDecided } from "../../summary.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { renderSummary } from "../render/summary.ts";
import { notice, printJson, printLines } from "../render/text.ts";

export async function scoreCommand(
  folder: string,
  { json, include }: { json?: boolean; include?: string[] },
): Promise<ExitCode> {
  const summary = await score(folder, { include, onNotice: notice });
  if (json) printJson(summary);
  else printLines(process.stdout, renderSummary(summary));
  return isDecided(summary) ? EXIT.done : EXIT.undecided;
}
