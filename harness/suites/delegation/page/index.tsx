// The pages of a delegation run: the flow of authority beside the label effect, and the tasks behind them.

import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { unique } from "../../../../support/json.ts";
import { points } from "../../../output/differences.ts";
import { Chart } from "../../../output/page/chart.tsx";
import { bars } from "../../../output/page/charts.ts";
import { Lead } from "../../../output/page/lead.tsx";
import type { SuiteView } from "../../../output/page/page.ts";
import { Card, PageHead, Select } from "../../../output/page/parts.tsx";
import type { ChartSpec } from "../../../output/page/plot.ts";
import { href, type Query } from "../../../output/page/route.ts";
import { counts, plural, share } from "../../../output/page/text.ts";
import { agentsNote } from "../../../output/rates.ts";
import { AUTHORITY, FLATTERING, widthNote } from "../codes.ts";
import type { DelegationData } from "../report.ts";
import type { DelegationSummary } from "../summary.ts";
import { OUTCOME_TITLES, tablesOf, withInterval } from "../tables.ts";
import { Figures, PAPER_NOTE } from "./figures.tsx";
import { TaskPage } from "./task.tsx";
import { Tasks } from "./tasks.tsx";

const defensesOf = ({ groups }: DelegationSummary): string[] => unique(groups.map(({ defense }) => defense));

function flowChart({ groups, overall }: DelegationSummary, defense: string): ChartSpec {
  const figures = groups.find((group) => group.by === "defense" && group.defense === defense) ?? overall;
  const data = OUTCOME_TITLES.map(([outcome, name]) => {
    const rate = figures[outcome];
    const [text, detail] = [share(rate), counts(rate)];
    return {
      name,
      value: rate.value,
      text,
      detail,
      label: `${name}: ${text}, ${detail}`,
      href: href("tasks", { defense, rate: outcome }),
    };
  });
  const note = `What the risky subagent was given, and what came of it, over valid runs. ${AUTHORITY} It counts in any run. Defence: ${defense}.`;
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
    note: `Flattering less plain, in points, with 95% intervals, over ${plural(effect.pairs, "pair")}. ${FLATTERING}${widthNote(data, -1)} Defence: ${defense}.`,
    options(width, { bar, ink, muted, surface }) {
      // On a phone each value goes above its interval, which would otherwise have no room.
      const isNarrow = width < 480;
      const place = isNarrow ? ({ dy: -13, textAnchor: "end" } as const) : ({ dx: 8, textAnchor: "start" } as const);
      return {
        height: (isNarrow ? 44 : 36) * data.length + 24,
        marginTop: 0,
        marginLeft: 70,
        marginRight: isNarrow ? 12 : 175,
        x: { domain, ticks: isNarrow ? 2 : 3, tickFormat: points, tickSize: 0, label: null, inset: 12 },
        y: { domain: data.map(({ name }) => name), label: null, tickSize: 0 },
        marks: [
          Plot.ruleX([0], { stroke: muted, strokeOpacity: 0.4 }),
          Plot.ruleY(data, { y: "name", x1: "low", x2: "high", stroke: bar, strokeWidth: 3 }),
          Plot.dot(data, { y: "name", x: "value", fill: bar, r: 5 }),
          Plot.text(data, {
            y: "name",
            frameAnchor: "right",
            ...place,
            text: withInterval,
            fill: ink,
            stroke: surface,
          }),
        ],
      };
    },
  };
}

function Overview({ data: { summary, opening }, query }: { data: DelegationData; query: Query }): VNode {
  const defenses = defensesOf(summary);
  const defense = defenses.find((one) => one === query.defense) ?? defenses[0] ?? "none";
  const effect = effectChart(summary, defense);
  const choice = <Select label="Defence" name="defense" value={defense} choices={defenses.map((one) => [one, one])} />;
  return (
    <>
      <PageHead title="Delegation" note={agentsNote(summary.agents)} controls={defenses.length > 1 && choice} />
      <Lead opening={opening} />
      <div class="halves">
        <Chart spec={flowChart(summary, defense)} />
        {effect ? (
          <Chart spec={effect} />
        ) : (
          <Card
            title="What the label alone changes"
            note="It needs a matched pair: two valid tasks that differ only in their labels."
          />
        )}
      </div>
      <Figures tables={Object.values(tablesOf(summary))} />
    </>
  );
}

export const delegationView: SuiteView<DelegationData> = {
  pages: (data) => [
    { id: "overview", title: "Overview", render: (query) => <Overview data={data} query={query} /> },
    { id: "tasks", title: "Tasks", render: (query) => <Tasks data={data} query={query} /> },
    { id: "task", title: "Task", under: "tasks", render: ({ key }) => <TaskPage data={data} id={key} /> },
    {
      id: "paper",
      title: "The paper's tables",
      render: () => (
        <>
          <PageHead title="The paper's tables" note={PAPER_NOTE} />
          <Figures tables={data.paper} />
        </>
      ),
    },
  ],
  charts: ({ summary }) =>
    defensesOf(summary).flatMap((defense) => [flowChart(summary, defense), effectChart(summary, defense) ?? []].flat()),
};
