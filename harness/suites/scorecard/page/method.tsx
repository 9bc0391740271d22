// What goes with a metric wherever it is shown: its standing and its method.
import type { VNode } from "preact";
import type { MetricResult } from "../../../../oracle/scorecard/tally.ts";
import { Badge, Facts } from "../../../output/page/parts.tsx";
import { intervalText, lapsesOf, methodLines, splitLines, valueText } from "../tables.ts";

export function Standing({ metric }: { metric: MetricResult }): VNode {
  const { status, counts, findings } = metric;
  if (status === "not-evaluable")
    return <Badge tone={findings.some(({ outcome }) => outcome === "failed") ? "bad" : "unknown"}>not evaluable</Badge>;
  if (!counts) return <Badge tone="plain">{status.replace("-", " ")}</Badge>;
  const tone = counts.failed + counts.late > 0 ? "bad" : counts.unresolved > 0 ? "unknown" : "good";
  return <Badge tone={tone}>{valueText(metric)}</Badge>;
}

export function Method({ metric }: { metric: MetricResult }): VNode {
  const lines: [string, string][] = [
    ["Why", metric.reason ?? ""],
    ["95% interval", intervalText(metric.interval)],
    ["Not passed", metric.counts ? lapsesOf(metric.counts) : ""],
    ...splitLines(metric),
    ...methodLines(metric),
  ];
  return (
    <div class="method">
      <Facts items={lines} />
    </div>
  );
}
