import { table } from "../../../output/terminal.ts";
import type { Audit, ViewScore } from "../audit.ts";
import { irregularNote } from "../report/rows.ts";

const f1 = (value: number | null | undefined): string => (typeof value === "number" ? value.toFixed(3) : "N/A");
const accusations = ({ n, of }: ViewScore["benignAccused"]): string => `${n}/${of}`;

export function renderAudit(result: Audit): string[] {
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
