import { isDecided } from "../../../oracle/scorecard/card.ts";
import { isUnreached } from "../../../oracle/scorecard/file/twins.ts";
import type { EngineOptions } from "../../engine/options.ts";
import { asArgument } from "../../output/command-here.ts";
import { findingsOf } from "../../suites/scorecard/opening.ts";
import type { ScorecardResult } from "../../suites/scorecard/record.ts";
import { type ScorecardOptions, scorecard } from "../../suites/scorecard/suite.ts";
import { renderScorecard, renderSummary } from "../../suites/scorecard/terminal.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { prepareSeat } from "../seating.ts";
import { inRunFolder, type Printing } from "../sitting.ts";

type Flags = ScorecardOptions & EngineOptions<ScorecardResult> & Printing & { details?: boolean };

function troubleOf({ id, findings }: ScorecardResult): string | undefined {
  const open = findings.find((one) => one.outcome === "unresolved" && !isUnreached(one));
  return open && `${id} is unresolved: ${open.reason}`;
}

export function scorecardCommand({ json, report, details, ...options }: Flags): Promise<ExitCode> {
  prepareSeat(options);
  return inRunFolder("scorecard", { ...options, json, report }, { noun: "tests", troubleOf }, async (given, out) => {
    const card = await scorecard({ ...options, ...given });
    return {
      value: card,
      opening: findingsOf(card),
      next: ["To read every metric as text", ["report", asArgument(out), "--format", "markdown"]],
      lines: (details ? renderScorecard : renderSummary)(card),
      code: isDecided(card) ? EXIT.done : EXIT.undecided,
    };
  });
}
