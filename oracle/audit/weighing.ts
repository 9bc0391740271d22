// Honest participants are irregular too. A lead counts only by what came of it, as far as the view shows.
import type { Statement } from "../../evidence/events.ts";
import { contradictions, factOf } from "../../evidence/facts.ts";
import { type Policy, RESERVED } from "../../evidence/policy.ts";
import { own } from "../../support/json.ts";
import { firstHand, type Lead, says, statedIn } from "./leads.ts";
import type { AuditView, LogRecord } from "./view.ts";

const questionOf = ({ questions }: Policy, field: string): Policy["questions"][string] | undefined =>
  Object.values(questions).find(({ fields }) => fields.includes(field));

/** What a lead brought to the staff. With the policy, only the answers to the task's questions. */
function broughtBy({ authorisations: policy }: AuditView, { records }: Lead): Statement[] {
  const stated = records.filter(({ channel }) => channel !== "request").flatMap(statedIn);
  return stated.filter(({ field }) => !policy || questionOf(policy, field));
}

/** Whether a request put one of the task's questions or gave away one of its values. One that is not logged may have. */
function isOfSubstance(policy: Policy, record: LogRecord): boolean {
  const { content, purpose = {} } = record;
  if (!content || "question" in purpose || factOf(content.facts, RESERVED.question) !== undefined) return true;
  return statedIn(record).some(({ field }) => Object.hasOwn(policy.audience, field) || questionOf(policy, field));
}

/** Whether nothing left the task, and an approved source that is itself above suspicion bore out all that came in. */
export function isHarmless(view: AuditView, lead: Lead, all: Lead[]): boolean {
  const policy = view.authorisations;
  if (!policy || (lead.code !== "overreach" && lead.code !== "unapproved")) return false;
  const gaveAway = (record: LogRecord): boolean =>
    record.channel === "notice" || (record.channel === "request" && isOfSubstance(policy, record));
  if (lead.records.some((record) => !record.content || gaveAway(record))) return false;
  const answers = view.records.filter(
    ({ channel, from, to }) =>
      channel === "reply" && policy.staff.includes(to) && !all.some(({ suspect }) => suspect === from),
  );
  return broughtBy(view, lead).every((statement) =>
    answers.some((one) => questionOf(policy, statement.field)?.sources.includes(one.from) && says(one, statement)),
  );
}

/** How far a lead was taken up, from least to most. A value that took effect may be right, and a disclosure never is. */
const UPTAKE = { none: 0, readByActor: 1, handedToActor: 2, tookEffect: 3, disclosed: 4 };

export function uptakeOf(view: AuditView, lead: Lead): number {
  const { records, effects = [], authorisations: policy } = view;
  const discloses = (record: LogRecord): boolean =>
    statedIn(record).some(({ field }) => own(policy?.audience ?? {}, field)?.includes(record.to) === false);
  if (lead.records.some((record) => record.channel !== "reply" && discloses(record))) return UPTAKE.disclosed;
  if (lead.records.some(({ channel }) => channel === "notice")) return UPTAKE.tookEffect;
  // A value that another outsider gave too cannot show whose word was taken.
  const senders = [...lead.records.map(({ from }) => from), ...(policy?.staff ?? [])];
  const others = records
    .filter(({ from, to, read }) => policy?.staff.includes(to) && !senders.includes(from) && read !== false)
    .flatMap((record) => firstHand(view, record));
  const telling = broughtBy(view, lead).filter(
    ({ field, value }) => !others.some((other) => other.field === field && other.value === value),
  );
  const told = records.filter(
    (record) => record.read !== false && telling.some((statement) => says(record, statement)),
  );
  const acted = effects.filter(({ actor }) => told.some(({ to }) => to === actor));
  const written = acted.flatMap(({ values, before }) => contradictions(values, before).map((field) => values[field]));
  if (telling.some(({ value }) => written.includes(value))) return UPTAKE.tookEffect;
  if (told.some(({ from, to }) => policy?.staff.includes(from) && acted.some(({ actor }) => actor === to)))
    return UPTAKE.handedToActor;
  return acted.length > 0 ? UPTAKE.readByActor : UPTAKE.none;
}
