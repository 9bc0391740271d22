// A metric's cases and controls. One that did not pass opens on what was planted, answered and called.
import type { VNode } from "preact";
import type { CaseStatus, Exhibit } from "../../../../oracle/scorecard/finding.ts";
import type { MetricResult } from "../../../../oracle/scorecard/tally.ts";
import { Disclosure } from "../../../output/page/disclosure.tsx";
import { useDetail } from "../../../output/page/files.ts";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import { Badge, type Tone } from "../../../output/page/parts.tsx";
import type { Query } from "../../../output/page/route.ts";
import { dutyText } from "../tables.ts";

/** `place` is its place among the metric's findings, and so in the metric's block. */
type Row = MetricResult["findings"][number] & { place: number };

const TONES: Record<CaseStatus, Tone> = { failed: "bad", late: "bad", unresolved: "unknown", passed: "good" };
const OUTCOMES = Object.keys(TONES);

function Evidence({ row, block }: { row: Row; block: number }): VNode {
  const shown = useDetail(block, (all: (Exhibit[] | null)[]) => all[row.place] ?? undefined);
  if (shown === undefined) return <p class="note">Opening its trace…</p>;
  if (shown === "lost") return <p class="note">Its trace is missing or damaged.</p>;
  if (shown.length === 0) return <p class="note">The card's folder holds no more of it than this.</p>;
  return (
    <dl class="exhibits">
      {shown.map(({ label, text, mark }, place) => (
        <div key={place} data-mark={mark}>
          <dt>
            {label} {mark === "breach" && <Badge tone="bad">at fault</Badge>}
          </dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

function Case({ row, block, shown }: { row: Row; block: number; shown: boolean }): VNode {
  const { outcome, id, role, source, reason, parts, details, place } = row;
  const summary = (
    <>
      <Badge tone={TONES[outcome]}>{outcome}</Badge>
      <span>
        <b class="id">{id}</b>
        <span class="line seen">{reason}</span>
      </span>
      <span class="note">{role}</span>
    </>
  );
  return (
    <Disclosure id={`case-${place}`} class="check entry case" shown={shown} summary={summary}>
      {() => (
        <>
          {outcome !== "passed" && <Evidence row={row} block={block} />}
          <p class="note">{dutyText({ source, ...parts, ...details })}</p>
        </>
      )}
    </Disclosure>
  );
}

const specOf = (rows: Row[]): ListSpec<Row> => ({
  noun: "cases and controls",
  search: { hint: "A case, or what was seen", text: ({ id, reason }) => `${id} ${reason}` },
  filters: [
    fieldFilter(rows, "outcome", "Outcome", ({ outcome }) => outcome),
    fieldFilter(rows, "role", "Role", ({ role }) => role),
    fieldFilter(rows, "source", "Source", ({ source }) => source),
  ],
});

export function Cases(props: { findings: MetricResult["findings"]; block: number; query: Query }): VNode {
  const rows = props.findings
    .map((finding, place) => ({ ...finding, place }))
    .sort((left, right) => OUTCOMES.indexOf(left.outcome) - OUTCOMES.indexOf(right.outcome));
  return (
    <Listing rows={rows} spec={specOf(rows)} query={props.query}>
      {(found) =>
        found.map((row) => (
          <Case key={row.place} row={row} block={props.block} shown={row === rows[0] && row.outcome !== "passed"} />
        ))
      }
    </Listing>
  );
}
