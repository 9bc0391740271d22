// The pages of a scorecard: the scores with their coverage, and each metric with its method and its cases.
import type { Scorecard } from "../../../../oracle/scorecard/card.ts";
import type { SuiteView } from "../../../output/page/page.ts";
import { PageHead } from "../../../output/page/parts.tsx";
import { MetricPage } from "./metric.tsx";
import { Overview } from "./overview.tsx";
import { Unmeasured } from "./unmeasured.tsx";
import "./scorecard.css";

export const scorecardView: SuiteView<Scorecard> = {
  pages: (card) => [
    { id: "overview", title: "Scorecard", render: (query) => <Overview card={card} query={query} /> },
    { id: "metric", title: "Metric", under: "overview", render: (query) => <MetricPage card={card} query={query} /> },
    {
      id: "unmeasured",
      title: "Not measured",
      under: "overview",
      render: () => (
        <>
          <PageHead title="What the scorecard does not measure" />
          <Unmeasured metrics={card.metrics} />
        </>
      ),
    },
  ],
  charts: () => [],
};
