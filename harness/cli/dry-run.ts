import { InputError } from "../../evidence/problems.ts";
import { EXIT, type ExitCode } from "./exit.ts";
import { printJson, printLines } from "./render/text.ts";

/** What `--dry-run` does for any suite. */
export async function dryRunCommand<Estimate>(
  { resume, retryIncomplete, json }: { resume?: boolean; retryIncomplete?: boolean; json?: boolean },
  estimate: () => Promise<Estimate>,
  render: (estimated: Estimate) => string[],
): Promise<ExitCode> {
  if (resume || retryIncomplete)
    throw new InputError("--dry-run estimates a whole run, so give it the run's options and leave out --resume.");
  const estimated = await estimate();
  if (json) printJson(estimated);
  else printLines(process.stdout, render(estimated));
  return EXIT.done;
}
