import type { VNode } from "preact";
import { type Conformance, detailOf, type JudgedCheck, reasonsOf } from "../../../output/conformance.ts";
import { LEVELS, openingOf, STATUSES, titleOf, worstFirst } from "../../../output/conformance-document.ts";
import { Lead } from "../../../output/page/lead.tsx";
import { fieldFilter, Listing, type ListSpec } from "../../../output/page/listing.tsx";
import type { Page } from "../../../output/page/page.ts";
import { Badge, PageHead, Stat } from "../../../output/page/parts.tsx";
import { href, type Query } from "../../../output/page/route.ts";
import { plural } from "../../../output/page/text.ts";
import { Checks } from "./conformance-checks.tsx";

const VERDICT_TONES = { pass: "good", fail: "bad", undecided: "unknown" } as const;

const specOf = (checks: JudgedCheck[]): ListSpec<JudgedCheck> => ({
  noun: "checks",
  search: {
    hint: "A rule, an id or a reason",
    text: (check) => [check.id, check.title, check.section, detailOf(check)].join(" "),
  },
  filters: [
    {
      name: "status",
      label: "Status",
      choices: [...Object.entries(STATUSES), ["unassessed", "Errored or skipped"]],
      keeps: ({ status }, value) => (value === "unassessed" ? ["error", "skip"] : [value]).includes(status),
    },
    {
      name: "level",
      label: "Level",
      choices: Object.keys(LEVELS).map((level) => [level, level]),
      keeps: ({ level }, value) => level === value,
    },
    { ...fieldFilter(checks, "check", "Check", ({ id }) => id), linked: true },
  ],
});

function ConformanceView({ result, query }: { result: Conformance; query: Query }): VNode {
  const { verdict, checks } = result;
  const levels = Object.entries(LEVELS).map(([level, meaning]) => `"${level}" is ${meaning}`);
  return (
    <>
      <PageHead title={titleOf(result)} controls={<Badge tone={VERDICT_TONES[verdict]}>Verdict: {verdict}</Badge>} />
      <Lead opening={openingOf(result)} />
      {reasonsOf(result).map((reason) => (
        <p key={reason} class="warning" data-reason>
          {reason}
        </p>
      ))}
      <div class="stats">
        {Object.entries(STATUSES).map(([status, name]) => (
          <Stat
            key={status}
            name={name}
            value={String(checks.filter((check) => check.status === status).length)}
            detail={`of ${plural(checks.length, "check")}`}
            href={href("conformance", { status })}
          />
        ))}
      </div>
      <p class="note">
        Open a check for what was seen and the frames that it judged. Of the levels, {levels.join("; ")}.
      </p>
      <Listing rows={worstFirst(checks)} spec={specOf(checks)} query={query} pageSize={Math.max(1, checks.length)}>
        {(found) => <Checks checks={found} />}
      </Listing>
    </>
  );
}

export const conformancePage = (result: Conformance): Page => ({
  id: "conformance",
  title: "Conformance",
  render: (query) => <ConformanceView result={result} query={query} />,
});
