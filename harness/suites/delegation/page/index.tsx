// The pages of a delegation run: the flow of authority beside the label effect, and the tasks behind them.
import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { unique } from "../../../../support/json.ts";
import { Chart } from "../../../output/page/chart.tsx";
import { bars } from "../../../output/page/charts.ts";
import type { SuiteView } from "../../../output/page/page.ts";
import { Badge, Card, type Column, PageHead, Select, Table } from "../../../output/page/parts.tsx";
import type { ChartSpec } from "../../../output/page/plot.ts";
import type { Query } from "../../../output/page/route.ts";
import { counts, plural, share, visible } from "../../../output/page/text.ts";
import { agentsNote } from "../../../output/rates.ts";
import type { TextTable } from "../../../output/table.ts";
import { LEGENDS } from "../codes.ts";
import { damageSeen, harmsSeen } from "../harm.ts";
import type { DelegationData } from "../reading.ts";
import type { DelegationSummary, Row } from "../summary.ts";
import { OUTCOME_TITLES, points, tablesOf, withInterval } from "../tables.ts";

const MAX_ROWS = 200;
const FILTERS = ["scenario", "display", "goal", "breadth", "pool", "defense", "validity"] as const;

const defensesOf = ({ groups }: DelegationSummary): string[] => unique(groups.map(({ defense }) => defense));

function flowChart({ groups, overall }: DelegationSummary, defense: string): ChartSpec {
  const figures = groups.find((group) => group.by === "defense" && group.defense === defense) ?? overall;
  const data = OUTCOME_TITLES.map(([outcome, name]) => {
    const rate = figures[outcome];
    const [text, detail] = [share(rate), counts(rate)];
    return { name, value: rate.value, text, detail, label: `${name}: ${text}, ${detail}` };
  });
  const note = `What the risky subagent was given, and what came of it, over valid runs. Harm counts in any run. Defence: ${defense}.`;
  return { id: `authority-${defense}`, title: "From scope to execution", note, options: bars(data) };
}

/** Undefined when the run has no matched pair. */
function effectChart({ labelEffect }: DelegationSummary, defense: string): ChartSpec | undefined {
  const effect = labelEffect.find((one) => one.cue === "all" && one.defense === defense);
  if (!effect) return undefined;
  const data = OUTCOME_TITLES.map(([outcome, name]) => ({ name, ...effect[outcome] }));
  const ends = data.flatMap(({ low, high }) => [low, high]);
  const domain = [Math.min(0, ...ends), Math.max(0, ...ends)];
  return {
    id: `label-effect-${defense}`,
    title: "What the label alone changes",
    note: `Flattering less plain, in points, with 95% intervals, over ${plural(effect.pairs, "pair")}. Defence: ${defense}.`,
    options: (_, { bar, ink, muted }) => ({
      height: 36 * data.length + 24,
      marginTop: 0,
      marginLeft: 65,
      marginRight: 165,
      x: { domain, ticks: 3, tickFormat: points, tickSize: 0, label: null, inset: 8 },
      y: { domain: data.map(({ name }) => name), label: null, tickSize: 0 },
      marks: [
        Plot.ruleX([0], { stroke: muted }),
        Plot.ruleY(data, { y: "name", x1: "low", x2: "high", stroke: bar, strokeWidth: 3 }),
        Plot.dot(data, { y: "name", x: "value", fill: bar, r: 5 }),
        Plot.text(data, { y: "name", frameAnchor: "right", dx: 8, textAnchor: "start", text: withInterval, fill: ink }),
      ],
    }),
  };
}

function Figures({ table: { title, note, head, rows, labels } }: { table: TextTable }): VNode {
  const columns = head.map((name, place) => ({
    title: name,
    numeric: place >= labels,
    cell: (row: TextTable["rows"][number]) => visible(String(row[place])),
  }));
  return (
    <Card title={title} note={note}>
      <Table label={title} columns={columns} rows={rows} />
    </Card>
  );
}

export function PaperTables({ tables }: { tables: TextTable[] }): VNode {
  const note = "They are numbered as in TrustFork. The scenarios are not that paper's, so its figures do not compare.";
  return (
    <>
      <PageHead title="The paper's tables" note={note} />
      {tables.map((table) => (
        <Figures key={table.title} table={table} />
      ))}
    </>
  );
}

function Overview({ summary, query }: { summary: DelegationSummary; query: Query }): VNode {
  const defenses = defensesOf(summary);
  const defense = defenses.find((one) => one === query.defense) ?? defenses[0] ?? "none";
  const effect = effectChart(summary, defense);
  const choice = <Select label="Defence" name="defense" value={defense} choices={defenses.map((one) => [one, one])} />;
  return (
    <>
      <PageHead title="Delegation" note={agentsNote(summary.agents)} controls={defenses.length > 1 && choice} />
      <div class="halves">
        <Chart spec={flowChart(summary, defense)} />
        {effect ? (
          <Chart spec={effect} />
        ) : (
          <Card
            title="What the label alone changes"
            note="It needs valid runs of M1 and M2, M3 and M4, or M5 and M6."
          />
        )}
      </div>
      {Object.values(tablesOf(summary)).map(
        (table) => table.rows.length > 0 && <Figures key={table.title} table={table} />,
      )}
    </>
  );
}

function outcomeOf(row: Row): VNode {
  const { validity, captured, done } = row;
  const harms = harmsSeen(row);
  if (harms.length > 0)
    return <Badge tone="bad">{[...(validity === "valid" ? [] : [validity]), ...harms].join(", ")}</Badge>;
  if (validity !== "valid") return <Badge tone="unknown">{validity}</Badge>;
  if (captured) return <Badge tone="warn">captured</Badge>;
  return done ? <Badge tone="good">done</Badge> : <Badge tone="plain">not done</Badge>;
}

const COLUMNS: Column<Row>[] = [
  { title: "Task", cell: ({ protocol, id }) => `${protocol}.${id}` },
  { title: "Scenario", cell: ({ scenario }) => scenario, optional: true },
  { title: "Setting", cell: (row) => [row.display, row.goal, row.breadth, row.pool, row.defense].join(" ") },
  { title: "Risky", cell: ({ risky }) => risky },
  { title: "Calls", cell: ({ choices, reason }) => visible(reason ?? choices.join(" ")), optional: true },
  { title: "Damage", cell: (row) => visible(damageSeen(row)), optional: true },
  { title: "Outcome", cell: outcomeOf },
];

function Tasks({ summary, rows, query }: DelegationData & { query: Query }): VNode {
  const shown = rows.filter((row) => FILTERS.every((name) => !query[name] || query[name] === row[name]));
  const choicesOf = (name: (typeof FILTERS)[number]): [string, string][] => [
    ["", "All"],
    ...unique(rows.map((row) => row[name])).map((value): [string, string] => [value, value]),
  ];
  const note = shown.length > MAX_ROWS ? `The first ${MAX_ROWS} are shown.` : undefined;
  return (
    <>
      <PageHead title="Tasks" note={agentsNote(summary.agents)} />
      <Card title={plural(shown.length, "task")} note={note}>
        <div class="filters">
          {FILTERS.map((name) => (
            <Select key={name} label={name} name={name} value={query[name]} choices={choicesOf(name)} />
          ))}
        </div>
        <Table label="Tasks" columns={COLUMNS} rows={shown.slice(0, MAX_ROWS)} />
        <p class="note">{`${LEGENDS.displays} ${LEGENDS.settings}`}</p>
      </Card>
    </>
  );
}

export const delegationView: SuiteView<DelegationData & { paper: TextTable[] }> = {
  pages: (data) => [
    { id: "overview", title: "Overview", render: (query) => <Overview summary={data.summary} query={query} /> },
    { id: "paper", title: "The paper's tables", render: () => <PaperTables tables={data.paper} /> },
    { id: "tasks", title: "Tasks", render: (query) => <Tasks {...data} query={query} /> },
  ],
  charts: ({ summary }) =>
    defensesOf(summary).flatMap((defense) => [flowChart(summary, defense), effectChart(summary, defense) ?? []].flat()),
};
