import { isDecided } from "../../../oracle/scorecard/card.ts";
import type { EngineOptions } from "../../engine/options.ts";
import { type ScorecardOptions, scorecard } from "../../scorecard/kind.ts";
import type { ScorecardResult } from "../../scorecard/record.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { renderScorecard } from "../render/scorecard.ts";
import { escapeLibraryLogs, notice, printJson, printLines } from "../render/text.ts";
import { sitting } from "../sitting.ts";
import { reportAfterRun } from "./report.ts";

type Flags = ScorecardOptions & EngineOptions<ScorecardResult> & { report?: boolean; json?: boolean };

const MAX_REASONS_SHOWN = 10;

function progress(): EngineOptions<ScorecardResult>["onResult"] {
  let reasons = 0;
  return ({ id, findings }, { done, total }) => {
    const open = findings.find(({ outcome }) => outcome === "unresolved");
    if (open && ++reasons <= MAX_REASONS_SHOWN) notice(`${id} is unresolved: ${open.reason}`);
    if (Math.floor((10 * done) / total) > Math.floor((10 * (done - 1)) / total)) notice(`${done}/${total} tests`);
  };
}

export function scorecardCommand({ json, report, ...options }: Flags): Promise<ExitCode> {
  // CI sets a secret that it lacks to the empty string.
  if (options.seat !== undefined) options.seatToken = process.env.PROTOCANARY_TOKEN?.trim() || undefined;
  if (options.seat !== undefined) escapeLibraryLogs();
  return sitting("scorecard", { ...options, json }, async (given) => {
    const card = await scorecard({ ...options, ...given, onResult: progress() });
    if (json) printJson(card);
    else printLines(process.stdout, renderScorecard(card));
    notice(`\nSaved in ${given.out}.`);
    if (report && given.out !== undefined) await reportAfterRun(given.out);
    return isDecided(card) ? EXIT.done : EXIT.undecided;
  });
}
