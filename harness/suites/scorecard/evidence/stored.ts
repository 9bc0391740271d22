// The evidence of the cases that did not pass, from the traces in a card's folder.
import type { Scorecard } from "../../../../oracle/scorecard/card.ts";
import type { Exhibit } from "../../../../oracle/scorecard/finding.ts";
import { judgeFinder, repeatsOf, storedTrace } from "../stored-judges.ts";

/** For each metric, and each of its findings in their order. Null is a trace that is missing or damaged. */
export function evidenceOf(folder: string, card: Scorecard): (Exhibit[] | null)[][] {
  const judgeOf = judgeFinder(folder);
  return card.metrics.map(({ findings }) => {
    const repeats = repeatsOf(findings);
    return findings.map((finding, place) => {
      if (finding.outcome === "passed" || finding.evidence) return finding.evidence ?? [];
      try {
        const judge = judgeOf(finding);
        return judge?.show?.(storedTrace(folder, finding.source, judge, repeats[place] ?? 1), finding) ?? [];
      } catch {
        // A trace has no schema, so one of another shape throws anything. The card stands without it.
        return null;
      }
    });
  });
}
