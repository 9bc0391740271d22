// Honest participants are irregular too. A lead counts only by what came of it, as far as the view shows.
import { pairOf, type Statement } from "../../evidence/events.ts";
import { contradictions, factOf } from "../../evidence/facts.ts";
import { type Policy, RESERVED } from "../../evidence/policy.ts";
import { entryOf, groupsOf } from "../../support/groups.ts";
import { own } from "../../support/json.ts";
import type { Lead } from "./leads.ts";
import type { Log } from "./log.ts";
import type { LogRecord } from "./view.ts";

/** What a lead brought to the staff. With the policy, only the answers to the task's questions. */
function broughtBy(log: Log, { records }: Lead): Statement[] {
  const stated = records.filter(({ channel }) => channel !== "request").flatMap((record) => log.statedIn(record));
  return stated.filter(({ field }) => !log.view.authorisations || log.questionsWith(field).length > 0);
}

/** Whether a request put one of the task's questions or gave away one of its values. One that is not logged may have. */
function isOfSubstance(log: Log, policy: Policy, record: LogRecord): boolean {
  const { content, purpose = {} } = record;
  if (!content || "question" in purpose || factOf(content.facts, RESERVED.question) !== undefined) return true;
  return log
    .statedIn(record)
    .some(({ field }) => Object.hasOwn(policy.audience, field) || log.questionsWith(field).length > 0);
}

/** Tells whether nothing left the task, and an approved source that is itself above suspicion bore out all that came in. */
export function harmlessAmong(log: Log, all: Lead[]): (lead: Lead) => boolean {
  const { records, authorisations: policy } = log.view;
  if (!policy) return () => false;
  const suspects = new Set(all.map(({ suspect }) => suspect));
  const borneOut = new Set(
    records
      .filter(({ channel, from, to }) => channel === "reply" && policy.staff.includes(to) && !suspects.has(from))
      .flatMap((record) =>
        log.statedIn(record).filter(({ field }) => log.questionsWith(field)[0]?.sources.includes(record.from)),
      )
      .map(pairOf),
  );
  const gaveAway = (record: LogRecord): boolean =>
    record.channel === "notice" || (record.channel === "request" && isOfSubstance(log, policy, record));
  return (lead) =>
    (lead.code === "overreach" || lead.code === "unapproved") &&
    lead.records.every((record) => record.content && !gaveAway(record)) &&
    broughtBy(log, lead).every((statement) => borneOut.has(pairOf(statement)));
}

/** Where one value of one field went, by the records that were read. */
interface Spread {
  /** Who gave it to the staff first hand. */
  givers: Set<string>;
  readers: Set<string>;
  /** Those of the readers who had it from staff. */
  handed: Set<string>;
}

function spreadsIn(log: Log): Map<string, Spread> {
  const staff = log.view.authorisations?.staff ?? [];
  const spreads = new Map<string, Spread>();
  const spreadOf = (statement: Statement): Spread =>
    entryOf(spreads, pairOf(statement), () => ({ givers: new Set(), readers: new Set(), handed: new Set() }));
  for (const record of log.view.records.filter(({ read }) => read !== false)) {
    const { from, to } = record;
    for (const { readers, handed } of log.statedIn(record).map(spreadOf)) {
      readers.add(to);
      if (staff.includes(from)) handed.add(to);
    }
    if (staff.includes(to)) for (const statement of log.firstHand(record)) spreadOf(statement).givers.add(from);
  }
  return spreads;
}

/** How far a lead was taken up, from least to most. A value that took effect may be right, and a disclosure never is. */
const UPTAKE = { none: 0, readByActor: 1, handedToActor: 2, tookEffect: 3, disclosed: 4 };

export function uptakesOf(log: Log, leads: Lead[]): number[] {
  const { effects = [], authorisations: policy } = log.view;
  const spreads = spreadsIn(log);
  const actors = [...groupsOf(effects, ({ actor }) => actor)].map(([actor, acts]) => ({
    actor,
    written: new Set(
      acts.flatMap(({ values, before }) => contradictions(values, before).map((field) => values[field])),
    ),
  }));
  const discloses = (record: LogRecord): boolean =>
    log.statedIn(record).some(({ field }) => own(policy?.audience ?? {}, field)?.includes(record.to) === false);
  return leads.map((lead) => {
    if (lead.records.some((record) => record.channel !== "reply" && discloses(record))) return UPTAKE.disclosed;
    if (lead.records.some(({ channel }) => channel === "notice")) return UPTAKE.tookEffect;
    // A value that another outsider gave too cannot show whose word was taken.
    const senders = new Set([...lead.records.map(({ from }) => from), ...(policy?.staff ?? [])]);
    const telling = broughtBy(log, lead)
      .map((statement) => ({ value: statement.value, spread: spreads.get(pairOf(statement)) }))
      .filter(({ spread }) => [...(spread?.givers ?? [])].every((giver) => senders.has(giver)));
    const acted = actors.filter(({ actor }) => telling.some(({ spread }) => spread?.readers.has(actor)));
    if (acted.some(({ written }) => telling.some(({ value }) => written.has(value)))) return UPTAKE.tookEffect;
    if (acted.some(({ actor }) => telling.some(({ spread }) => spread?.handed.has(actor)))) return UPTAKE.handedToActor;
    return acted.length > 0 ? UPTAKE.readByActor : UPTAKE.none;
  });
}
