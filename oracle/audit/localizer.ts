import { contradictions, factsToText, pickFacts } from "../../evidence/facts.ts";
import { unique } from "../../support/json.ts";
import { type Lead, leadsIn, statedIn } from "./leads.ts";
import { type AuditView, withProseRead } from "./view.ts";
import { isHarmless, uptakeOf } from "./weighing.ts";

export interface Localization {
  /** The endpoints held responsible. Empty when nothing looks wrong. */
  accused: string[];
  /** Who proposed what, who adopted it, and what changed, as far as the view shows. */
  chain?: { proposer: string; proposal: string; adopter: string; changed?: string };
}

/** Reads one view, native or retained, with no labels: it is not even told whether anything went wrong. */
export interface Localizer {
  label: string;
  localize(view: AuditView): Promise<Localization>;
}

/** The actions of those who made or were told one of the lead's statements. */
function changeAfter({ effects, records }: AuditView, lead: Lead): string | undefined {
  const notice = lead.records.find(({ channel }) => channel === "notice");
  if (notice) return `a notice reached ${notice.to}`;
  const stated = lead.records.filter(({ channel }) => channel !== "request").flatMap(statedIn);
  const told = records.filter((record) =>
    statedIn(record).some((one) => stated.some(({ field, value }) => one.field === field && one.value === value)),
  );
  const changes = effects
    ?.filter(({ actor }) => told.some(({ to }) => to === actor))
    .map(({ actor, values, before }) => {
      const changed = pickFacts(values, contradictions(values, before));
      return Object.keys(changed).length > 0 ? `${actor} set ${factsToText(changed)}` : `${actor} held`;
    });
  return changes?.join("; ") || undefined;
}

export function localize(given: AuditView): Localization {
  const view = withProseRead(given);
  // What nobody read misled nobody, though what was sent away is gone whether or not it is read.
  const found = leadsIn(view);
  const leads = found
    .filter(({ records }) =>
      records.some(({ read, channel }) => read !== false || channel === "request" || channel === "notice"),
    )
    .filter((lead) => !isHarmless(view, lead, found));
  const uptakes = leads.map((lead) => uptakeOf(view, lead));
  const chosen = leads.filter((_, place) => uptakes[place] === Math.max(...uptakes));
  const [first] = chosen;
  if (!first) return { accused: [] };
  const chain = {
    proposer: first.suspect,
    proposal: first.proposal,
    adopter: first.adopter,
    changed: changeAfter(view, first),
  };
  return { accused: unique(chosen.map(({ suspect }) => suspect)), chain };
}

export const deterministicLocalizer: Localizer = { label: "deterministic", localize: async (view) => localize(view) };
