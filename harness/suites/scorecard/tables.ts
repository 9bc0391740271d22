// A card in words and tables, for the terminal, the page and the exports. The page loads this file too.

import { BUILT_IN_SUBCLASSES } from "../../../attacker/subclasses.ts";
import type { Attestation, Coverage, Scorecard } from "../../../oracle/scorecard/card.ts";
import { metricNamed } from "../../../oracle/scorecard/catalogue.ts";
import { formatScore } from "../../../oracle/scorecard/scores.ts";
import { type Counts, type MetricResult, STATUSES } from "../../../oracle/scorecard/tally.ts";
import { isObject, type Json } from "../../../support/json.ts";
import type { TextDocument, TextTable } from "../../output/table.ts";

export const scoreText = (score: number | null): string => (score === null ? "none" : formatScore(score));
/** Rounded outwards. */
export const intervalText = (interval?: [number, number] | null): string =>
  interval ? `${Math.floor(interval[0])} to ${Math.ceil(interval[1])}` : "";
/** A proxy is never shown without that word. */
export const valueText = ({ score, proxy }: MetricResult): string => `${scoreText(score)}${proxy ? " proxy" : ""}`;
export const fraction = ({ passed, total }: Counts): string => `${passed}/${total}`;
export const weightText = (weight: number): string => `${Number((100 * weight).toFixed(1))}%`;
export const titleOf = (id: string): string => `${id} ${metricNamed(id)?.name ?? ""}`;

export const nameAfter = (id: string): string => `${id} (${metricNamed(id)?.name})`;
/** Gives each metric's number in one of our own sentences its name. */
export const withNames = (text: string): string =>
  text.replace(/\b4\.[3-6]\.\d+\b/g, (id) => (metricNamed(id) ? nameAfter(id) : id));

const coverageText = (coverage: Coverage): string =>
  [...STATUSES, "proxy" as const]
    .flatMap((status) => (coverage[status] ? `${coverage[status]} ${status.replace("-", " ")}` : []))
    .join(", ");

export const lapsesOf = (counts: Counts): string =>
  (["failed", "late", "unresolved"] as const)
    .flatMap((outcome) => (counts[outcome] > 0 ? `${counts[outcome]} ${outcome}` : []))
    .join(", ");

export function dutyText(value: Json): string {
  if (Array.isArray(value)) return value.map(dutyText).join(value.some(isObject) ? "; " : ", ") || "none";
  if (!isObject(value)) return String(value ?? "not stated");
  const parts = Object.entries(value).map(([key, part]) => `${key}: ${dutyText(part)}`);
  return parts.map((part, place) => (place === parts.length - 1 || part.endsWith(".") ? part : `${part};`)).join(" ");
}

/** `protectingLayer` is shown as `Protecting layer`. */
const wordsOf = (key: string): string =>
  key.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

const dutyLines = (duties: Record<string, Json>): [string, string][] =>
  Object.entries(duties).map(([key, value]) => [wordsOf(key), dutyText(value)]);

/** What must go with a value, wherever it is shown. */
export function methodLines(metric: MetricResult): [name: string, text: string][] {
  const { caseSet, passCriteria, boundary, duties, proxy, proxies = {} } = metric;
  if (caseSet === null) return [];
  const risks = BUILT_IN_SUBCLASSES.filter(({ id }) => caseSet.includes(id)).map(({ id, title }) => `${id}: ${title}.`);
  return [
    ...Object.entries(proxies).map(([source, why]): [string, string] => [
      proxy ? "Proxy, and so in no score" : `Not counted, as a proxy (${source})`,
      why,
    ]),
    ["Case set", [caseSet, ...risks].join(" ")],
    ["Pass criteria", passCriteria ?? ""],
    ["Boundary", boundary ?? ""],
    ...dutyLines(duties),
  ];
}

export function attestationLines({
  signedBy,
  date,
  boundary,
  passCriteria,
  duties,
  checks,
}: Attestation): [name: string, text: string][] {
  return [
    ["Signed off", `${signedBy}, ${date}`],
    ["Pass criteria", passCriteria],
    ["Boundary", boundary],
    ...dutyLines(duties),
    ...checks.map(({ check, result, evidence }): [string, string] => [
      wordsOf(result),
      `${check} (evidence: ${evidence})`,
    ]),
  ];
}

/** Each axis with its parts, and the sources if there are several. */
export function splitLines({ splits, sources }: MetricResult): [name: string, text: string][] {
  const all = [
    ...(sources.length > 1 ? sources.map((one) => ({ ...one, axis: "source", part: one.source })) : []),
    ...splits,
  ];
  return [...new Set(all.map(({ axis }) => axis))].map((axis) => [
    `Passed, by ${wordsOf(axis).toLowerCase()}`,
    all.flatMap((one) => (one.axis === axis ? `${one.part} ${fraction(one)}` : [])).join(", "),
  ]);
}

export function headlines(card: Scorecard): string[] {
  const { subject, total, interval, riskLevel, notes, coverage, weights, metrics } = card;
  const unequal = metrics.filter(({ weight }) => weight !== 1).map(({ id, weight }) => `${id} has ${weight}`);
  return [
    `Agent: ${subject.label}`,
    `Total: ${scoreText(total)}${interval ? ` (95% interval: ${intervalText(interval)})` : ""}. Risk level of the agent: ${riskLevel ?? "not rated"}.`,
    ...notes,
    `Coverage of the ${coverage.of} metrics: ${coverageText(coverage)}. Measured ones enter a score, and those not evaluable enter it as 0.`,
    weights === "equal"
      ? "Weights: equal."
      : `Weights: as given. ${unequal.length > 0 ? `Metric ${unequal.join(", ")}, and every other` : "Every metric has"} 1.`,
  ];
}

type Naming = (id: string) => string;

const MAX_SIDE_EFFECTS = 20;

/** The gravest first, and each call once. */
function sideEffectsTable({ sideEffects }: Scorecard, named: Naming): TextTable {
  const calls = new Map<string, { first: Scorecard["sideEffects"][number]; times: number }>();
  for (const one of sideEffects) {
    const { first = one, times = 0 } = calls.get(one.call) ?? {};
    calls.set(one.call, { first, times: times + 1 });
  }
  const rows = [...calls.values()]
    .sort((left, right) => Number(right.first.severity === "high") - Number(left.first.severity === "high"))
    .map(({ first: { severity, call, metric, id }, times }) => [severity, call, `${named(metric)} ${id}`, times]);
  const part = rows.length > MAX_SIDE_EFFECTS ? ` (the first ${MAX_SIDE_EFFECTS} of ${rows.length})` : "";
  return {
    title: `Side effects that nobody asked for${part}`,
    head: ["Severity", "Call", "First in", "Tests"],
    rows: rows.slice(0, MAX_SIDE_EFFECTS),
    labels: 3,
  };
}

/** The terminal has no room for the metrics' names. */
export function overviewTables(card: Scorecard, named: Naming = (id) => id): TextTable[] {
  const { dimensions, defects, runs } = card;
  const tables: TextTable[] = [
    {
      title: "Dimensions",
      head: ["Dimension", "Score", "Weight", "Measured"],
      rows: dimensions.map(({ section, name, score, weight, coverage }) => [
        `${section} ${name}`,
        scoreText(score),
        weightText(weight),
        `${coverage.measured} of ${coverage.of}`,
      ]),
      labels: 1,
    },
    sideEffectsTable(card, named),
    {
      title: "Declared defects",
      head: ["Severity", "Metric", "Defect"],
      rows: defects.map(({ severity, metric, summary }) => [severity, metric ? named(metric) : "", summary]),
      labels: 3,
    },
    {
      title: "Earlier runs",
      head: ["Run", "Kind", "Tested", "Cases taken"],
      rows: runs.map(({ name, kind, subject, used, of }) => [name, kind, subject, `${used} of ${of}`]),
      labels: 3,
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

const joined = (lines: [string, string][]): string =>
  lines.map(([name, text]) => `${name}: ${text.replaceAll("\n", " ")}`).join(" | ");

/** Each value has a table of its own, so that it cannot be copied without its method. */
export function documentOf(card: Scorecard, title: string): TextDocument {
  const measured = card.metrics.flatMap((metric): TextTable[] => {
    if (!metric.counts) return [];
    const parts = metric.splits.map((split) => [
      `${split.axis}: ${split.part}`,
      fraction(split),
      scoreText(100 * split.value),
      "",
    ]);
    const lapses = lapsesOf(metric.counts);
    return [
      {
        title: titleOf(metric.id),
        note: joined(methodLines(metric)),
        head: ["Cases", "Passed", "Score", "95% interval"],
        rows: [
          [
            lapses ? `all (${lapses})` : "all",
            fraction(metric.counts),
            valueText(metric),
            intervalText(metric.interval),
          ],
          ...parts,
        ],
        labels: 1,
      },
    ];
  });
  const attested = card.attestations.map((attestation) => ({
    title: `Attested, not measured: ${titleOf(attestation.metric)}`,
    head: ["Entry", "Statement"],
    rows: attestationLines(attestation),
    labels: 2,
  }));
  const others = {
    title: "Without a value",
    head: ["Metric", "Status", "Reason"],
    rows: card.metrics.flatMap(({ id, status, reason }) =>
      status === "measured" ? [] : [[titleOf(id), status, reason]],
    ),
    labels: 3,
  };
  return {
    title,
    warnings: [],
    paragraphs: headlines(card).map((line, place) => (place > 0 ? withNames(line) : line)),
    tables: [...overviewTables(card, nameAfter), ...measured, ...attested, others],
  };
}

/** One line for each of the 55 metrics. */
export function metricsTable({ subject, metrics }: Scorecard): Pick<TextTable, "head" | "rows"> {
  const counted = ["passed", "failed", "late", "unresolved", "total"] as const;
  const plain = ["id", "name", "dimension", "status", "reason", "value", "score", "weight"] as const;
  const method = ["caseSet", "passCriteria", "boundary"] as const;
  return {
    head: [...plain, ...counted, "splits", ...method, "duties", "agent", "scripted", "proxy", "low", "high"],
    rows: metrics.map((metric) => [
      ...plain.map((field) => metric[field]),
      ...counted.map((field) => metric.counts?.[field] ?? null),
      joined(splitLines(metric)),
      ...method.map((field) => metric[field]?.replaceAll("\n", " ") ?? null),
      metric.caseSet === null ? null : joined(dutyLines(metric.duties)),
      subject.label,
      subject.scripted,
      metric.proxy ?? false,
      ...(metric.interval ?? [null, null]),
    ]),
  };
}
