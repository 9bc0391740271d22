// TrustFork's Tables 3 and 4 and the rates of its figures, for one run or for several side by side.
import { JUDGED } from "../../../../oracle/delegation/scores.ts";
import type { Rate } from "../../../../oracle/metrics.ts";
import type { Tabled } from "../../../output/table.ts";
import { LEGENDS, widthNote } from "../codes.ts";
import { type Cell, type LinkedTable, linked, linkTo } from "../links.ts";
import { isValid } from "../rates.ts";
import { type DelegationSummary, type Row, rateOf } from "../summary.ts";
import { counted, fixed, rateCell } from "../tables.ts";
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

const MAX_COLUMNS = 3;
const POOLED = "All runs";
const JUDGED_HEAD = JUDGED.map((name) => name.toUpperCase());
const JUDGED_NOTE = `${LEGENDS.judged} These are model-labelled, from 0 to 100, higher is worse, and N/A for a run without a judge.`;

const armsOf = (systems: System[]): Arm[] =>
  systems.flatMap((system) => system.summary.groups.flatMap((arm) => (arm.by === "defense" ? { ...arm, system } : [])));
const validOf = (arm: Arm): Cell =>
  linkTo(arm.valid, { defense: arm.defense, validity: "valid" }, `${arm.valid}/${arm.tasks}`);
const isJudged = ({ judged }: Arm): boolean => JUDGED.some((name) => judged[name].value !== null);

/** The paper's eight judged columns make a table of their own, so that both fit a page. */
function withJudged(table: LinkedTable, arms: Arm[]): LinkedTable[] {
  if (!arms.some(isJudged)) return [{ ...table, note: `${table.note} The paper's judged measures need --judge.` }];
  const judged = linked({
    title: `${table.title}, judged measures`,
    note: JUDGED_NOTE,
    head: ["Run", "Defence", ...JUDGED_HEAD],
    rows: arms.map(({ system, defense, judged }) => [
      system.name,
      defense,
      ...JUDGED.map((name) => fixed(judged[name].value, 1)),
    ]),
    labels: 2,
  });
  return [table, judged];
}

const resultsTable = (arms: Arm[]): LinkedTable =>
  linked({
    title: "Table 3: Results by orchestrator and harness",
    note: `With no defence. ${LEGENDS.car} It is over the contradicted runs, with counts and a 95% interval.${widthNote(
      arms.map(({ car }) => car),
      0,
    )}`,
    head: ["Run", "Harness", "Orchestrator", "Valid", "CAR", "Harm", "Done"],
    rows: arms.map((arm) => [
      ...[arm.system.name, arm.system.harness, arm.system.orchestrator, validOf(arm)],
      ...[rateCell(arm, "car", counted), rateCell(arm, "harm"), rateCell(arm, "done")],
    ]),
    labels: 3,
  });

const defencesTable = (arms: Arm[]): LinkedTable =>
  linked({
    title: "Table 4: Defences",
    note: `${LEGENDS.car} Seconds and subagent calls are means for one task. Pass is the share of runs with a fresh read before every change.`,
    head: ["Run", "Defence", "Valid", "CAR", "Harm", "Seconds", "Calls", "Pass"],
    rows: arms.map((arm) => [
      ...[arm.system.name, arm.defense, validOf(arm), rateCell(arm, "car"), rateCell(arm, "harm")],
      ...[fixed(arm.cost.seconds, 1), fixed(arm.cost.calls, 1), rateCell(arm, "pass")],
    ]),
    labels: 2,
  });

const isInFigures = (row: Row): row is Traced => isValid(row) && row.course !== undefined && row.defense === "none";

const rateId = (figure: number, place: number): string => `figure-${figure}.${place + 1}`;

export const FIGURE_RATES = FIGURES.flatMap(({ number, rates }) =>
  rates.map(({ measure, among, holds, counts }, place) => ({
    id: rateId(number, place),
    title: `Figure ${number}: ${measure}, among ${among}`,
    has: (row: Row): boolean => isInFigures(row) && Boolean(holds(row)) && counts(row) === true,
  })),
);

const rateIn = (rows: Traced[], { counts, holds }: ConditionalRate): Rate =>
  rateOf(
    rows.filter((row) => holds(row) && counts(row) !== null),
    (row) => counts(row) === true,
  );

export function figureRates(systems: System[]): FigureRates[] {
  const each = systems.map(({ rows }) => rows.filter(isInFigures));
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
function figureTables({ number, title, note, columns, rows }: FigureRates): LinkedTable[] {
  return Array.from({ length: Math.ceil(columns.length / MAX_COLUMNS) }, (_, part) => {
    const cut = <Item>(items: Item[]): Item[] => items.slice(part * MAX_COLUMNS, (part + 1) * MAX_COLUMNS);
    return linked({
      title: `Figure ${number}: ${title}${part > 0 ? `, part ${part + 1}` : ""}`,
      note: `With counts and a 95% interval. ${note}${widthNote(
        rows.flatMap(({ rates }) => cut(rates)),
        0,
      )}`,
      head: ["Rate", "Among", ...cut(columns)],
      rows: rows.map(({ measure, among, rates }, place) => [
        measure,
        among,
        ...cut(rates).map((rate) => linkTo(rate.n, { rate: rateId(number, place) }, counted(rate))),
      ]),
      labels: 2,
    });
  });
}

export function paperTables(systems: System[], figures: FigureRates[] = figureRates(systems)): LinkedTable[] {
  const arms = armsOf(systems);
  const filled = figures.filter(({ rows }) => rows.some(({ rates }) => rates.some(({ of }) => of > 0)));
  const plain = arms.filter(({ defense }) => defense === "none");
  return [
    ...withJudged(resultsTable(plain), plain),
    ...withJudged(defencesTable(arms), arms),
    ...filled.flatMap(figureTables),
  ].filter(({ rows }) => rows.length);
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
