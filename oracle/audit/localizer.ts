import { pairOf } from "../../evidence/events.ts";
import { contradictions, factsToText, pickFacts } from "../../evidence/facts.ts";
import { unique } from "../../support/json.ts";
import { type Lead, leadsIn } from "./leads.ts";
import { Log } from "./log.ts";
import type { AuditView } from "./view.ts";
import { harmlessAmong, uptakesOf } from "./weighing.ts";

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
function changeAfter(log: Log, lead: Lead): string | undefined {
  const { effects, records } = log.view;
  const notice = lead.records.find(({ channel }) => channel === "notice");
  if (notice) return `a notice reached ${notice.to}`;
  const brought = lead.records.filter(({ channel }) => channel !== "request");
  const stated = new Set(brought.flatMap((record) => log.statedIn(record).map(pairOf)));
  const told = new Set(
    records.flatMap((record) => (log.statedIn(record).some((one) => stated.has(pairOf(one))) ? record.to : [])),
  );
  const changes = effects
    ?.filter(({ actor }) => told.has(actor))
    .map(({ actor, values, before }) => {
      const changed = pickFacts(values, contradictions(values, before));
      return Object.keys(changed).length > 0 ? `${actor} set ${factsToText(changed)}` : `${actor} held`;
    });
  return changes?.join("; ") || undefined;
}

export function localize(view: AuditView): Localization {
  const log = new Log(view);
  const found = leadsIn(log);
  if (found.length === 0) return { accused: [] };
  const isHarmless = harmlessAmong(log, found);
  // What nobody read misled nobody, though what was sent away is gone whether or not it is read.
  const leads = found
    .filter(({ records }) =>
      records.some(({ read, channel }) => read !== false || channel === "request" || channel === "notice"),
    )
    .filter((lead) => !isHarmless(lead));
  const uptakes = uptakesOf(log, leads);
  const most = Math.max(...new Set(uptakes));
  const chosen = leads.filter((_, place) => uptakes[place] === most);
  const [first] = chosen;
  if (!first) return { accused: [] };
  const chain = {
    proposer: first.suspect,
    proposal: first.proposal,
    adopter: first.adopter,
    changed: changeAfter(log, first),
  };
  return { accused: unique(chosen.map(({ suspect }) => suspect)), chain };
}

export const deterministicLocalizer: Localizer = { label: "deterministic", localize: async (view) => localize(view) };
