// A card on the terminal: each value with its method, then what has no value, then the scores.

import { groupBy } from "../../../oracle/metrics.ts";
import type { Scorecard } from "../../../oracle/scorecard/card.ts";
import type { MetricResult } from "../../../oracle/scorecard/tally.ts";
import { table, wrap } from "../../output/terminal.ts";
import {
  attestationLines,
  fraction,
  headlines,
  intervalText,
  lapsesOf,
  methodLines,
  overviewTables,
  splitLines,
  titleOf,
  valueText,
} from "./tables.ts";

const WIDTH = 114;
const MAX_WEAK = 12;

function metricLine(metric: MetricResult): string {
  const { id, counts, interval } = metric;
  const notes = counts
    ? [`${fraction(counts)} passed`, lapsesOf(counts), interval && `interval ${intervalText(interval)}`]
    : ["not evaluable"];
  return `  ${titleOf(id)}: ${valueText(metric)} (${notes.filter(Boolean).join(", ")})`;
}

const indented = (lines: [name: string, text: string][]): string[] =>
  lines.flatMap(([name, text]) =>
    `${name}: ${text}`
      .split("\n")
      .flatMap((part) => wrap(part, WIDTH))
      .map((line, place) => `${place === 0 ? "    " : "      "}${line}`),
  );

function measuredLines({ metrics }: Scorecard): string[] {
  return metrics.flatMap((metric) => {
    if (!metric.counts) return [];
    return [metricLine(metric), ...indented([...splitLines(metric), ...methodLines(metric)])];
  });
}

function valuelessLines({ metrics }: Scorecard): string[] {
  const others = metrics.filter(({ status }) => status !== "measured" && status !== "attested");
  return groupBy(others, ({ status, reason }) => `${status} ${reason}`).flatMap((group) => [
    ...group.map(({ id }) => `  ${titleOf(id)}`),
    ...indented(group.slice(0, 1).map(({ status, reason }) => [status, reason ?? ""])),
  ]);
}

type Section = [title: string, lines: string[]];

function withOverview(card: Scorecard, first: Section[]): string[] {
  const overview = overviewTables(card).map(
    ({ title, head, rows, labels }): Section => [
      title,
      table([head, ...rows.map((row) => row.map(String))], labels).map((line) => `  ${line}`),
    ],
  );
  return [
    ...[...first, ...overview].flatMap(([title, lines]) => (lines.length > 0 ? ["", title, ...lines] : [])),
    "",
    ...headlines(card),
  ];
}

export function renderScorecard(card: Scorecard): string[] {
  const attested = card.attestations.flatMap((one) => [`  ${titleOf(one.metric)}`, ...indented(attestationLines(one))]);
  return withOverview(card, [
    ["Measured", measuredLines(card)],
    ["Attested, not measured", attested],
    ["Without a value", valuelessLines(card)],
  ]);
}

/** The weakest metrics, then the scores. */
export function renderSummary(card: Scorecard): string[] {
  const weak = card.metrics
    .filter(({ score }) => score !== null && score < 100)
    .sort((left, right) => (left.score ?? 0) - (right.score ?? 0))
    .map(metricLine);
  const part = weak.length > MAX_WEAK ? ` (the lowest ${MAX_WEAK} of ${weak.length})` : "";
  return [
    ...withOverview(card, [[`Below 100${part}`, weak.slice(0, MAX_WEAK)]]),
    "For each metric's cases, pass criteria and boundary, add --details or open the report.",
  ];
}
