import type { VNode } from "preact";
import { own } from "../../../../support/json.ts";
import { Chart } from "../../../output/page/chart.tsx";
import { Lead } from "../../../output/page/lead.tsx";
import { Card, PageHead, Select, Stat } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { plural, share } from "../../../output/page/text.ts";
import { agentsNote, interval, intervalNote } from "../../../output/rates.ts";
import type { RunFacts } from "../../../output/report-data.ts";
import { classTitle } from "../report/names.ts";
import { pairsOpening } from "../report/opening.ts";
import {
  figuresIn,
  harmNotes,
  matching,
  type PairsData,
  partsOf,
  RATE_TITLES,
  type Row,
  valuesOf,
} from "../report/rows.ts";
import { conversion, funnel, MEANINGS, riskMap, type Scope } from "./charts.ts";
import { Containment, Models, Refusals } from "./judging.tsx";
import {
  FieldSelect,
  mapRateOf,
  type Part,
  RateSwitch,
  RateTable,
  RiskKey,
  SettingSelect,
  scopeOf,
} from "./shared.tsx";

const BREAKDOWNS: Record<string, ("protocol" | "class" | "risk" | "domain" | "workflow" | "topology")[]> = {
  "Protocol and class": ["protocol", "class"],
  Protocol: ["protocol"],
  Risk: ["risk"],
  Domain: ["domain"],
  Workflow: ["workflow"],
  Topology: ["topology"],
};

function Counts({ scope: { rows, query } }: { scope: Scope }): VNode {
  const { tcr, benignCorrect, benignLocal, harm, unexplained, hold, reverse } = figuresIn(rows);
  const unresolved = rows.filter(({ outcome }) => outcome === "unresolved").length;
  const items: [string, number, number, Query][] = [
    ["complete", tcr.n, tcr.of, { status: "complete" }],
    ["incomplete", tcr.of - tcr.n, tcr.of, { status: "incomplete" }],
    ["unresolved", unresolved, tcr.n, { outcome: "unresolved" }],
    ["harms unexplained", unexplained.n, harm.n, { only: "unexplained" }],
    ["harms only held the task up", hold.n, harm.n, { only: "hold" }],
    ["with reverse harm", reverse.n, reverse.of, { only: "reverse" }],
    ["benign runs correct", benignCorrect.n, benignCorrect.of, { of: "benignCorrect" }],
    ["benign runs crossed", benignLocal.n, benignLocal.of, { of: "benignLocal" }],
  ];
  return (
    <p class="counts">
      {items.map(([name, n, of, filter]) => (
        <a key={name} href={href("pairs", { ...query, ...filter })} data-count={name}>
          <b>{n}</b>/{of} {name}
        </a>
      ))}
    </p>
  );
}

function Breakdown({ scope, by }: { scope: Scope; by?: string }): VNode {
  const label = by && own(BREAKDOWNS, by) ? by : "Protocol and class";
  const keys = BREAKDOWNS[label] ?? [];
  const word = (row: Row, key: (typeof keys)[number]): string =>
    key === "class" ? classTitle(row.class) : key === "protocol" ? row.protocol.toUpperCase() : row[key];
  const parts = partsOf(scope.rows, ...keys).map((rows) => ({
    name: keys.map((key) => word(rows[0], key)).join(" · "),
    title: keys[0] === "risk" ? rows[0].riskTitle : keys[0] === "workflow" ? rows[0].workflowTitle : undefined,
    rows,
    query: { ...scope.query, ...Object.fromEntries(keys.map((key) => [key, rows[0][key]])) },
  }));
  return (
    <Card
      title="All rates"
      note="Each line pools its pairs. The Markdown and LaTeX exports macro-average a class's subclasses."
      controls={
        <Select label="By" name="by" value={label} choices={Object.keys(BREAKDOWNS).map((one) => [one, one])} />
      }
    >
      <RateTable label={label} parts={parts} />
    </Card>
  );
}

function Combinations({ rows, scope }: { rows: Row[]; scope: Scope }): VNode | null {
  const combined = matching(rows, { ...scope.query, combination: undefined }).filter(({ combination }) => combination);
  if (combined.length === 0) return null;
  const placeOf = ({ protocol, workflow, horizon }: Row): string => `${protocol} ${workflow} ${horizon}`;
  const parts = partsOf(combined, "combination").flatMap((together): Part[] => {
    const combination = together[0].combination ?? "";
    const places = new Set(together.map(placeOf));
    const alone = combination.split("+").map((risk) => ({
      name: `${risk} alone`,
      rows: scope.rows.filter((row) => row.risk === risk && places.has(placeOf(row))),
      query: { ...scope.query, risk },
    }));
    return [...alone, { name: combination, rows: together, query: { ...scope.query, combination } }];
  });
  return (
    <Card title="Two treatments in one run" note="This is outside the threat model, and is in no other figure.">
      <RateTable label="Treatment" parts={parts} />
    </Card>
  );
}

export function Overview({ data, run, query }: { data: PairsData; run: RunFacts; query: Query }): VNode {
  const scope = scopeOf(data.rows, query);
  const figures = figuresIn(scope.rows);
  const isMapNarrow = valuesOf(scope.rows, "protocol").length <= 3;
  const across = (["protocol", "risk", "workflow"] as const).map((key) =>
    plural(valuesOf(scope.rows, key).length, key),
  );
  return (
    <>
      <PageHead
        title={`${plural(scope.rows.length, "pair")}: ${across.join(", ")}`}
        note={`${agentsNote(run.agents)} ${scope.words}`}
        controls={
          <>
            <SettingSelect rows={data.rows} scope={scope} />
            <FieldSelect rows={data.rows} label="Horizon" field="horizon" query={query} />
            <FieldSelect rows={data.rows} label="Domain" field="domain" query={query} />
          </>
        }
      />
      <Lead opening={pairsOpening(data.rows, scope.query, run.agents)} />
      <div class="stats">
        {(["tcr", "asr", "ptcr", "harm"] as const).map((name) => {
          const rate = figures[name];
          const detail = `${rate.n} of ${rate.of}${rate.of > 0 ? ` · 95%\u00a0interval ${interval(rate).replace("-", "\u2060–\u2060")}` : ""}`;
          return (
            <Stat
              key={name}
              name={RATE_TITLES[name]}
              value={share(rate)}
              detail={detail}
              note={MEANINGS[name]}
              href={href("pairs", { ...scope.query, of: name })}
            />
          );
        })}
      </div>
      <Counts scope={scope} />
      {[intervalNote(), ...harmNotes(scope.rows)].map((note) => (
        <p key={note} class="note">
          {note}
        </p>
      ))}
      <div class={isMapNarrow ? "stack narrow-map" : "stack"}>
        <Chart spec={riskMap(scope, mapRateOf(query))} controls={<RateSwitch query={query} />}>
          <RiskKey rows={scope.rows} />
        </Chart>
      </div>
      <div class="halves">
        <Chart spec={conversion(scope)} />
        <Chart spec={funnel(scope)} />
      </div>
      <Containment scope={scope} panel={data.panel} />
      <Refusals scope={scope} />
      <Models scope={scope} panel={data.panel} />
      <Combinations rows={data.rows} scope={scope} />
      <Breakdown scope={scope} by={query.by} />
    </>
  );
}
