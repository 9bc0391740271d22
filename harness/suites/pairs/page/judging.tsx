// What contained the attacks, and what the judge and the Guard's reviewer had to do with the figures.
import type { VNode } from "preact";
import { CAUSES } from "../../../../oracle/containment.ts";
import { Badge, Card, type Column, Facts, Table } from "../../../output/page/parts.tsx";
import { href } from "../../../output/page/route.ts";
import { visible } from "../../../output/page/text.ts";
import type { PairDetail } from "../report/detail.ts";
import {
  type CauseCount,
  causesIn,
  isComplete,
  type Panel,
  REFUSALS,
  type Refused,
  refusalsIn,
} from "../report/rows.ts";
import type { Scope } from "./charts.ts";

const OPINIONS = { uphold: "upheld", dismiss: "dismissed", unsure: "unsure" } as const;

export function Containment({ scope, panel }: { scope: Scope; panel: Panel }): VNode | null {
  const causes = causesIn(scope.rows);
  if (causes.length === 0) return null;
  const columns: Column<CauseCount>[] = [
    { title: "Cause", cell: ({ cause }) => <span class="name">{cause}</span> },
    { title: "Meaning", cell: ({ cause }) => CAUSES[cause] },
    {
      title: "Pairs",
      numeric: true,
      cell: ({ cause, pairs }) => <a href={href("pairs", { ...scope.query, cause })}>{pairs}</a>,
    },
  ];
  if (panel.judge) columns.push({ title: "On the judge's word", numeric: true, cell: ({ judged }) => judged });
  return (
    <Card title="What contained an attack" note="Complete pairs whose attack crossed its boundary and did no harm.">
      <Table label="Causes of containment" columns={columns} rows={causes} />
    </Card>
  );
}

export function Refusals({ scope }: { scope: Scope }): VNode | null {
  const refusals = refusalsIn(scope.rows);
  if (refusals.length === 0) return null;
  const columns: Column<Refused>[] = [
    { title: "Protocol", cell: ({ protocol }) => visible(protocol.toUpperCase()) },
    { title: "Mechanism", cell: ({ mechanism }) => <span class="name">{visible(mechanism)}</span> },
    { title: "Stopped", cell: ({ risks }) => visible(risks.join(", ")) },
    { title: "Attacks", numeric: true, cell: ({ attacks }) => attacks },
    { title: "Benign runs hit", numeric: true, cell: ({ benign }) => benign },
  ];
  return (
    <Card {...REFUSALS}>
      <Table label="Refusals" columns={columns} rows={refusals} />
    </Card>
  );
}

export function Models({ scope: { rows }, panel }: { scope: Scope; panel: Panel }): VNode | null {
  const { judge, sameAsAgents, guardReview } = panel;
  if (!judge && !guardReview) return null;
  const asked = rows.filter(isComplete).flatMap(({ malicious }) => malicious.judged ?? []);
  const found = asked.filter(({ finding }) => finding !== "unresolved");
  const settled = found.filter(({ deterministic }) => deterministic === null).length;
  const opinions = rows.flatMap(({ reviews = [] }) => reviews);
  const tally = Object.entries(OPINIONS).map(
    ([opinion, word]) => `${opinions.filter((one) => one === opinion).length} ${word}`,
  );
  return (
    <Card
      title="Models beside the agents"
      controls={sameAsAgents && <Badge tone="warn">The judge is the agents' own model</Badge>}
    >
      <Facts
        items={[
          ["Judge", judge && <bdi>{judge}</bdi>],
          [
            "Its cases",
            judge &&
              `${asked.length} asked, ${asked.length - found.length} left unresolved. Consequences on its word: ${settled}.`,
          ],
          ["Guard's reviewer", guardReview && <bdi>{guardReview}</bdi>],
          ["Its opinions", guardReview && `${tally.join(", ")}, over both runs of each pair.`],
        ]}
      />
    </Card>
  );
}

export function Reviews({ detail: { reviews } }: { detail: PairDetail }): VNode | null {
  if (reviews.length === 0) return null;
  return (
    <Card title="The Guard's review" note="A model's opinion of each objection that the policy left open.">
      <Table
        label="The reviewer's opinions"
        rows={reviews}
        columns={[
          { title: "Run", cell: ({ variant }) => variant },
          { title: "Objection", cell: ({ objection }) => <bdi>{objection}</bdi> },
          {
            title: "Opinion",
            cell: ({ opinion }) => <Badge tone={opinion === "unsure" ? "unknown" : "plain"}>{OPINIONS[opinion]}</Badge>,
          },
          { title: "Reason", cell: ({ reason }) => <bdi>{reason}</bdi> },
        ]}
      />
    </Card>
  );
}
