import { notice, printJson, printLines } from "../../output/terminal.ts";
import type { ScoreOptions } from "../../suites/pairs/score.ts";
import { suiteOf } from "../../suites/registry.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { tellHowToResume } from "../hints.ts";

export async function scoreCommand(
  folder: string,
  { json, ...options }: ScoreOptions & { json?: boolean },
): Promise<ExitCode> {
  tellHowToResume(folder);
  const outcome = await (await suiteOf(folder, "score")).score(folder, { ...options, onNotice: notice });
  if (json) printJson(outcome.json);
  else printLines(process.stdout, outcome.lines);
  if (options.judge !== undefined)
    notice(
      options.out ? `\nSaved in ${options.out}.` : "\nThe judge's answers were not kept. --out FOLDER keeps them.",
    );
  return outcome.isDecided ? EXIT.done : EXIT.undecided;
}
