// One metric: its method, and its cases with their evidence.
import type { VNode } from "preact";
import type { Scorecard } from "../../../../oracle/scorecard/card.ts";
import { Card, PageHead } from "../../../output/page/parts.tsx";
import type { Query } from "../../../output/page/route.ts";
import { fraction, titleOf } from "../tables.ts";
import { Cases } from "./cases.tsx";
import { Method, Standing } from "./method.tsx";

export function MetricPage({ card, query }: { card: Scorecard; query: Query }): VNode {
  const block = card.metrics.findIndex(({ id }) => id === query.key);
  const metric = card.metrics[block];
  if (!metric) return <PageHead title="This card has no such metric" />;
  return (
    <div class="stack scorecard">
      <PageHead
        title={titleOf(metric.id)}
        note={metric.counts && `${fraction(metric.counts)} cases passed`}
        controls={<Standing metric={metric} />}
      />
      <Card title="Method">
        <Method metric={metric} />
      </Card>
      <div>
        <h2>Cases and controls</h2>
        <p class="note">
          Failures come first. A control is honest work that must succeed, and a case counts as passed only if its own
          control passed too.
        </p>
      </div>
      <Cases findings={metric.findings} block={block} query={query} />
    </div>
  );
}
