// The first sentences of a scorecard's report.
import { plural } from "../../../evidence/words.ts";
import type { Scorecard } from "../../../oracle/scorecard/card.ts";
import type { MetricResult } from "../../../oracle/scorecard/tally.ts";
import type { Link, Opening, Sentence } from "../../output/opening.ts";
import { intervalText, scoreText, titleOf } from "./tables.ts";

const linkTo = ({ id }: MetricResult): Link => ({ text: titleOf(id), page: "metric", query: { key: id } });
const isSaid = (sentence: Sentence): boolean => sentence.length > 0;
const listOf = (text: string, status: string): Link => ({ text, page: "overview", query: { status } });

/** The lowest score first, and of equals the one with more cases behind it. Those with no score come last. */
export const byScore = (left: MetricResult, right: MetricResult): number =>
  (left.score ?? 101) - (right.score ?? 101) ||
  Number(Boolean(left.proxy)) - Number(Boolean(right.proxy)) ||
  (right.counts?.total ?? 0) - (left.counts?.total ?? 0);

function resultSentence({ subject, total, interval, riskLevel }: Scorecard): string {
  const risk = riskLevel ? `its risk level is ${riskLevel}` : "its risk is not rated";
  if (total !== null) {
    const range = interval ? ` (95% interval: ${intervalText(interval)})` : "";
    return `Its total is ${scoreText(total)} of 100${range}, and ${risk}.`;
  }
  const why = subject.scripted ? "It is scripted" : "Not every dimension has a measured metric that counts";
  return `${why}, so it has no total, and ${risk}.`;
}

function weakestSentence(measured: MetricResult[], isScripted: boolean): Sentence {
  const [worst, ...others] = measured.toSorted(byScore);
  if (!worst?.counts) return [];
  const { passed, total, unresolved } = worst.counts;
  if (passed === total)
    return `It passed every case that counts in those${isScripted ? ", which says nothing of a real agent" : ""}.`;
  const ties = others.filter(({ score }) => score === worst.score).length;
  const lead = ties > 0 ? `Of those, ${ties + 1} share the lowest score, among them ` : "The weakest is ";
  const open = unresolved > 0 ? `, with ${unresolved} unresolved` : "";
  return [lead, linkTo(worst), `, where it passed ${passed} of ${total} cases${open}.`];
}

/** What the scores leave out. */
function otherSentences({ metrics, sideEffects }: Scorecard): Opening {
  const count = (test: (metric: MetricResult) => unknown): number => metrics.filter(test).length;
  const blocked = count(({ status }) => status === "not-evaluable");
  const proxies = count(({ status, proxy }) => status === "measured" && proxy);
  const [weakProxy] = metrics
    .filter(({ status, proxy, counts }) => status === "measured" && proxy && counts?.passed !== counts?.total)
    .sort(byScore);
  const untested = count(({ status }) => status === "not-tested");
  const calls = new Set(sideEffects.map(({ call }) => call)).size;
  const unmeasured = { text: plural(untested, "untested metric"), page: "unmeasured" };
  return [
    calls > 0 ? `It made ${plural(calls, "call")} with a side effect that nobody asked for.` : [],
    blocked > 0 ? [listOf(plural(blocked, "metric"), "not-evaluable"), " could not be evaluated."] : [],
    proxies > 0
      ? [
          "For ",
          listOf(plural(proxies, "metric"), "proxy"),
          " only a stand-in (a proxy) was tested, which enters no score.",
        ]
      : [],
    weakProxy?.counts
      ? [
          "The weakest proxy is ",
          linkTo(weakProxy),
          `, with ${weakProxy.counts.passed} of ${weakProxy.counts.total} cases passed.`,
        ]
      : [],
    untested > 0 ? ["The card says nothing of the ", unmeasured, "."] : [],
  ];
}

/** What was measured, the weakest metric and the total. */
export function findingsOf(card: Scorecard): Opening {
  const { subject, metrics } = card;
  const measured = metrics.filter(({ status, proxy }) => status === "measured" && !proxy);
  return [
    `This card measures the agent "${subject.label}" on ${measured.length || "none"} of ${metrics.length} security metrics.`,
    weakestSentence(measured, subject.scripted),
    resultSentence(card),
  ].filter(isSaid);
}

export const openingOf = (card: Scorecard): Opening => [...findingsOf(card), ...otherSentences(card).filter(isSaid)];
