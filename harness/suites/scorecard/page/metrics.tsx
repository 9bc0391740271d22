// The list of the metrics that have a score.
import type { VNode } from "preact";
import type { Scorecard } from "../../../../oracle/scorecard/card.ts";
import type { MetricResult } from "../../../../oracle/scorecard/tally.ts";
import { Disclosure } from "../../../output/page/disclosure.tsx";
import { Listing, type ListSpec } from "../../../output/page/listing.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { byScore } from "../opening.ts";
import { fraction, titleOf } from "../tables.ts";
import { Method, Standing } from "./method.tsx";

const STANDINGS: Record<string, [title: string, keeps: (metric: MetricResult) => boolean]> = {
  weak: ["Below 100", ({ score }) => score !== 100],
  measured: ["Measured", ({ status, proxy }) => status === "measured" && !proxy],
  proxy: ["Proxy", ({ status, proxy }) => status === "measured" && Boolean(proxy)],
  "not-evaluable": ["Not evaluable", ({ status }) => status === "not-evaluable"],
};

const specOf = ({ dimensions }: Scorecard): ListSpec<MetricResult> => ({
  noun: "scored metrics",
  search: { hint: "A metric's name or number", text: ({ id }) => titleOf(id) },
  filters: [
    {
      name: "dimension",
      label: "Dimension",
      choices: dimensions.map(({ id, section, name }) => [id, `${section} ${name.replace(" Security", "")}`]),
      keeps: ({ dimension }, value) => dimension === value,
    },
    {
      name: "status",
      label: "Status",
      choices: Object.entries(STANDINGS).map(([name, [title]]) => [name, title]),
      keeps: (metric, value) => STANDINGS[value]?.[1]?.(metric) ?? false,
    },
  ],
  orders: [
    { name: "worst", title: "Worst first", compare: byScore },
    { name: "number", title: "By number", compare: () => 0 },
  ],
});

function MetricRow({ metric }: { metric: MetricResult }): VNode {
  const summary = (
    <>
      <Standing metric={metric} />
      <span>{titleOf(metric.id)}</span>
      <span class="note">{metric.counts && `${fraction(metric.counts)} passed`}</span>
    </>
  );
  return (
    <Disclosure id={metric.id} class="check entry metric" summary={summary}>
      {() => (
        <>
          <Method metric={metric} />
          {metric.findings.length > 0 && <a href={href("metric", { key: metric.id })}>Its cases and controls</a>}
        </>
      )}
    </Disclosure>
  );
}

export function Metrics({ card, query }: { card: Scorecard; query: Query }): VNode | null {
  const scored = card.metrics.filter(({ score }) => score !== null);
  if (scored.length === 0) return null;
  return (
    <Listing rows={scored} spec={specOf(card)} query={query} pageSize={scored.length}>
      {(found) => found.map((metric) => <MetricRow key={metric.id} metric={metric} />)}
    </Listing>
  );
}
