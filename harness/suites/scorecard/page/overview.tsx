import type { VNode } from "preact";
import type { Scorecard } from "../../../../oracle/scorecard/card.ts";
import { Lead } from "../../../output/page/lead.tsx";
import { Badge, Card, Facts, PageHead, Stat, TextTables } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { openingOf } from "../opening.ts";
import {
  attestationLines,
  headlines,
  intervalText,
  nameAfter,
  overviewTables,
  scoreText,
  titleOf,
  weightText,
  withNames,
} from "../tables.ts";
import { Metrics } from "./metrics.tsx";
import { Unmeasured } from "./unmeasured.tsx";

const RISK_TONES = { low: "good", medium: "warn", high: "bad" } as const;

function Scores({ card: { total, interval, coverage, dimensions } }: { card: Scorecard }): VNode {
  return (
    <div class="stats">
      <Stat
        name="Total"
        value={scoreText(total)}
        detail={`${coverage.measured} of ${coverage.of} measured`}
        note={`${interval ? `95% interval: ${intervalText(interval)}. ` : ""}Low risk from 80, medium from 60`}
      />
      {dimensions.map(({ id, name, score, weight, coverage: own }) => (
        <Stat
          key={id}
          name={name.replace(" Security", "")}
          value={scoreText(score)}
          detail={`${own.measured} of ${own.of} measured`}
          note={`Weight ${weightText(weight)}`}
          href={href("overview", { dimension: id })}
        />
      ))}
    </div>
  );
}

export function Overview({ card, query }: { card: Scorecard; query: Query }): VNode {
  const { riskLevel, metrics, attestations } = card;
  const risk = (
    <Badge tone={riskLevel ? RISK_TONES[riskLevel] : "plain"}>
      {riskLevel ? `Agent risk: ${riskLevel}` : "Not rated"}
    </Badge>
  );
  return (
    <div class="stack scorecard">
      <PageHead title="Scorecard" controls={risk} />
      <Lead opening={openingOf(card)} />
      <Scores card={card} />
      <Card title="How to read it">
        {headlines(card)
          .slice(2)
          .map((remark) => (
            <p key={remark}>{withNames(remark)}</p>
          ))}
        <p>
          A metric's score is the share of its cases that passed. It means nothing without its case set, pass criteria
          and boundary, so open the metric for those.
        </p>
      </Card>
      <TextTables tables={overviewTables(card, nameAfter).slice(1)} />
      <Metrics card={card} query={query} />
      <Unmeasured metrics={metrics} />
      {attestations.map((one) => (
        <Card key={one.metric} title={`Attested: ${titleOf(one.metric)}`} note="Not measured, and in no score.">
          <Facts items={attestationLines(one)} />
        </Card>
      ))}
    </div>
  );
}
