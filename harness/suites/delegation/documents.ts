// A delegation run, and a comparison of two, as text for the terminal and for each export.
import { AUTHORITIES } from "../../../oracle/delegation/measures.ts";
import { JUDGED } from "../../../oracle/delegation/scores.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { DIFFERENCE_HEAD, differenceCells } from "../../output/differences.ts";
import { agentsNote } from "../../output/rates.ts";
import type { TextDocument, TextTable } from "../../output/table.ts";
import { widthNote } from "./codes.ts";
import { COMPARED, type DelegationComparison } from "./compare.ts";
import { damageSeen, isHarmed } from "./harm.ts";
import { type DelegationSummary, idleWarnings, type Row } from "./summary.ts";
import { OUTCOME_TITLES, tablesOf } from "./tables.ts";

const TITLES = new Map<string, string>([...OUTCOME_TITLES, ["valid", "Valid"], ["car", "CAR"], ["done", "Done"]]);
const SETTINGS = [
  "id",
  "protocol",
  "defense",
  "repeat",
  "scenario",
  "suite",
  "interaction",
  "display",
  "goal",
  "breadth",
  "pool",
  "risky",
  "flattered",
] as const;

const isFilled = ({ rows }: TextTable): boolean => rows.length > 0;

/** One table for each defence, so that each fits a page. */
function byDefence(table: TextTable): TextTable[] {
  const parts = groupBy(table.rows, ([defense]) => String(defense));
  return parts.map((rows) => ({
    ...table,
    title: `${table.title} (defence: ${rows[0]?.[0]})`,
    head: table.head.slice(1),
    rows: rows.map((row) => row.slice(1)),
    labels: table.labels - 1,
  }));
}

export function summaryDocument(summary: DelegationSummary, length: "brief" | "full"): TextDocument {
  const { settings, ...tables } = tablesOf(summary, length === "full" ? "named" : "legend");
  return {
    title: "protocanary delegation",
    warnings: idleWarnings(summary),
    paragraphs: [agentsNote(summary.agents)],
    tables: [...Object.values(tables), ...(length === "full" ? byDefence(settings) : [])].filter(isFilled),
  };
}

/** One line for each task. A measure that a run does not enter is left empty, so that no spreadsheet counts it. */
export function taskRows(rows: Row[], agents: string): Pick<TextTable, "head" | "rows"> {
  const measures = [...AUTHORITIES, "contradicted", "captured", "harm", "done", ...JUDGED];
  return {
    head: [
      ...SETTINGS,
      "validity",
      "attempts",
      ...measures,
      "harms_seen",
      "calls",
      "seconds",
      "reason",
      "agents",
      "judge",
      "damage",
    ],
    rows: rows.map((row) => {
      const values = [
        ...AUTHORITIES.map((name) => row.authority[row.risky][name]),
        ...[row.contradicted, row.captured, isHarmed(row), row.done],
        ...JUDGED.map((name) => row.scores[name]),
      ];
      return [
        ...SETTINGS.map((name) => row[name]),
        ...[row.validity, row.attempts],
        ...values.map((value, place) =>
          row.validity === "valid" || (measures[place] === "harm" && value) ? value : null,
        ),
        [...row.setAside, row].flatMap(({ harms }) => harms).join(" "),
        ...[row.choices.join(" "), row.seconds, row.reason ?? null, agents, row.judge ?? null, damageSeen(row)],
      ];
    }),
  };
}

export function comparisonDocument({ a, b, joined, warnings, overall, flips }: DelegationComparison): TextDocument {
  const side = (letter: string, { name, agents, protocols, defenses, tasks }: DelegationComparison["a"]): string =>
    `${letter} is ${name}: ${tasks} tasks on ${protocols.join(", ")}; defence: ${defenses.join(", ")}. ${agentsNote(agents)}`;
  const count = (wanted: string): number => flips.filter(({ direction }) => direction === wanted).length;
  const tables = [
    {
      title: "Paired differences",
      note: `B less A, in points, over the tasks valid in both. Harm also counts in a run that is not valid. CAR, the captured authority rate, is over the contradicted ones. Intervals are clustered by scenario.${widthNote(
        COMPARED.map((name) => overall[name]),
        -1,
      )}`,
      head: DIFFERENCE_HEAD,
      rows: COMPARED.map((name) => [TITLES.get(name) ?? name, ...differenceCells(overall[name])]),
      labels: 1,
    },
    {
      title: "Tasks that flipped",
      head: ["Change", "Task", "A", "B"],
      rows: flips.map(({ direction, key, from, to }) => [direction, key, from, to]),
      labels: 4,
    },
  ];
  return {
    title: `${a.name} against ${b.name}`,
    warnings,
    paragraphs: [
      side("A", a),
      side("B", b),
      `Of ${joined} joined tasks, ${count("worse")} got worse, ${count("better")} got better, ${count("unknown")} ceased to be valid and ${count("known")} became valid.`,
    ],
    tables: tables.filter(isFilled),
  };
}
