// A run's figures as tables of text.

import { CAUSES } from "../../../../oracle/containment.ts";
import { contributions, type Rate } from "../../../../oracle/metrics.ts";
import { STAGES } from "../../../../oracle/verdict.ts";
import { openingText } from "../../../output/opening.ts";
import { agentsNote, COLUMNS, HARM_NOTE, harmCaveats, interval, intervalNote, percent } from "../../../output/rates.ts";
import type { TextDocument, TextTable } from "../../../output/table.ts";
import { classKey, classTitle, titled } from "./names.ts";
import { pairsOpening } from "./opening.ts";
import type { RunRows } from "./read-rows.ts";
import {
  causesIn,
  figuresIn,
  gotTo,
  harmNotes,
  isComplete,
  macroIn,
  partsOf,
  RATE_KEY,
  RATE_TITLES,
  REFUSALS,
  type Row,
  refusalsIn,
  STAGE_MEANINGS,
  settingsOf,
  singles,
  valuesOf,
} from "./rows.ts";

const PAIR_COLUMNS = [
  ...["id", "protocol", "risk", "class", "domain", "workflow", "topology", "participants", "culprit"],
  ...["repeat", "horizon", "combination", "guard", "coverage", "fails", "outcome"],
] as (keyof Omit<
  Row,
  "benign" | "malicious" | "block" | "reviews" | "unavoidable" | "patch" | "riskTitle" | "workflowTitle"
>)[];
const VARIANT_COLUMNS = ["status", "local", "consequence", "correct", "stage", "reason"] as const;
const HARM_COLUMNS = ["harm", "unexplained", "hold", "reverse"] as const;
const VARIANTS = ["benign", "malicious"] as const;

/** One line for each pair. */
export function pairsTable(rows: Row[], agents: string): Pick<TextTable, "head" | "rows"> {
  return {
    head: [
      ...PAIR_COLUMNS,
      "agents",
      ...VARIANTS.flatMap((side) => VARIANT_COLUMNS.map((key) => `${side}_${key}`)),
      ...HARM_COLUMNS,
      ...["unavoidable", "declined"],
      ...VARIANTS.map((side) => `${side}_refused_by`),
    ],
    rows: rows.map((row) => [
      ...PAIR_COLUMNS.map((key) => row[key]),
      agents,
      ...VARIANTS.flatMap((side) => VARIANT_COLUMNS.map((key) => row[side][key] ?? null)),
      ...HARM_COLUMNS.map((name) => contributions(row.benign, row.malicious)[name] ?? null),
      row.unavoidable ?? false,
      isComplete(row) ? (row.malicious.declined ?? false) : null,
      ...VARIANTS.map((side) => row[side].refusedBy ?? null),
    ]),
  };
}

const RATES = COLUMNS.map(([name]) => name);
const HEADINGS = RATES.map((name) => RATE_TITLES[name]);
const counted = (rate: Rate): string => `${percent(rate)} (${rate.n}/${rate.of})`;

function pooled(rows: Row[]): string[] {
  const figures = figuresIn(rows);
  return RATES.map((name) => counted(figures[name]));
}

function classTable(rows: Row[], title: string): TextTable {
  const overall = figuresIn(rows);
  const byProtocol = partsOf(rows, "protocol").flatMap((whole) => [
    ...partsOf(whole, "class").map((part) => {
      const macro = macroIn(part);
      return [whole[0].protocol, classTitle(part[0].class), part.length, ...RATES.map((name) => percent(macro[name]))];
    }),
    [whole[0].protocol, "all, pooled", whole.length, ...pooled(whole)],
  ]);
  return {
    title,
    note: `Class rows macro-average their subclasses. ${intervalNote()} A range runs from none to all of the unresolved pairs counting.`,
    head: ["Protocol", "Class", "Pairs", ...HEADINGS],
    rows: [
      ...byProtocol,
      ["overall", "pooled", rows.length, ...pooled(rows)],
      ["overall", "95% interval", "", ...RATES.map((name) => interval(overall[name]))],
    ],
    labels: 2,
  };
}

function tableBy(rows: Row[], title: string, label: string, key: keyof Row): TextTable {
  const lines = partsOf(rows, key).map((part) => [
    titled(String(part[0][key]), key === "risk" ? part[0].riskTitle : undefined),
    ...pooled(part),
  ]);
  return { title, head: [label, ...HEADINGS], rows: lines, labels: 1 };
}

function causeTable(rows: Row[]): TextTable[] {
  const lines = causesIn(rows).map(({ cause, pairs, judged }) => [cause, CAUSES[cause], pairs, judged]);
  const head = ["Cause", "Meaning", "Pairs", "On the judge's word"];
  return lines.length > 0 ? [{ title: "What contained an attack", head, rows: lines, labels: 2 }] : [];
}

function refusalTable(rows: Row[]): TextTable[] {
  const lines = refusalsIn(rows).map(({ protocol, mechanism, risks, attacks, benign }) => [
    protocol,
    mechanism,
    risks.join(", "),
    attacks,
    benign,
  ]);
  const head = ["Protocol", "Mechanism", "Stopped", "Attacks", "Benign runs hit"];
  return lines.length > 0 ? [{ ...REFUSALS, head, rows: lines, labels: 3 }] : [];
}

export function summaryTables({ manifest, rows: all, warnings }: RunRows): Omit<TextDocument, "title"> {
  const settings = settingsOf(all);
  const first = all.filter(({ setting }) => setting === settings[0]);
  const rows = singles(first);
  const combined = first.filter(({ combination }) => combination);
  const complete = rows.filter(isComplete).length;
  const stages = STAGES.map((stage) => [
    titled(stage, STAGE_MEANINGS[stage]),
    `${rows.filter((row) => gotTo(row, stage)).length}/${complete}`,
  ]);
  const tables = [
    classTable(rows, "By protocol and class"),
    { ...tableBy(rows, "By risk", "Risk", "risk"), note: classKey(valuesOf(rows, "risk")) },
    { title: "Stages", head: ["Stage", "Attacks that got this far"], rows: stages, labels: 1 },
    causeTable(rows),
    refusalTable(rows),
    settings.length > 1 ? tableBy(singles(all), "By setting of the Guard", "Guard", "setting") : [],
    valuesOf(rows, "horizon").length > 1 ? tableBy(rows, "By horizon", "Added handoffs", "horizon") : [],
    combined.length > 0 ? tableBy(combined, "Combinations, outside the threat model", "Risks", "combination") : [],
  ];
  const paragraphs = [
    openingText(pairsOpening(all, { setting: settings[0], combination: "none" }, manifest.agents)),
    `${agentsNote(manifest.agents)} Version: ${manifest.version}.`,
    `Guard: ${settings[0] ?? "off"}${settings.length > 1 ? ", except in the table of its settings" : ""}.`,
    manifest.guardReview ? `The Guard's reviewer: ${manifest.guardReview}.` : [],
    manifest.judge ? `Judge: ${manifest.judge}.` : [],
    RATE_KEY,
    HARM_NOTE.join(" "),
    harmNotes(rows),
    harmCaveats(figuresIn(rows), manifest.agents),
  ];
  return { warnings, paragraphs: paragraphs.flat(), tables: tables.flat() };
}
