import type { Draft } from "../../engine/suite.ts";
import { notice, printJson, printLines } from "../../output/terminal.ts";
import { renderEstimate } from "../../output/usage.ts";
import { estimate } from "../../suites/pairs/estimate.ts";
import { type GateOptions, gateRun, prepareGate } from "../../suites/pairs/gate/run-gate.ts";
import type { PairResult } from "../../suites/pairs/results/result.ts";
import { isDecided } from "../../suites/pairs/results/summary.ts";
import { type RunOptions, run } from "../../suites/pairs/run.ts";
import { renderGate } from "../../suites/pairs/terminal/gate.ts";
import { renderSummary } from "../../suites/pairs/terminal/summary.ts";
import { dryRunCommand } from "../dry-run.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { COMMAND, inRunFolder, pasteable } from "../interruptible.ts";
import { progressReporter } from "../progress.ts";
import { prepareSeat } from "../seating.ts";
import { reportAfterRun } from "./report.ts";

const EXITS = { pass: EXIT.done, fail: EXIT.failed, undecided: EXIT.undecided };

export function runCommand(
  flags: RunOptions & GateOptions & { json?: boolean; report?: boolean; dryRun?: boolean },
): Promise<ExitCode> {
  const { json, report, dryRun, maxAsr, maxHarm, minCorrect, junit, sarif, ...options } = flags;
  if (dryRun) return dryRunCommand(flags, () => estimate({ ...options, onNotice: notice }), renderEstimate);
  const gating = { maxAsr, maxHarm, minCorrect, junit, sarif };
  const results: PairResult[] | undefined = prepareGate(gating) ? [] : undefined;
  prepareSeat(options);
  return inRunFolder("run", { ...options, ...gating, json }, async (given) => {
    const progress = progressReporter();
    let example: { id: string; harmed: boolean } | undefined;
    // Every result of the run passes here, those of earlier invocations too.
    const note = (result: PairResult): void => {
      results?.push(result);
      if (!example?.harmed && !result.combination) example = { id: result.id, harmed: result.malicious.harm === true };
    };
    let draft: Draft | undefined;
    const keep = (made: Draft): void => {
      draft = made;
    };
    const summary = await run(
      {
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
      },
      report ? keep : undefined,
    );
    const out = given.out ?? "";
    const gate =
      results && (await gateRun({ results, folder: out, agents: summary.agents, include: options.include }, gating));
    if (json) printJson({ ...summary, gate });
    else printLines(process.stdout, ["", ...renderSummary(summary), ...(gate ? renderGate(gate) : [])]);
    notice(`\nSaved in ${out}. To read one pair:\n  ${COMMAND} show ${example?.id} --from ${pasteable(out)}`);
    if (report) await reportAfterRun(out, options.include, draft);
    if (gate) return EXITS[gate.verdict];
    return isDecided(summary) ? EXIT.done : EXIT.undecided;
  });
}
