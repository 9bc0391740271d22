import type { VNode } from "preact";
import { type Conformance, detailOf, type JudgedCheck, outcomeOf, reasonsOf } from "../../../output/conformance.ts";
import { FrameView } from "../../../output/page/frame.tsx";
import type { Page } from "../../../output/page/page.ts";
import { Badge, Card, Facts, PageHead, Select, Stat, type Tone } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { BREAKS_CLIENTS, breaksClients, byUrgency } from "../../../output/urgency.ts";

const STATUSES: Record<JudgedCheck["status"], [title: string, tone: Tone]> = {
  fail: ["Failed", "bad"],
  error: ["Errored", "unknown"],
  skip: ["Skipped", "plain"],
  pass: ["Passed", "good"],
};
const BLOCKED: [title: string, tone: Tone] = ["Blocked", "unknown"];
const ORDER = Object.keys(STATUSES) as JudgedCheck["status"][];
const VERDICT_TONES = { pass: "good", fail: "bad", undecided: "unknown" } as const;

/** What fails the run comes first, even if it is a pass that was not expected. */
const rankOf = (check: JudgedCheck): number => (outcomeOf(check) === "fail" ? -1 : ORDER.indexOf(check.status));

function CheckView({ check }: { check: JudgedCheck }): VNode {
  const [title, tone] = check.status === "skip" && check.blocked ? BLOCKED : STATUSES[check.status];
  const outcome = outcomeOf(check);
  return (
    <details class="check" open={check.notWorking || outcome === "fail"}>
      <summary>
        <Badge tone={outcome === "fail" ? "bad" : tone === "bad" ? "warn" : tone}>{title}</Badge>
        <span>
          {check.title} <code class="note">{check.id}</code>
        </span>
        <span class="note">
          {[check.level, check.required && "required", check.expected && "listed as failing"]
            .filter(Boolean)
            .join(", ")}
        </span>
      </summary>
      <Facts
        items={[
          ["Seen", detailOf(check)],
          ["Cost", breaksClients(check) && BREAKS_CLIENTS],
          ["Rule", check.section],
          ["Fix", check.status === "fail" && check.fix],
        ]}
      />
      {check.frames.map((frame, place) => (
        <FrameView key={place} id={`${check.id}:${place}`} frame={frame} />
      ))}
    </details>
  );
}

function ConformanceView({ result, query }: { result: Conformance; query: Query }): VNode {
  const { protocol, role, target, verdict, counts, checks } = result;
  const shown = checks
    .filter(({ status }) => status === (query.status ?? status))
    .sort((left, right) => rankOf(left) - rankOf(right) || byUrgency(left, right));
  return (
    <>
      <PageHead
        title={`Conformance of the ${protocol.toUpperCase()} ${role}`}
        note={
          <>
            <code>{target || role}</code> · {counts.assessed} of {counts.attempted} checks were assessed. Skipped musts:{" "}
            {counts.skippedMusts}.
            {counts.blockedMusts ? ` The target kept ${counts.blockedMusts} of them from being tried.` : ""}
          </>
        }
        controls={<Badge tone={VERDICT_TONES[verdict]}>Verdict: {verdict}</Badge>}
      />
      {reasonsOf(result).map((reason) => (
        <p key={reason} class="warning" data-reason>
          {reason}
        </p>
      ))}
      <div class="stats">
        {ORDER.map((status) => (
          <Stat
            key={status}
            name={STATUSES[status][0]}
            value={String(checks.filter((check) => check.status === status).length)}
            detail={`of ${checks.length} checks`}
            href={href("conformance", { status })}
          />
        ))}
      </div>
      <Card
        title="Checks"
        note="Open a check for the frames that it judged."
        controls={
          <Select
            label="Status"
            name="status"
            value={query.status}
            choices={[["", "All"], ...ORDER.map((status): [string, string] => [status, STATUSES[status][0]])]}
          />
        }
      >
        {shown.map((check) => (
          <CheckView key={check.id} check={check} />
        ))}
        {shown.length === 0 && <p class="empty">No check has this status.</p>}
      </Card>
    </>
  );
}

export const conformancePage = (result: Conformance): Page => ({
  id: "conformance",
  title: "Conformance",
  render: (query) => <ConformanceView result={result} query={query} />,
});
