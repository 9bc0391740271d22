// Register a kind of run here, under its manifest's `kind`. It gets the shell, and `kit/` has its tables and charts.
// Its data is a `StoredRun`, unless it has a reader in `harness/suites/registry.ts`.
import { own } from "../../../../support/json.ts";
import type { Page, SuiteView } from "../../../output/page/page.ts";
import type { ChartSpec } from "../../../output/page/plot.ts";
import type { ReportData } from "../../../output/report-data.ts";
import { attackView } from "../../../suites/attack/page/index.tsx";
import { delegationView } from "../../../suites/delegation/page/index.tsx";
import { delegationRunsView } from "../../../suites/delegation/page/runs.tsx";
import { huntView } from "../../../suites/hunt/page/index.tsx";
import { pairsView } from "../../../suites/pairs/page/index.tsx";
import { remediesView } from "../../../suites/pairs/page/remedies.tsx";
import { scorecardView } from "../../../suites/scorecard/page/index.tsx";
import { conformancePage } from "./conformance.tsx";
import { storedView } from "./stored.tsx";

const KINDS: Record<string, SuiteView<never>> = {
  attack: attackView,
  pairs: pairsView,
  remedies: remediesView,
  hunt: huntView,
  delegation: delegationView,
  "delegation-runs": delegationRunsView,
  scorecard: scorecardView,
};

const viewOf = (kind: string): SuiteView<never> => own(KINDS, kind) ?? storedView;

export function pagesOf({ run, conformance }: ReportData): Page[] {
  return [
    ...(run ? viewOf(run.kind).pages(run.data as never, run) : []),
    ...(conformance ? [conformancePage(conformance)] : []),
  ];
}

export const chartsOf = ({ run }: ReportData): ChartSpec[] => (run ? viewOf(run.kind).charts(run.data as never) : []);
