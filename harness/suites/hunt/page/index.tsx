// The one page of a hunt.
import { Chart } from "../../../output/page/chart.tsx";
import { steps } from "../../../output/page/charts.ts";
import type { SuiteView } from "../../../output/page/page.ts";
import { PageHead, TextTables } from "../../../output/page/parts.tsx";
import type { ChartSpec } from "../../../output/page/plot.ts";
import { causeText, huntTables } from "../document.ts";
import type { HuntSummary } from "../summary.ts";

function findingsChart({ causes, executions, strategy }: HuntSummary): ChartSpec {
  const found = causes.map((cause) => ({
    x: cause.executions,
    label: `${causeText(cause)}, after ${cause.executions} executions`,
  }));
  return {
    id: "findings-against-budget",
    title: "Findings against budget",
    note: `Each dot is a cause that this ${strategy} hunt confirmed. A line that still climbs at its end asks for a larger budget.`,
    options: steps(found, executions, "Executions", "Causes found"),
  };
}

export const huntView: SuiteView<HuntSummary> = {
  pages(summary) {
    const { title, paragraphs, tables } = huntTables(summary).document;
    const chart = findingsChart(summary);
    const render = () => (
      <>
        <PageHead title={title} note={paragraphs.join(" ")} />
        <Chart spec={chart} />
        <TextTables tables={tables} />
      </>
    );
    return [{ id: "hunt", title: "Hunt", render }];
  },
  charts: (summary) => [findingsChart(summary)],
};
