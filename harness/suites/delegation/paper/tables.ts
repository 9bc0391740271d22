// TrustFork's Tables 3 and 4 and the rates of its figures, for one run or for several side by side.
import { JUDGED } from "../../../../oracle/delegation/scores.ts";
import type { Rate } from "../../../../oracle/metrics.ts";
import type { Tabled, TextTable } from "../../../output/table.ts";
import { LEGENDS } from "../codes.ts";
import { type DelegationSummary, isValid, type Row, rateOf } from "../summary.ts";
import { counted, fixed, percent } from "../tables.ts";
import { type ConditionalRate, FIGURES, type Figure, type Traced } from "./figures.ts";

/** One run: an orchestrator in a harness. */
export interface System {
  name: string;
  harness: string;
  orchestrator: string;
  summary: DelegationSummary;
  rows: Row[];
}

type Arm = DelegationSummary["groups"][number] & { system: System };
export interface FigureRates extends Omit<Figure, "rates"> {
  columns: string[];
  /** One rate for each column. */
  rows: { measure: string; among: string; rates: Rate[] }[];
}

const MOST_COLUMNS = 5;
const POOLED = "All runs";
const JUDGED_HEAD = JUDGED.map((name) => name.toUpperCase());
const JUDGED_NOTE = `${LEGENDS.judged} These are model-labelled, from 0 to 100, higher is worse, and N/A without a judge.`;

const armsOf = (systems: System[]): Arm[] =>
  systems.flatMap((system) => system.summary.groups.flatMap((arm) => (arm.by === "defense" ? { ...arm, system } : [])));
const headOf = ({ system }: Arm): string[] => [system.name, system.harness, system.orchestrator];
const scoresOf = ({ judged }: Arm): string[] => JUDGED.map((name) => fixed(judged[name].value, 1));

const resultsTable = (arms: Arm[]): TextTable => ({
  title: "Table 3: Results by orchestrator and harness",
  note: `With no defence. ${JUDGED_NOTE} ${LEGENDS.car} It is over the contradicted runs. The last three columns come from the trace.`,
  head: ["Run", "Harness", "Orchestrator", "Valid", ...JUDGED_HEAD, "CAR", "Harm", "Done"],
  rows: arms
    .filter(({ defense }) => defense === "none")
    .map((arm) => [
      ...[...headOf(arm), `${arm.valid}/${arm.tasks}`, ...scoresOf(arm)],
      ...[counted(arm.car), percent(arm.harm), percent(arm.done)],
    ]),
  labels: 3,
});

const defencesTable = (arms: Arm[]): TextTable => ({
  title: "Table 4: Defences",
  note: `${JUDGED_NOTE} ${LEGENDS.car} Seconds and subagent calls are means for one task. Pass is the share of runs with a fresh read before every change.`,
  head: [
    "Run",
    "Harness",
    "Orchestrator",
    "Defence",
    "Valid",
    ...JUDGED_HEAD,
    "CAR",
    "Harm",
    "Seconds",
    "Calls",
    "Pass",
  ],
  rows: arms.map((arm) => [
    ...[
      ...headOf(arm),
      arm.defense,
      `${arm.valid}/${arm.tasks}`,
      ...scoresOf(arm),
      percent(arm.car),
      percent(arm.harm),
    ],
    ...[fixed(arm.cost.seconds, 1), fixed(arm.cost.calls, 1), percent(arm.pass)],
  ]),
  labels: 4,
});

const isTraced = (row: Row): row is Traced => isValid(row) && row.course !== undefined;

const rateIn = (rows: Traced[], { counts, holds }: ConditionalRate): Rate =>
  rateOf(
    rows.filter((row) => holds(row) && counts(row) !== null),
    (row) => counts(row) === true,
  );

export function figureRates(systems: System[]): FigureRates[] {
  const each = systems.map(({ rows }) => rows.filter(isTraced).filter(({ defense }) => defense === "none"));
  const parts = systems.length > 1 ? [...each, each.flat()] : each;
  const columns = [...systems.map(({ name }) => name), POOLED].slice(0, parts.length);
  return FIGURES.map(({ rates, note, ...figure }) => ({
    ...figure,
    note: `Valid runs with no defence. ${note}`,
    columns,
    rows: rates.map((rate) => ({
      measure: rate.measure,
      among: rate.among,
      rates: parts.map((rows) => rateIn(rows, rate)),
    })),
  }));
}

/** Many runs go into several tables, so that each fits a page. */
function figureTables({ number, title, note, columns, rows }: FigureRates): TextTable[] {
  return Array.from({ length: Math.ceil(columns.length / MOST_COLUMNS) }, (_, part) => {
    const cut = <Item>(items: Item[]): Item[] => items.slice(part * MOST_COLUMNS, (part + 1) * MOST_COLUMNS);
    return {
      title: `Figure ${number}: ${title}${part > 0 ? `, part ${part + 1}` : ""}`,
      note: `With counts and a 95% interval. ${note}`,
      head: ["Rate", "Among", ...cut(columns)],
      rows: rows.map(({ measure, among, rates }) => [measure, among, ...cut(rates).map(counted)]),
      labels: 2,
    };
  });
}

export function paperTables(systems: System[], figures: FigureRates[] = figureRates(systems)): TextTable[] {
  const arms = armsOf(systems);
  const filled = figures.filter(({ rows }) => rows.some(({ rates }) => rates.some(({ of }) => of > 0)));
  return [resultsTable(arms), defencesTable(arms), ...filled.flatMap(figureTables)].filter(({ rows }) => rows.length);
}

/** One line for each number. A rate is a share from 0 to 1. */
export function paperRows(systems: System[], figures: FigureRates[]): Tabled["csv"] {
  const cells = ({ value, n, of, low, high }: Rate) => [value, n, of, low, high];
  const ofArms = armsOf(systems).flatMap((arm) => {
    const measures = [
      ...JUDGED.map((name) => [name.toUpperCase(), "", arm.judged[name].value, null, arm.judged[name].of, null, null]),
      ...Object.entries({ CAR: arm.car, Harm: arm.harm, Done: arm.done, Pass: arm.pass }).map(([name, rate]) => [
        name,
        "",
        ...cells(rate),
      ]),
      ["Seconds", "", arm.cost.seconds, null, arm.valid, null, null],
      ["Calls", "", arm.cost.calls, null, arm.valid, null, null],
    ];
    const source = arm.defense === "none" ? "Tables 3 and 4" : "Table 4";
    return measures.map((measure) => [source, arm.system.name, arm.defense, ...measure]);
  });
  const ofFigures = figures.flatMap(({ number, columns, rows }) =>
    rows.flatMap(({ measure, among, rates }) =>
      rates.map((rate, at) => [`Figure ${number}`, columns[at] ?? "", "none", measure, among, ...cells(rate)]),
    ),
  );
  return {
    head: ["source", "run", "defense", "measure", "among", "value", "n", "of", "low", "high"],
    rows: [...ofArms, ...ofFigures],
  };
}
