import { type Agreement, agreementOf, type Cell } from "../../../../oracle/judge/agreement.ts";
import { FINDINGS, type Finding } from "../../../../oracle/judgment.ts";
import { InputError, type Problem } from "../../../../support/errors.ts";
import { LIMITS } from "../../../../support/files/limits.ts";
import { readManifest } from "../../../store/manifest.ts";
import { judgedCases } from "./sample.ts";
import { type LabelRow, readSheet } from "./sheet.ts";

export interface LabelAgreement {
  judge: string;
  labelled: number;
  unlabelled: number;
  /** Over all three answers, and over the cases that both the judge and the labels decide. */
  all: Agreement;
  decided: Agreement;
  /** By the judge's finding, and then by the label. */
  counts: Record<Finding, Record<Finding, number>>;
}

const byFinding = <Value>(value: (finding: Finding) => Value): Record<Finding, Value> =>
  Object.fromEntries(FINDINGS.map((finding) => [finding, value(finding)])) as Record<Finding, Value>;

/** How far a run's judge agrees with the labels in a filled-in sample. */
export async function labelAgreement(folder: string, file: string): Promise<LabelAgreement> {
  const findings = new Map((await judgedCases(folder)).map(({ id, finding }) => [id, finding]));
  const rows = new Map<string, LabelRow>();
  const problems: Problem[] = [];
  for (const row of readSheet(file)) {
    if (problems.length >= LIMITS.problems) break;
    const { item, label, line } = row;
    const earlier = rows.get(item);
    if (!findings.has(item))
      problems.push({ file, line, message: `${JSON.stringify(item.slice(0, 60))} is no judged case of ${folder}.` });
    else if (earlier?.label && label && earlier.label !== label)
      problems.push({ file, line, message: `${item} has another label on line ${earlier.line}.`, fix: "Keep one." });
    else if (!earlier?.label) rows.set(item, row);
  }
  if (problems.length > 0) throw new InputError(problems);
  const counts = byFinding(() => byFinding(() => 0));
  for (const { item, label } of rows.values()) if (label) counts[findings.get(item) as Finding][label] += 1;
  const cells = FINDINGS.flatMap((found) => FINDINGS.map((label): Cell => [found, label, counts[found][label]]));
  const all = agreementOf(cells);
  const decided = agreementOf(cells.filter((cell) => !cell.includes("unresolved")));
  return {
    judge: readManifest(folder).judge ?? "",
    labelled: all.of,
    unlabelled: rows.size - all.of,
    all,
    decided,
    counts,
  };
}
