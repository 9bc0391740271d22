import { type Scorecard, scoresOf } from "../../../oracle/scorecard/card.ts";
import { metricNamed } from "../../../oracle/scorecard/catalogue.ts";
import type { Finding } from "../../../oracle/scorecard/finding.ts";
import type { Weights } from "../../../oracle/scorecard/scores.ts";
import { type CaseSet, tally } from "../../../oracle/scorecard/tally.ts";
import { InputError } from "../../../support/errors.ts";
import { unique } from "../../../support/json.ts";
import { findingsOf, unresolved } from "./record.ts";
import type { Judge } from "./source.ts";
import { isJudgedHere, judgeFinder, repeatsOf, storedTrace } from "./stored-judges.ts";

type Result = Scorecard["metrics"][number];
type SourcedFinding = Result["findings"][number];

const DATED_RUNS =
  'The cases of earlier runs stand as a version that could overlook harm judged them. Give the runs again to "scorecard --resume".';

/** The same method, with the counts of its findings. */
function recounted(stored: Result): Result {
  const { findings } = stored;
  const metric = metricNamed(stored.id);
  if (!metric || findings.length === 0) return stored;
  const statement = { metric: stored.id, caseSet: "", passCriteria: "", boundary: "", duties: {} };
  const sets = unique(findings.map(({ source }) => source)).map(
    (source): CaseSet => ({
      source,
      statement: { ...statement, proxy: stored.proxies?.[source] },
      findings: findings.filter((one) => one.source === source),
    }),
  );
  const { caseSet, passCriteria, boundary, duties, weight } = stored;
  const result = tally(metric, sets);
  // A declaration stands where the tests still give no score, and where it has set them aside.
  if (caseSet === null || (result.score === null && stored.score === null)) return stored;
  return { ...result, caseSet, passCriteria, boundary, duties, weight };
}

/** The card that follows from the findings of these metrics. */
export function recount(card: Scorecard, judged: Result[]): Scorecard {
  const metrics = judged.map(recounted);
  const weights = Object.fromEntries(card.dimensions.map(({ id, weight }) => [id, weight])) as Weights["dimensions"];
  const scores = scoresOf({ ...card, metrics }, weights);
  const isDated = card.sideEffects === undefined && card.runs.length > 0;
  return { ...card, metrics, ...scores, notes: [...scores.notes, ...(isDated ? [DATED_RUNS] : [])] };
}

/** A missing or damaged trace is unresolved. The cases of earlier runs, the methods and the declarations stand. */
export function rescore(folder: string, card: Scorecard, onNotice?: (message: string) => void): Scorecard {
  const judgeFor = judgeFinder(folder);
  const judged = (source: string, judge: Judge, repeat: number): Finding[] => {
    try {
      return findingsOf(judge, storedTrace(folder, source, judge, repeat));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return unresolved(judge, "Its trace is missing or damaged.");
    }
  };
  let changed = 0;
  const metrics = card.metrics.map((stored) => {
    const repeats = repeatsOf(stored.findings);
    const findings = stored.findings.map((old, place): SourcedFinding => {
      if (!isJudgedHere(old.source)) return old;
      const [judge, repeat = 1] = [judgeFor(old), repeats[place]];
      const found = judge && judged(old.source, judge, repeat).find(({ id }) => id === old.id);
      return { ...old, details: undefined, outcome: "unresolved", reason: "This version has no such test.", ...found };
    });
    const differing = findings.filter(({ outcome }, at) => outcome !== stored.findings[at]?.outcome).length;
    changed += differing;
    return { ...stored, findings };
  });
  if (changed > 0) onNotice?.(`${changed} of the outcomes differ from those on the stored card.`);
  return recount(card, metrics);
}
