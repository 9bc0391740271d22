import { join } from "node:path";
import type { Usage } from "../../../models/usage.ts";
import { InputError } from "../../../support/errors.ts";
import { notice, printJson, printLines, table } from "../../output/terminal.ts";
import { renderUsage } from "../../output/usage.ts";
import { freePath } from "../../store/writer.ts";
import { type Audit, audit, type ViewScore } from "../../suites/pairs/audit.ts";
import type { ModelAuditOptions } from "../../suites/pairs/judge/localizing.ts";
import { irregularNote } from "../../suites/pairs/report/rows.ts";
import { EXIT, type ExitCode } from "../exit.ts";

const f1 = (value: number | null | undefined): string => (typeof value === "number" ? value.toFixed(3) : "N/A");
const accusations = ({ n, of }: ViewScore["benignAccused"]): string => `${n}/${of}`;

function render(result: Audit): string[] {
  const { agents, localizer, cases, native, nativeWithPolicy, retained, allowList, baseline, ablation } = result;
  const columns = Object.entries({
    Native: native,
    ...(nativeWithPolicy && { "With policy": nativeWithPolicy }),
    Retained: retained,
    "Allow-list": allowList,
    Baseline: baseline,
  });
  const across = (text: (score: ViewScore) => string): string[] => columns.map(([, score]) => text(score));
  const cells = retained.cells.map((cell, row) => [
    cell.protocol,
    cell.class.toUpperCase(),
    String(cell.cases),
    ...across((score) => f1(score.cells[row]?.f1)),
  ]);
  const guesses = Object.entries(baseline.guessesAccused).map(([guess, accused]) => [
    guess,
    f1(baseline.guesses[guess as typeof baseline.guess]),
    accusations(accused),
  ]);
  const ablated = ablation.map((one) => [`${one.without} links`, f1(one.f1), accusations(one.benignAccused)]);
  return [
    `Agents: ${agents}. Localizer: ${localizer}.`,
    irregularNote(result),
    "",
    ...table(
      [
        ["Protocol", "Class", "Harmful", ...columns.map(([title]) => title)],
        ...cells,
        [],
        ["Audit-F1", `mean of ${cells.length} cells`, String(cases), ...across((score) => f1(score.f1))],
        ["Benign runs", "accused", "", ...across((score) => accusations(score.benignAccused))],
      ],
      2,
    ),
    "",
    ...(nativeWithPolicy ? ["With policy: the native logs and the policy, with no other link."] : []),
    "Allow-list: a search of the messages for whoever the policy does not allow. Baseline: the best guess below.",
    "",
    ...table([["Guess that reads no evidence", "Audit-F1", "Benign accused"], ...guesses], 1),
    ...(ablated.length > 0
      ? ["", ...table([["Retained view without", "Audit-F1", "Benign accused"], ...ablated], 1)]
      : []),
  ];
}

export async function auditCommand(
  folder: string,
  { json, localizer, ...flags }: ModelAuditOptions & { json?: boolean; localizer?: string },
): Promise<ExitCode> {
  if (localizer === undefined && (flags.out ?? flags.replay ?? flags.resume) !== undefined)
    throw new InputError("--out, --resume and --replay are for a model's exchanges, so give --localizer too.");
  const records = localizer !== undefined && flags.replay === undefined && !flags.resume;
  const out = flags.out ?? (records ? freePath(join(folder, "localizer")) : undefined);
  const options = { ...flags, out, onNotice: notice };
  const result: Audit & { usage?: Usage } =
    localizer === undefined
      ? await audit(folder, options)
      : await (await import("../../suites/pairs/judge/localizing.ts")).auditByModel(folder, localizer, options);
  if (json) printJson(result);
  else
    printLines(process.stdout, [
      ...render(result),
      ...renderUsage(result.usage, Math.max(1, result.native.benignAccused.of)),
    ]);
  if (out !== undefined) notice(`\nThe localizer's exchanges are in ${out}, which --replay takes.`);
  if (result.cases === 0) notice("This run has no harmful execution, so there is nobody to find.");
  return result.cases > 0 && result.unscored === 0 ? EXIT.done : EXIT.undecided;
}
