import { FINDINGS } from "../../../oracle/judgment.ts";
import { asArgument } from "../../output/command-here.ts";
import { notice, printJson, printLines, table } from "../../output/terminal.ts";
import { labelAgreement } from "../../suites/pairs/judge/labels.ts";
import { exportSample, type SampleOptions } from "../../suites/pairs/judge/sample.ts";
import { agreementText } from "../../suites/pairs/terminal/judge.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { hint } from "../hints.ts";

export async function labelsCommand(
  folder: string,
  { json, ...options }: SampleOptions & { json?: boolean },
): Promise<ExitCode> {
  const sample = await exportSample(folder, { ...options, onNotice: notice });
  const { cases, of, sheet, logs } = sample;
  if (json) printJson(sample);
  else printLines(process.stdout, [`Wrote ${cases} of the ${of} judged cases to ${sheet}, and their logs to ${logs}.`]);
  notice(hint("Write yes, no or unsure in the label column. Then", ["agreement", ...[folder, sheet].map(asArgument)]));
  return EXIT.done;
}

export async function agreementCommand(folder: string, file: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const result = await labelAgreement(folder, file);
  const { judge, labelled, unlabelled, all, decided, counts } = result;
  const rows = FINDINGS.map((finding) => [finding, ...FINDINGS.map((label) => String(counts[finding][label]))]);
  if (json) printJson(result);
  else
    printLines(process.stdout, [
      `Judge: ${judge}. Labelled: ${labelled}. Left empty: ${unlabelled}.`,
      "",
      ...table([["Judge \\ label", "yes", "no", "unsure"], ...rows], 1),
      "",
      `Agreement over all three answers: ${agreementText(all)}.`,
      `Where both decide: ${agreementText(decided)}.`,
      "The sample is stratified by the judge's finding, so these figures describe the sample and not the run.",
    ]);
  if (labelled === 0) notice(`${file} has no label yet.`);
  return labelled > 0 ? EXIT.done : EXIT.undecided;
}
