import type { Draft } from "../../engine/suite.ts";
import { notice } from "../../output/terminal.ts";
import { renderEstimate } from "../../output/usage.ts";
import { estimate } from "../../suites/pairs/estimate.ts";
import { type GateOptions, gateRun, prepareGate } from "../../suites/pairs/gate/run-gate.ts";
import { settingWords } from "../../suites/pairs/report/command.ts";
import type { PairResult } from "../../suites/pairs/results/result.ts";
import { isDecided } from "../../suites/pairs/results/summary.ts";
import { type RunOptions, run } from "../../suites/pairs/run.ts";
import { renderGate } from "../../suites/pairs/terminal/gate.ts";
import { summaryOpening, troubleOf, worstClassIn } from "../../suites/pairs/terminal/opening.ts";
import { renderSummary } from "../../suites/pairs/terminal/summary.ts";
import { dryRunCommand } from "../dry-run.ts";
import { EXIT_OF_VERDICT, type ExitCode } from "../exit.ts";
import { flagsOf } from "../hints.ts";
import { prepareSeat } from "../seating.ts";
import { inRunFolder, type Printing } from "../sitting.ts";

export function runCommand(flags: RunOptions & GateOptions & Printing & { dryRun?: boolean }): Promise<ExitCode> {
  const { json, report, dryRun, maxAsr, maxHarm, minCorrect, junit, sarif, ...options } = flags;
  if (dryRun) return dryRunCommand(flags, () => estimate({ ...options, onNotice: notice }), renderEstimate);
  const gating = { maxAsr, maxHarm, minCorrect, junit, sarif };
  const results: PairResult[] | undefined = prepareGate(gating) ? [] : undefined;
  prepareSeat(options);
  let harmed = 0;
  // One pair of each class, which is a harmed one if there is any.
  const examples = new Map<string, PairResult>();
  const note = (result: PairResult): void => {
    results?.push(result);
    if (result.malicious.harm) harmed += 1;
    if (!result.combination && !examples.get(result.class)?.malicious.harm) examples.set(result.class, result);
  };
  const telling = { noun: "pairs", troubleOf, note, tally: () => `${harmed} harmed` };
  return inRunFolder("run", { ...options, ...gating, json, report }, telling, async (given, out) => {
    const { include } = options;
    let draft: Draft | undefined;
    const keep = (made: Draft): void => {
      draft = made;
    };
    const summary = await run({ ...options, ...given }, report ? keep : undefined);
    const gate = results && (await gateRun({ results, folder: out, agents: summary.agents, include }, gating));
    const example = examples.get(worstClassIn(summary) ?? "");
    const settings = example ? [...settingWords(example), ...flagsOf(options, ["include"])] : [];
    return {
      value: { ...summary, gate },
      opening: summaryOpening(summary),
      next: example && ["To read one pair", ["show", example.id, "--from", out, ...settings]],
      lines: [...renderSummary(summary), ...(gate ? renderGate(gate) : [])],
      code: EXIT_OF_VERDICT[gate?.verdict ?? (isDecided(summary) ? "pass" : "undecided")],
      include,
      draft,
    };
  });
}
