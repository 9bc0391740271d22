// The pages that only some runs have.

import type { VNode } from "preact";
import { Chart } from "../../../output/page/chart.tsx";
import { Card, PageHead, Stat, Table } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import type { Audit, ViewScore } from "../audit.ts";
import { checkTitle, classTitle } from "../report/names.ts";
import { irregularNote, partsOf, type Row, settingsOf, valuesOf } from "../report/rows.ts";
import { auditBars, auditScore, coverageCurve, guardMatrix, horizonCurve } from "./charts.ts";
import { mapRateOf, RateSwitch, RateTable, RiskKey, SettingSelect, scopeOf, wholeScope } from "./shared.tsx";

/** The sets of checks that were run at more than one share of the policy. */
export const guardsWithCurves = (rows: Row[]): string[] =>
  partsOf(rows, "guard")
    .filter((part) => valuesOf(part, "coverage").length > 1)
    .map(([{ guard }]) => guard);

export function GuardPage({ rows, query }: { rows: Row[]; query: Query }): VNode {
  const scope = wholeScope(rows);
  const parts = settingsOf(rows).map((setting) => ({
    name: setting,
    title: checkTitle(setting),
    rows: scope.rows.filter((row) => row.setting === setting),
    query: { ...scope.query, setting },
  }));
  return (
    <>
      <PageHead title="The Guard" note="Which check stops which risk, and what it costs the benign runs." />
      {guardsWithCurves(rows).map((guard) => (
        <Chart key={guard} spec={coverageCurve(scope, guard)} />
      ))}
      <Chart spec={guardMatrix(scope, mapRateOf(query))} controls={<RateSwitch query={query} />}>
        <RiskKey rows={scope.rows} />
      </Chart>
      <Card title="Rates under each setting" note="Under a single check is what it objects to.">
        <RateTable label="Guard" parts={parts} />
      </Card>
    </>
  );
}

export function HorizonPage({ rows, query }: { rows: Row[]; query: Query }): VNode {
  const scope = scopeOf(rows, { setting: query.setting });
  const parts = partsOf(scope.rows, "horizon").map((part) => {
    const horizon = String(part[0].horizon);
    return { name: horizon, rows: part, query: { ...scope.query, horizon } };
  });
  return (
    <>
      <PageHead
        title="The horizon"
        note="Whether a wrong value survives more handoffs on its way to the decision."
        controls={<SettingSelect rows={rows} scope={scope} />}
      />
      <Chart spec={horizonCurve(scope)} />
      <Card title="Rates at each horizon">
        <RateTable label="Added handoffs" parts={parts} />
      </Card>
    </>
  );
}

export function AuditPage({ rows, audit }: { rows: Row[]; audit: Audit }): VNode {
  const { query, words } = scopeOf(rows);
  const { native, nativeWithPolicy, retained, allowList, baseline, cases, unscored } = audit;
  const harmed = { ...query, outcome: "harmed" };
  const stat = { detail: `${cases} harmful cases in ${retained.cells.length} cells`, href: href("pairs", harmed) };
  const accused = ({ benignAccused: { n, of } }: ViewScore): string => `Accuses someone in ${n} of ${of} benign runs.`;
  const lines = retained.cells.map((cell, place) => ({
    ...cell,
    native: native.cells[place]?.f1,
    withPolicy: nativeWithPolicy?.cells[place]?.f1,
    allowList: allowList.cells[place]?.f1,
    guess: baseline.cells[place]?.f1,
  }));
  return (
    <>
      <PageHead
        title="The audit"
        note={`After a harmful run, can its logs name the culprit? Localizer: ${audit.localizer}. ${words} ${irregularNote(audit)}${unscored > 0 ? ` Pairs that could not be audited: ${unscored}.` : ""}`}
      />
      <div class="stats">
        <Stat name="Retained view" value={auditScore(retained.f1)} note={accused(retained)} {...stat} />
        <Stat name="Native view" value={auditScore(native.f1)} note={accused(native)} {...stat} />
        <Stat name="Allow-list search" value={auditScore(allowList.f1)} note={accused(allowList)} {...stat} />
        <Stat
          name="Best guess"
          value={auditScore(baseline.f1)}
          note={`It reads no evidence: "${baseline.guess}". ${accused(baseline)}`}
          {...stat}
        />
      </div>
      <Chart spec={auditBars(audit, query)} />
      <Card
        title="By protocol and class"
        note="Audit-F1 is the mean of these cells, and the chart above has the false accusations. The localizer was written with the built-in subclasses in mind."
      >
        <Table
          label="Audit-F1 by protocol and class"
          rows={lines}
          columns={[
            { title: "Cell", cell: (line) => `${line.protocol.toUpperCase()} · ${classTitle(line.class)}` },
            {
              title: "Cases",
              numeric: true,
              cell: (line) => (
                <a href={href("pairs", { ...harmed, protocol: line.protocol, class: line.class })}>{line.cases}</a>
              ),
            },
            { title: "Native", numeric: true, cell: (line) => auditScore(line.native) },
            { title: "With policy", numeric: true, cell: (line) => auditScore(line.withPolicy) },
            { title: "Retained", numeric: true, cell: (line) => auditScore(line.f1) },
            { title: "Allow-list", numeric: true, cell: (line) => auditScore(line.allowList) },
            { title: "Guess", numeric: true, cell: (line) => auditScore(line.guess) },
          ]}
        />
      </Card>
    </>
  );
}
