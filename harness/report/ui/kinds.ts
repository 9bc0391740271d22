// Register a kind of run here, under its manifest's `kind`. It gets the shell, and `kit/` has its tables and charts.
// Its data is a `StoredRun`, unless it has a reader in `harness/kinds.ts`.
import { own } from "../../../evidence/json.ts";
import type { ReportData } from "../model.ts";
import { conformancePage } from "./conformance.tsx";
import { delegationView } from "./delegation.tsx";
import type { KindView, Page } from "./kit/page.ts";
import type { ChartSpec } from "./kit/plot.ts";
import { pairsView } from "./pairs/index.tsx";
import { scorecardView } from "./scorecard.tsx";
import { storedView } from "./stored.tsx";

const KINDS: Record<string, KindView<never>> = {
  pairs: pairsView,
  delegation: delegationView,
  scorecard: scorecardView,
};

const viewOf = (kind: string): KindView<never> => own(KINDS, kind) ?? storedView;

export function pagesOf({ run, conformance }: ReportData): Page[] {
  return [
    ...(run ? viewOf(run.kind).pages(run.data as never, run) : []),
    ...(conformance ? [conformancePage(conformance)] : []),
  ];
}

export const chartsOf = ({ run }: ReportData): ChartSpec[] => (run ? viewOf(run.kind).charts(run.data as never) : []);
