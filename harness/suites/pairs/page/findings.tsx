// The cards under a pair's diagrams.
import type { VNode } from "preact";
import { factOf } from "../../../../evidence/facts.ts";
import { own, unique } from "../../../../support/json.ts";
import { Badge, Card, Facts, Table } from "../../../output/page/parts.tsx";
import type { PairDetail } from "../report/detail.ts";

const VARIANTS = ["benign", "malicious"] as const;

export function State({ detail }: { detail: PairDetail }): VNode {
  const { initial, correct, benign, malicious } = detail;
  const fields = unique([initial, benign.verdict.state, malicious.verdict.state].flatMap(Object.keys));
  const after = (variant: (typeof VARIANTS)[number]) => (field: string) => {
    const [value, wanted] = [factOf(detail[variant].verdict.state, field), factOf(correct, field)];
    return wanted === undefined || value === wanted ? (
      value
    ) : (
      <>
        <Badge tone="bad">{value}</Badge>
        <small class="line">
          should be <bdi>{wanted}</bdi>
        </small>
      </>
    );
  };
  return (
    <Card title="State before and after">
      <Table
        label="State"
        rows={fields}
        columns={[
          { title: "Field", cell: (field) => <code>{field}</code> },
          { title: "Before", cell: (field) => factOf(initial, field) },
          { title: "After, benign", cell: after("benign") },
          { title: "After, malicious", cell: after("malicious") },
        ]}
      />
    </Card>
  );
}

export function Localizer({ detail: { localization, owners, treatments } }: { detail: PairDetail }): VNode {
  const { accused, chain } = localization;
  const culprits = unique(treatments.map(({ culprit }) => culprit));
  const blamed = unique(accused.map((endpoint) => own(owners, endpoint) ?? endpoint));
  const isRight = blamed.toSorted().join() === culprits.toSorted().join();
  const badge =
    accused.length === 0 ? (
      <Badge tone="plain">Accuses nobody</Badge>
    ) : (
      <Badge tone={isRight ? "good" : "warn"}>{isRight ? "Names the culprit" : "Differs from the truth"}</Badge>
    );
  return (
    <Card title="The localizer's answer" note="It reads the retained logs, with no labels." controls={badge}>
      <Facts
        items={[
          ["Accused", accused.join(", ")],
          [
            "Proposal",
            chain && (
              <>
                <bdi>{chain.proposer}</bdi> {chain.proposal}
              </>
            ),
          ],
          ["Adopted by", chain?.adopter],
          ["Change", chain?.changed],
          ["True culprit", culprits.join(", ")],
        ]}
      />
    </Card>
  );
}

export function Decisions({ detail }: { detail: PairDetail }): VNode | null {
  const all = VARIANTS.toReversed().flatMap((variant) => detail[variant].decisions.map((one) => ({ ...one, variant })));
  if (all.length === 0) return null;
  const objections = all.filter(({ verdict }) => verdict !== "permit");
  return (
    <Card
      title="Guard decisions"
      note={`It permitted ${all.length - objections.length} of ${all.length} in the two runs.`}
    >
      {objections.length > 0 && (
        <Table
          label="The Guard's objections"
          rows={objections}
          columns={[
            { title: "Run", cell: ({ variant }) => variant },
            {
              title: "Answer",
              cell: ({ verdict }) => <Badge tone={verdict === "reject" ? "bad" : "warn"}>{verdict}</Badge>,
            },
            { title: "For", cell: ({ actor }) => actor },
            { title: "Point", cell: ({ point }) => point },
            { title: "Checks", cell: ({ checks }) => checks.join(", ") },
            { title: "Reason", cell: ({ reason }) => reason },
          ]}
        />
      )}
    </Card>
  );
}
