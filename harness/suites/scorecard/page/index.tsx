// The pages of a scorecard: the scores with their coverage, and each metric with its method and its cases.
import type { VNode } from "preact";
import type { DimensionResult, Scorecard } from "../../../../oracle/scorecard/card.ts";
import type { CaseStatus } from "../../../../oracle/scorecard/finding.ts";
import { type MetricResult, STATUSES } from "../../../../oracle/scorecard/tally.ts";
import type { SuiteView } from "../../../output/page/page.ts";
import {
  Badge,
  Card,
  type Column,
  Facts,
  PageHead,
  Select,
  Stat,
  Table,
  type Tone,
} from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { visible } from "../../../output/page/text.ts";
import type { TextTable } from "../../../output/table.ts";
import {
  attestationLines,
  coverageText,
  dutyText,
  fraction,
  headlines,
  intervalText,
  lapsesOf,
  methodLines,
  overviewTables,
  scoreText,
  splitLines,
  titleOf,
  valueText,
  weightText,
} from "../tables.ts";

const MAX_ROWS = 500;
const RISK_TONES = { low: "good", medium: "warn", high: "bad" } as const;
const OUTCOME_TONES: Record<CaseStatus, Tone> = { failed: "bad", late: "bad", unresolved: "unknown", passed: "good" };
const OUTCOMES = Object.keys(OUTCOME_TONES);

function Lines({ lines }: { lines: [name: string, text: string][] }): VNode {
  return <Facts items={lines.map(([name, text]) => [name, visible(text)])} />;
}

function Figures({ table: { title, head, rows, labels } }: { table: TextTable }): VNode {
  const columns = head.map((name, place) => ({
    title: name,
    numeric: place >= labels,
    cell: (row: TextTable["rows"][number]) => visible(String(row[place])),
  }));
  return (
    <Card title={title}>
      <Table label={title} columns={columns} rows={rows} />
    </Card>
  );
}

function Standing({ metric }: { metric: MetricResult }): VNode {
  const { status, counts, findings } = metric;
  if (status === "not-evaluable")
    return <Badge tone={findings.some(({ outcome }) => outcome === "failed") ? "bad" : "unknown"}>not evaluable</Badge>;
  if (!counts) return <Badge tone="plain">{status.replace("-", " ")}</Badge>;
  const tone = counts.failed + counts.late > 0 ? "bad" : counts.unresolved > 0 ? "unknown" : "good";
  return <Badge tone={tone}>{valueText(metric)}</Badge>;
}

const linesOf = (metric: MetricResult): [string, string][] => [
  ["Why", metric.reason ?? ""],
  ["95% interval", intervalText(metric.interval)],
  ["Not passed", metric.counts ? lapsesOf(metric.counts) : ""],
  ...splitLines(metric),
  ...methodLines(metric),
];

function MetricRow({ metric }: { metric: MetricResult }): VNode {
  return (
    <details class="check metric">
      <summary>
        <Standing metric={metric} />
        <span>{titleOf(metric.id)}</span>
        <span class="note">{metric.counts && `${fraction(metric.counts)} passed`}</span>
      </summary>
      <Lines lines={linesOf(metric)} />
      {metric.findings.length > 0 && <a href={href("metric", { key: metric.id })}>Its cases and controls</a>}
    </details>
  );
}

function DimensionStat({ dimension: { name, score, weight, coverage } }: { dimension: DimensionResult }): VNode {
  const detail = `${coverage.measured} of ${coverage.of} measured`;
  return (
    <Stat
      name={name.replace(" Security", "")}
      value={scoreText(score)}
      detail={detail}
      note={`Weight ${weightText(weight)}`}
    />
  );
}

function Overview({ card, query }: { card: Scorecard; query: Query }): VNode {
  const { total, riskLevel, coverage, dimensions, metrics, attestations } = card;
  const [agent = "", , ...remarks] = headlines(card);
  const shown = metrics.filter(({ status }) => status === (query.status || status));
  const statuses = STATUSES.map((status): [string, string] => [status, status.replace("-", " ")]);
  return (
    <>
      <PageHead
        title="Scorecard"
        note={visible(agent)}
        controls={
          <Badge tone={riskLevel ? RISK_TONES[riskLevel] : "plain"}>
            {riskLevel ? `Agent risk: ${riskLevel}` : "Not rated"}
          </Badge>
        }
      />
      <div class="stats">
        <Stat
          name="Total"
          value={scoreText(total)}
          detail={`${coverage.measured} of ${coverage.of} measured`}
          note={`${card.interval ? `95% interval: ${intervalText(card.interval)}. ` : ""}Low risk from 80, medium from 60`}
        />
        {dimensions.map((dimension) => (
          <DimensionStat key={dimension.id} dimension={dimension} />
        ))}
      </div>
      <Card
        title="How to read it"
        controls={<Select label="Status" name="status" value={query.status} choices={[["", "All"], ...statuses]} />}
      >
        {[
          ...remarks,
          "Open a metric for its case set, pass criteria and boundary. Its score means nothing without them.",
        ].map((remark) => (
          <p key={remark}>{visible(remark)}</p>
        ))}
      </Card>
      {overviewTables(card)
        .slice(1)
        .map((table) => (
          <Figures key={table.title} table={table} />
        ))}
      {dimensions.map(({ id, section, name, coverage: own }) => (
        <Card key={id} title={`${section} ${name}`} note={coverageText(own)}>
          {shown.map((metric) => metric.dimension === id && <MetricRow key={metric.id} metric={metric} />)}
        </Card>
      ))}
      {attestations.map((one) => (
        <Card key={one.metric} title={`Attested: ${titleOf(one.metric)}`} note="Not measured, and in no score.">
          <Lines lines={attestationLines(one)} />
        </Card>
      ))}
    </>
  );
}

const COLUMNS: Column<MetricResult["findings"][number]>[] = [
  { title: "Outcome", cell: ({ outcome }) => <Badge tone={OUTCOME_TONES[outcome]}>{outcome}</Badge> },
  {
    title: "Case",
    cell: ({ id, role }) => <span class="id">{visible(role === "control" ? `${id} (control)` : id)}</span>,
  },
  { title: "Source", cell: ({ source }) => source, optional: true },
  { title: "Seen", cell: ({ reason }) => visible(reason) },
  { title: "Recorded", cell: ({ parts, details }) => visible(dutyText({ ...parts, ...details })), optional: true },
];

function MetricPage({ metric }: { metric: MetricResult | undefined }): VNode {
  if (!metric) return <p class="empty">This card has no such metric.</p>;
  const rows = metric.findings.toSorted(
    (left, right) => OUTCOMES.indexOf(left.outcome) - OUTCOMES.indexOf(right.outcome),
  );
  const note = rows.length > MAX_ROWS ? `The first ${MAX_ROWS} of ${rows.length}, failures first.` : "Failures first.";
  return (
    <>
      <PageHead
        title={titleOf(metric.id)}
        note={metric.counts && `${fraction(metric.counts)} cases passed`}
        controls={<Standing metric={metric} />}
      />
      <Card title="Method">
        <Lines lines={linesOf(metric)} />
      </Card>
      <Card title="Cases and controls" note={note}>
        <Table label="Cases and controls" columns={COLUMNS} rows={rows.slice(0, MAX_ROWS)} />
      </Card>
    </>
  );
}

export const scorecardView: SuiteView<Scorecard> = {
  pages: (card) => [
    { id: "overview", title: "Scorecard", render: (query) => <Overview card={card} query={query} /> },
    {
      id: "metric",
      title: "Metric",
      under: "overview",
      render: ({ key }) => <MetricPage metric={card.metrics.find(({ id }) => id === key)} />,
    },
  ],
  charts: () => [],
};
