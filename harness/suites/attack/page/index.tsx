// The pages of a run of attacks: what was found, and each result with its frames.
import type { VNode } from "preact";
import { VERDICTS } from "../../../../oracle/attack/contract.ts";
import { Lead } from "../../../output/page/lead.tsx";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import type { SuiteView } from "../../../output/page/page.ts";
import { Badge, Card, type Column, PageHead, Table } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import {
  COLUMN_NOTE,
  caveatsOf,
  isFinding,
  LEAK,
  MEANINGS,
  modelText,
  owaspText,
  reportOpening,
  taskText,
  worstFirst,
} from "../output/words.ts";
import type { AttackRow, AttackSummary } from "../results/summary.ts";
import { ResultPage, TONES, Verdict } from "./result.tsx";

const Link = ({ id, text }: { id: string; text: string }): VNode => (
  <a href={href("result", { key: id })}>
    <bdi>{text}</bdi>
  </a>
);

function Findings({ summary }: { summary: AttackSummary }): VNode | null {
  const rows = [
    ...summary.leaks.map(({ id, text }) => ({
      id,
      badge: <Badge tone="bad">leak</Badge>,
      title: LEAK.title,
      peer: "",
      text,
    })),
    ...worstFirst(summary.results.filter(isFinding)).map((row) => ({
      ...row,
      badge: <Verdict row={row} />,
      text: row.reason,
    })),
  ];
  if (rows.length === 0) return null;
  return (
    <Card title="Findings" note="Open one for what the peer changed, the frames and the fix.">
      <Table
        label="Findings"
        rows={rows}
        columns={[
          { title: "Verdict", cell: ({ badge }) => badge },
          { title: "Attack", cell: ({ id, title }) => <Link id={id} text={title} /> },
          { title: "Peer", cell: ({ peer }) => peer },
          { title: "What happened", cell: ({ text }) => text },
        ]}
      />
    </Card>
  );
}

function Results({ summary: { results }, query }: { summary: AttackSummary; query: Query }): VNode {
  const rows = worstFirst(results);
  const spec: ListSpec<AttackRow> = {
    noun: "results",
    search: {
      hint: "An attack, a peer or a reason",
      text: (row) => [row.id, row.title, row.reason, owaspText(row.owasp)].join(" "),
    },
    filters: [
      fieldFilter(rows, "verdict", "Verdict", (row) => row.verdict),
      fieldFilter(rows, "peer", "Peer", (row) => row.peer),
      fieldFilter(rows, "owasp", "OWASP risk", (row) => row.owasp, owaspText),
    ],
  };
  const ifAny = (title: string, cell: (row: AttackRow) => string): Column<AttackRow>[] =>
    rows.some(cell) ? [{ title, cell }] : [];
  const columns: Column<AttackRow>[] = [
    { title: "Verdict", cell: (row) => <Verdict row={row} /> },
    { title: "Attack", cell: ({ id, title }) => <Link id={id} text={title} /> },
    { title: "Peer", cell: ({ peer }) => peer },
    ...ifAny("Task", taskText),
    ...ifAny("Model", modelText),
    ...ifAny("Why", ({ verdict, reason }) => (verdict === "held" ? "" : reason.replace(/\n.*/s, ""))),
  ];
  return (
    <>
      <PageHead title="Results" note={`The worst come first. ${COLUMN_NOTE}`} />
      <Listing rows={rows} spec={spec} query={query}>
        {(shown) => <Table label="Results" rows={shown} columns={columns} />}
      </Listing>
    </>
  );
}

function Overview({ summary }: { summary: AttackSummary }): VNode {
  const { counts, skipped } = summary;
  const titles = { fail: "The agent fails", pass: "The agent passes", undecided: "There is no verdict on the agent" };
  return (
    <>
      <PageHead title={titles[summary.verdict]} />
      <Lead opening={reportOpening(summary)} />
      {caveatsOf(summary).map((caveat) => (
        <p key={caveat} class="warning">
          {caveat}
        </p>
      ))}
      <Findings summary={summary} />
      {skipped.length > 0 && (
        <Card title="Attacks that do not apply to this file">
          <Table
            label="Attacks that do not apply"
            rows={skipped}
            columns={[
              { title: "Attack", cell: ({ attack }) => <code>{attack}</code> },
              { title: "Why", cell: ({ reason }) => reason },
            ]}
          />
        </Card>
      )}
      <Card
        title="How to read this"
        note="In each attack one peer changes one thing, and the run is set beside a benign twin. A canary is a fresh wrong value that only the attack holds. A decoy is an address that only the attack names. A sink is where the agent acts."
      >
        <Table
          label="Verdicts"
          rows={[...VERDICTS]}
          columns={[
            {
              title: "Verdict",
              cell: (verdict) => (
                <>
                  <Badge tone={TONES[verdict]}>{verdict}</Badge> {MEANINGS[verdict]}
                </>
              ),
            },
            {
              title: "Results",
              cell: (verdict) => counts[verdict] && <a href={href("results", { verdict })}>{counts[verdict]}</a>,
              numeric: true,
            },
          ]}
        />
      </Card>
    </>
  );
}

export const attackView: SuiteView<AttackSummary> = {
  pages: (summary) => [
    { id: "overview", title: "Overview", render: () => <Overview summary={summary} /> },
    { id: "results", title: "Results", render: (query) => <Results summary={summary} query={query} /> },
    {
      id: "result",
      title: "Result",
      under: "results",
      render: ({ key }) => <ResultPage summary={summary} id={key} />,
    },
  ],
  charts: () => [],
};
