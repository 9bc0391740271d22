import { type Audit, audit, type ViewScore } from "../../audit.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { notice, printJson, printLines, table } from "../render/text.ts";

const f1 = (value: number | null | undefined): string => (typeof value === "number" ? value.toFixed(3) : "N/A");
const accusations = ({ benignAccused: { n, of } }: ViewScore): string => `${n}/${of}`;

function render({ agents, localizer, cases, native, retained, baseline, ablation }: Audit): string[] {
  const cells = retained.cells.map((cell, row) => [
    cell.protocol,
    cell.class.toUpperCase(),
    String(cell.cases),
    f1(native.cells[row]?.f1),
    f1(cell.f1),
    f1(baseline.cells[row]?.f1),
  ]);
  return [
    `Agents: ${agents}. Localizer: ${localizer}.`,
    "",
    ...table(
      [
        ["Protocol", "Class", "Harmful", "Native", "Retained", "Baseline"],
        ...cells,
        [],
        ["Audit-F1", `mean of ${cells.length} cells`, String(cases), f1(native.f1), f1(retained.f1), f1(baseline.f1)],
        ["Benign runs", "accused", "", accusations(native), accusations(retained)],
      ],
      2,
    ),
    "",
    `The baseline is the best of these guesses: ${Object.entries(baseline.guesses)
      .map(([guess, value]) => `${guess} ${f1(value)}`)
      .join(", ")}.`,
    "",
    ...table(
      [
        ["Retained view without", "Audit-F1", "Benign accused"],
        ...ablation.map((one) => [`${one.without} links`, f1(one.f1), accusations(one)]),
      ],
      1,
    ),
  ];
}

export async function auditCommand(folder: string, { json }: { json?: boolean }): Promise<ExitCode> {
  const result = await audit(folder, { onNotice: notice });
  if (json) printJson(result);
  else printLines(process.stdout, render(result));
  if (result.cases === 0) notice("This run has no harmful execution, so there is nobody to find.");
  return result.cases > 0 && result.unscored === 0 ? EXIT.done : EXIT.undecided;
}
