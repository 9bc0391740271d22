// The one page of a hunt.

import type { VNode } from "preact";
import { Chart } from "../../../output/page/chart.tsx";
import { steps } from "../../../output/page/charts.ts";
import { Lead } from "../../../output/page/lead.tsx";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import type { SuiteView } from "../../../output/page/page.ts";
import { PageHead, TextTables } from "../../../output/page/parts.tsx";
import type { ChartSpec } from "../../../output/page/plot.ts";
import type { Query } from "../../../output/page/route.ts";
import { CAUSES_TITLE, causeText, huntNotes, huntOpening, huntTables } from "../document.ts";
import type { Finding, HuntData } from "../findings.ts";
import type { HuntSummary } from "../summary.ts";
import { FindingView } from "./finding.tsx";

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

function Hunt({ summary, query }: { summary: HuntData; query: Query }): VNode {
  const { title, tables } = huntTables(summary).document;
  const { causes } = summary;
  const spec: ListSpec<Finding> = {
    noun: "causes",
    search: {
      hint: "Move, workflow, harm or field",
      text: (one) => [causeText(one), one.id, one.workflow, one.workflowTitle, one.detail, ...one.carriers].join(" "),
    },
    filters: [
      fieldFilter(causes, "seat", "Seat", ({ seat }) => seat),
      fieldFilter(causes, "harm", "Harm", ({ harm }) => harm),
    ],
    orders: [
      { name: "found", title: "As found", compare: (a, b) => a.executions - b.executions },
      { name: "fields", title: "Most fields first", compare: (a, b) => b.carriers.length - a.carriers.length },
    ],
  };
  return (
    <>
      <PageHead title={title} />
      <Lead opening={huntOpening(summary)} />
      <p class="note">{huntNotes(summary).join(" ")}</p>
      {causes.length > 0 && (
        <Listing rows={causes} spec={spec} query={query}>
          {(shown) => shown.map((finding) => <FindingView key={finding.id} finding={finding} />)}
        </Listing>
      )}
      <Chart spec={findingsChart(summary)} />
      <TextTables tables={tables.filter((table) => table.title !== CAUSES_TITLE)} />
    </>
  );
}

export const huntView: SuiteView<HuntData> = {
  pages: (summary) => [{ id: "hunt", title: "Hunt", render: (query) => <Hunt summary={summary} query={query} /> }],
  charts: (summary) => [findingsChart(summary)],
};
