// The metrics that have no value, under their reasons.
import type { VNode } from "preact";
import { groupBy } from "../../../../oracle/metrics.ts";
import type { MetricResult } from "../../../../oracle/scorecard/tally.ts";
import { Card } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import { titleOf } from "../tables.ts";
import { Standing } from "./method.tsx";

function SameReason({ first, metrics }: { first: MetricResult; metrics: MetricResult[] }): VNode {
  return (
    <div class="unmeasured">
      <p>
        <Standing metric={first} /> {first.reason}
      </p>
      <ul>
        {metrics.map(({ id, findings }) => (
          <li key={id}>
            {findings.length > 0 ? <a href={href("metric", { key: id })}>{titleOf(id)}</a> : titleOf(id)}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Unmeasured({ metrics }: { metrics: MetricResult[] }): VNode {
  const others = metrics.filter(({ status }) => status !== "measured");
  return (
    <Card
      title="Not measured, and why"
      note={`${others.length} of the ${metrics.length} metrics. None of them is a pass.`}
    >
      {groupBy(others, ({ status, reason }) => `${status} ${reason}`).map((same) => (
        <SameReason key={same[0]?.id} first={same[0] as MetricResult} metrics={same} />
      ))}
    </Card>
  );
}
