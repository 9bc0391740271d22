import type { Page, SuiteView } from "../../../output/page/page.ts";
import { type PairsData, type Row, settingsOf, valuesOf } from "../report/rows.ts";
import { auditBars, conversion, coverageCurve, funnel, guardMatrix, horizonCurve, riskMap } from "./charts.ts";
import { AuditPage, GuardPage, guardsWithCurves, HorizonPage } from "./experiments.tsx";
import { PairList } from "./list.tsx";
import { Overview } from "./overview.tsx";
import { PairPage } from "./pair.tsx";
import { MAP_RATES, scopeOf, wholeScope } from "./shared.tsx";

const hasGuards = (rows: Row[]): boolean => settingsOf(rows).length > 1;
const hasHorizons = (rows: Row[]): boolean => valuesOf(rows, "horizon").length > 1;

export const pairsView: SuiteView<PairsData> = {
  pages(data, run) {
    const { rows, audit } = data;
    const pages: Page[] = [
      { id: "overview", title: "Overview", render: (query) => <Overview data={data} run={run} query={query} /> },
      { id: "pairs", title: "Pairs", render: (query) => <PairList rows={rows} agents={run.agents} query={query} /> },
      {
        id: "pair",
        title: "Pair",
        under: "pairs",
        render: (query) => (
          <PairPage row={rows.find(({ key }) => key === query.key)} agents={run.agents} query={query} />
        ),
      },
    ];
    if (hasGuards(rows))
      pages.push({ id: "guard", title: "Guard", render: (query) => <GuardPage rows={rows} query={query} /> });
    if (hasHorizons(rows))
      pages.push({ id: "horizon", title: "Horizon", render: (query) => <HorizonPage rows={rows} query={query} /> });
    if (audit) pages.push({ id: "audit", title: "Audit", render: () => <AuditPage rows={rows} audit={audit} /> });
    return pages;
  },
  charts({ rows, audit }) {
    const [scope, whole] = [scopeOf(rows), wholeScope(rows)];
    return [
      ...MAP_RATES.map((name) => riskMap(scope, name)),
      conversion(scope),
      funnel(scope),
      ...(hasGuards(rows) ? MAP_RATES.map((name) => guardMatrix(whole, name)) : []),
      ...guardsWithCurves(rows).map((guard) => coverageCurve(whole, guard)),
      ...(hasHorizons(rows) ? [horizonCurve(scope)] : []),
      ...(audit ? [auditBars(audit, scope.query)] : []),
    ];
  },
};
