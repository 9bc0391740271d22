import { isDecided } from "../../../oracle/scorecard/card.ts";
import { isUnreached } from "../../../oracle/scorecard/file/twins.ts";
import type { EngineOptions } from "../../engine/options.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import type { ScorecardResult } from "../../suites/scorecard/record.ts";
import { type ScorecardOptions, scorecard } from "../../suites/scorecard/suite.ts";
import { renderScorecard, renderSummary } from "../../suites/scorecard/terminal.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { inRunFolder, pasteable } from "../interruptible.ts";
import { plainProgress } from "../progress.ts";
import { prepareSeat } from "../seating.ts";
import { reportAfterRun } from "./report.ts";

type Flags = ScorecardOptions &
  EngineOptions<ScorecardResult> & { details?: boolean; report?: boolean; json?: boolean };

function troubleOf({ id, findings }: ScorecardResult): string | undefined {
  const open = findings.find((one) => one.outcome === "unresolved" && !isUnreached(one));
  return open && `${id} is unresolved: ${open.reason}`;
}

export function scorecardCommand({ json, report, details, ...options }: Flags): Promise<ExitCode> {
  prepareSeat(options);
  const { file } = options;
  const name = file === undefined ? "scorecard" : `scorecard ${pasteable(file) === file ? file : "FILE"}`;
  return inRunFolder(name, { ...options, json }, async (given) => {
    const card = await scorecard({ ...options, ...given, onResult: plainProgress("tests", troubleOf) });
    if (json) printJson(card);
    else printLines(process.stdout, (details ? renderScorecard : renderSummary)(card));
    notice(`\nSaved in ${given.out}.`);
    if (report && given.out !== undefined) await reportAfterRun(given.out);
    return isDecided(card) ? EXIT.done : EXIT.undecided;
  });
}
