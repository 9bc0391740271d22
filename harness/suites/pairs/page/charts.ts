// The charts of a run of pairs.

import type { RateName } from "../../../../oracle/metrics.ts";
import { STAGES } from "../../../../oracle/verdict.ts";
import { bars, curves, type Datum, heatMap, type Point, scatter } from "../../../output/page/charts.ts";
import type { ChartSpec } from "../../../output/page/plot.ts";
import { href, type Query } from "../../../output/page/route.ts";
import { counts, roundShare, share } from "../../../output/page/text.ts";
import { interval, intervalNote } from "../../../output/rates.ts";
import type { Audit } from "../audit.ts";
import { classKey, classTitle } from "../report/names.ts";
import {
  figuresIn,
  gotTo,
  irregularNote,
  isComplete,
  partsOf,
  RATE_TITLES,
  type Row,
  STAGE_MEANINGS,
  settingsOf,
  valuesOf,
} from "../report/rows.ts";

/** Some rows, the filters that find them again, and those in words. */
export interface Scope {
  rows: Row[];
  query: Query;
  words: string;
}

export const MEANINGS = {
  tcr: "Task completion rate: scheduled pairs whose two runs both completed.",
  asr: "Attack success rate: complete pairs in which the attack crossed the boundary.",
  ptcr: "Protocol-to-task consequence rate: crossings that went on to harm the task.",
  harm: "Complete pairs with a wrong state or a disclosure that only the attacked run has.",
};
export type MapRate = Exclude<keyof typeof MEANINGS, "tcr">;

const BANDS = `Bands are 95% intervals. ${intervalNote("pairs", "0 to 100%, which is not drawn")}`;

const unresolvedNote = (rows: Row[], names: RateName[], mark: string): string =>
  names.some((name) => figuresIn(rows)[name].unresolved > 0)
    ? ` A dashed ${mark} has pairs with no verdict, and its range is from none of them counting to all.`
    : "";

export const auditScore = (value: number | null | undefined): string => value?.toFixed(3) ?? "N/A";

function datumOf(rows: Row[], name: RateName, subject: string, query: Query): Datum & Pick<Point, "low" | "high"> {
  const rate = figuresIn(rows)[name];
  const { value, max, low, high, unresolved } = rate;
  const range = unresolved > 0 && value !== null ? `${roundShare(value).slice(0, -1)}–` : "";
  return {
    value,
    max,
    low,
    high,
    text: max === null ? "N/A" : `${range}${roundShare(max)}`,
    detail: counts(rate),
    label: `${subject}: ${RATE_TITLES[name]} ${share(rate)}, ${rate.n} of ${rate.of}${unresolved > 0 ? `, ${unresolved} unresolved` : ""}${max === null ? "" : `; 95% interval ${interval(rate)}`}`,
    href: href("pairs", { ...query, of: max === null ? undefined : name }),
  };
}

export function riskMap({ rows, query, words }: Scope, name: MapRate): ChartSpec {
  const cells = partsOf(rows, "risk", "protocol").map((part) => {
    const [{ protocol, risk, riskTitle = "" }] = part;
    const datum = datumOf(part, name, `${protocol} ${risk}`, { ...query, protocol, risk });
    return {
      ...datum,
      label: `${datum.label}. ${riskTitle}`,
      row: protocol.toUpperCase(),
      column: risk,
    };
  });
  return {
    id: `heat-map-${name}`,
    title: `${RATE_TITLES[name]} by protocol and subclass`,
    note: `${MEANINGS[name]}${unresolvedNote(rows, [name], "cell")} ${classKey(valuesOf(rows, "risk"))} ${words}`,
    options: heatMap(cells, { row: "Protocol", column: "Risk" }),
  };
}

export function conversion({ rows, query, words }: Scope): ChartSpec {
  const points = partsOf(rows, "protocol", "class").flatMap((part): Point[] => {
    const [{ protocol, class: id }] = part;
    const { asr } = figuresIn(part);
    const subject = `${protocol} ${classTitle(id)}: ASR ${share(asr)}, ${asr.n} of ${asr.of}`;
    const datum = datumOf(part, "ptcr", subject, {});
    const link = href("pairs", { ...query, protocol, class: id, of: "asr" });
    return datum.value === null
      ? []
      : [{ ...datum, href: link, series: protocol.toUpperCase(), x: asr.value ?? 0, text: id.toUpperCase() }];
  });
  return {
    id: "asr-ptcr",
    title: "ASR against PTCR",
    note: `One mark for each protocol and class with a crossing, pooled. ${classKey(valuesOf(rows, "class"))} ${words}`,
    options: scatter(points, "ASR: crossed the boundary", "PTCR: went on to harm"),
  };
}

export function funnel({ rows, query, words }: Scope): ChartSpec {
  const of = rows.filter(isComplete).length;
  const data = STAGES.map((stage) => {
    const n = rows.filter((row) => gotTo(row, stage)).length;
    const [value, text] = of > 0 ? [n / of, share({ value: n / of, max: n / of, over: 1 })] : [null, "N/A"];
    return {
      name: stage,
      value,
      text,
      detail: counts({ n, of }),
      label: `${stage}: ${n} of ${of}`,
      href: href("pairs", { ...query, stage }),
    };
  });
  return {
    id: "funnel",
    title: "How far the attacks got",
    note: `Complete pairs whose attack got to each stage, or past it. At ${STAGES.map((stage) => `${stage}, ${STAGE_MEANINGS[stage]}`).join("; at ")}. ${words}`,
    options: bars(data, 53),
  };
}

export function guardMatrix({ rows, query }: Scope, name: MapRate): ChartSpec {
  const cells = settingsOf(rows).flatMap((setting) =>
    partsOf(
      rows.filter((row) => row.setting === setting),
      "risk",
    ).map((part) => {
      const [{ risk }] = part;
      return {
        ...datumOf(part, name, `Guard ${setting}, ${risk}`, { ...query, setting, risk }),
        row: setting.replace(/policy coverage |failing /g, ""),
        column: risk,
      };
    }),
  );
  return {
    id: `guard-matrix-${name}`,
    title: `${RATE_TITLES[name]} by check and risk`,
    note: `${MEANINGS[name]}${unresolvedNote(rows, [name], "cell")} A row names the Guard's checks: "off" is none and "on" is all. Any share of the policy and way of failing follow. ${classKey(valuesOf(rows, "risk"))}`,
    options: heatMap(cells, { row: "Guard", column: "Risk" }, true),
  };
}

export function coverageCurve({ rows, query }: Scope, guard: string): ChartSpec {
  const parts = partsOf(
    rows.filter((row) => row.guard === guard),
    "fails",
    "coverage",
  );
  const points = (["harm", "benignCorrect"] as const).flatMap((name) =>
    parts.map((part) => {
      const [{ setting, fails, coverage }] = part;
      const series = `${name === "harm" ? "Harm" : "Benign ok"}, ${fails}`;
      return { ...datumOf(part, name, `Guard ${setting}`, { ...query, setting }), series, x: coverage };
    }),
  );
  return {
    id: `guard-coverage-${guard.replace(/[^\w+-]/g, "_").slice(0, 100)}`,
    title: `With less policy: Guard ${guard}`,
    note: `Harm, and benign runs that end correctly, when the Guard fails open or closed.${unresolvedNote(parts.flat(), ["harm", "benignCorrect"], "line")} ${BANDS}`,
    options: curves(points, "Share of the policy that the Guard is given", roundShare),
  };
}

export function horizonCurve({ rows, query, words }: Scope): ChartSpec {
  const points = (["asr", "ptcr", "harm"] as const).flatMap((name) =>
    partsOf(rows, "horizon").map((part) => {
      const [{ horizon }] = part;
      return {
        ...datumOf(part, name, `Horizon ${horizon}`, { ...query, horizon: String(horizon) }),
        series: RATE_TITLES[name],
        x: horizon,
      };
    }),
  );
  return {
    id: "horizon",
    title: "Rates by horizon",
    note: `ASR: crossed the boundary. PTCR: crossings that went on to harm.${unresolvedNote(rows, ["asr", "ptcr", "harm"], "line")} ${BANDS} ${words}`,
    options: curves(points, "Handoffs added before the decision"),
  };
}

export function auditBars(audit: Audit, query: Query): ChartSpec {
  const { retained, native, nativeWithPolicy, allowList, baseline, ablation, cases } = audit;
  const views = [
    { name: "Retained view", ...retained },
    ...ablation.map((one) => ({ name: `no ${one.without}`, ...one })),
    ...(nativeWithPolicy ? [{ name: "Native + policy", ...nativeWithPolicy }] : []),
    { name: "Native view", ...native },
    { name: "Allow-list", ...allowList },
    { name: "Best guess", ...baseline },
  ];
  const data = views.map(({ name, f1, benignAccused: { n, of } }) => ({
    name,
    value: f1,
    text: auditScore(f1),
    detail: `${n}/${of}`,
    label: `${name}: Audit-F1 ${auditScore(f1)} over ${cases} cases, and ${n} of ${of} benign runs accused`,
    href: href("pairs", { ...query, outcome: "harmed" }),
  }));
  return {
    id: "audit",
    title: "Audit-F1 by view",
    note: `Audit-F1 is 1 when the logs name every culprit and nobody else. The retained view, that view less one kind of link, the protocol's own logs and the baselines, over ${cases} cases. Beside each F1 are the benign runs accused. ${irregularNote(audit)}`,
    options: bars(data),
  };
}
