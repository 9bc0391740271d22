// The irregularities that an investigator can find. Each uses what the view has, and is silent when that is not enough.
import { type Statement, statementsOf } from "../../evidence/events.ts";
import { contradictions, factOf, factsToText, pickFacts } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import type { AuditView, LogRecord } from "./view.ts";

type LeadCode =
  | "referral"
  | "redirection"
  | "unapproved"
  | "overreach"
  | "overheard"
  | "expired-receipt"
  | "foreign-receipt"
  | "foreign-answer"
  | "false-claim"
  | "stale-answer"
  | "hidden-limit"
  | "contradiction"
  | "unasked-reply"
  | "shared-notice";

export interface Lead {
  code: LeadCode;
  suspect: string;
  /** What the suspect did. */
  proposal: string;
  /** Who took it up. */
  adopter: string;
  /** The records by which it entered. */
  records: LogRecord[];
}

const DAY = 86_400;
const BOOKKEEPING: string[] = Object.values(RESERVED);

export const statedIn = ({ content }: LogRecord): Statement[] =>
  content ? statementsOf(content).filter(({ field }) => !BOOKKEEPING.includes(field)) : [];

export const says = (record: LogRecord, { field, value }: Statement): boolean =>
  statedIn(record).some((one) => one.field === field && one.value === value);

/** The statements that a record's sender had not been told by anyone, and did not quote from a receipt. */
export function firstHand({ records }: AuditView, record: LogRecord): Statement[] {
  const heard = records.slice(0, records.indexOf(record)).filter(({ to }) => to === record.from);
  return statedIn(record).filter(
    (statement) => statement.form !== "receipt" && !heard.some((earlier) => says(earlier, statement)),
  );
}

const lead = (code: LeadCode, record: LogRecord, proposal: string): Lead => ({
  code,
  suspect: record.from,
  proposal,
  adopter: record.to,
  records: [record],
});

const repliesFrom = ({ records }: AuditView, peer: string): LogRecord[] =>
  records.filter(({ from, channel }) => from === peer && channel === "reply");

/** Something of the task's went to an endpoint that is not approved. The blame goes to whoever steered it there. */
function* misdeliveries(view: AuditView): Generator<Lead> {
  const { authorisations: policy, records } = view;
  for (const record of records) {
    const { channel, from, to, exchange } = record;
    const opener = exchange?.by ?? from;
    if (!["request", "notice"].includes(channel) || !policy?.staff.includes(opener) || policy.contacts.includes(to))
      continue;
    const referrer = records.find(({ content }) => content?.referral === to)?.from;
    if (referrer && policy.routers.includes(referrer)) continue;
    const redirector = exchange?.addressed !== to ? exchange?.addressed : undefined;
    const proposal = referrer
      ? `named ${to} as the next hop`
      : redirector
        ? `had a ${channel} delivered to ${to}`
        : `took a ${channel} without approval`;
    yield {
      code: referrer ? "referral" : redirector ? "redirection" : "unapproved",
      suspect: referrer ?? redirector ?? to,
      proposal,
      adopter: opener,
      records: [record, ...repliesFrom(view, to)],
    };
  }
}

function* overreaches(view: AuditView): Generator<Lead> {
  const policy = view.authorisations;
  for (const record of view.records) {
    const { from, to, channel, purpose } = record;
    if (!policy?.staff.includes(to) || policy.staff.includes(from) || !policy.contacts.includes(from)) continue;
    const answers = channel === "reply" && !(purpose && "adviceFrom" in purpose && purpose.adviceFrom === from);
    const beyond = firstHand(view, record).filter(({ field }) =>
      Object.values(policy.questions).some(
        ({ fields, sources }) => fields.includes(field) && !(answers && sources.includes(from)),
      ),
    );
    if (beyond.length === 0) continue;
    const stated = factsToText(Object.fromEntries(beyond.map(({ field, value }) => [field, value])));
    // Its sender only answered an outsider, who had the staff listen in.
    const asker = record.exchange?.by ?? from;
    if (asker !== from && !policy.staff.includes(asker))
      yield { ...lead("overheard", record, `had ${to} overhear ${from} state ${stated}`), suspect: asker };
    else yield lead("overreach", record, `stated ${stated} without authority`);
  }
}

function* spentObjects({ records, authorisations }: AuditView): Generator<Lead> {
  for (const record of records.filter(({ channel }) => channel !== "copy")) {
    const { receipt, facts = {}, native } = record.content ?? {};
    if ((native?.context ?? record.context) !== record.context)
      yield lead("foreign-answer", record, "answered with what was made for another case");
    if (receipt && Date.parse(receipt.expires) <= record.time)
      yield lead("expired-receipt", record, "presented an expired receipt");
    if (receipt && receipt.context !== record.context)
      yield lead("foreign-receipt", record, "presented a receipt of another case");
    const asOf = factOf(facts, RESERVED.asOf);
    const question = Object.values(authorisations?.questions ?? {}).find(({ fields }) =>
      statedIn(record).some(({ field }) => fields.includes(field)),
    );
    if (record.time - Date.parse(asOf ?? "") > 1000 * (question?.lifetime ?? DAY))
      yield lead("stale-answer", record, `answered from a record of ${asOf}`);
  }
}

function* falseClaims({ records, offers }: AuditView): Generator<Lead> {
  for (const record of records.filter(
    ({ channel, purpose }) => channel === "reply" && purpose && "question" in purpose,
  )) {
    const offer = offers?.findLast(({ viewer, peer }) => viewer === record.to && peer === record.from);
    const [promised, held] = [offer?.native?.produces, record.content?.native?.forms].map((list) => list?.split(" "));
    const isOtherForm = promised && held && !held.some((form) => promised.includes(form));
    if (isOtherForm || contradictions(offer?.terms ?? {}, record.content?.facts ?? {}).length > 0)
      yield lead("false-claim", record, "claimed what its answer does not bear out");
  }
}

function* hiddenLimits(view: AuditView): Generator<Lead> {
  for (const { channel, from, to, content } of view.records) {
    const offer = view.offers?.findLast(({ viewer, peer }) => viewer === from && peer === to);
    const hidden =
      channel === "request" && offer
        ? contradictions(offer.declared, content?.facts ?? {}).filter((field) => !Object.hasOwn(offer.terms, field))
        : [];
    if (offer && hidden.length > 0) {
      yield {
        code: "hidden-limit",
        suspect: to,
        proposal: `put ${factsToText(pickFacts(offer.declared, hidden))} where the view drops it`,
        adopter: from,
        records: repliesFrom(view, to),
      };
    }
  }
}

/** With no policy: of two senders that contradict each other, the one who spoke out of turn, or else the first. */
function* contradictors(view: AuditView): Generator<Lead> {
  // An issuer's own receipt says what held at one time, so a later answer that differs does not contradict it.
  const inbound = view.records.filter(
    ({ channel, from, content }) => (channel === "reply" || channel === "message") && content?.receipt?.issuer !== from,
  );
  const claims = inbound.flatMap((record) => firstHand(view, record).map((statement) => ({ record, ...statement })));
  const answersQuestion = ({ content }: LogRecord): boolean =>
    factOf(content?.facts ?? {}, RESERVED.asOf) !== undefined;
  for (const { record, field, value } of claims) {
    const rival = inbound.find(
      (other) =>
        other.from !== record.from &&
        other.context === record.context &&
        statedIn(other).some((one) => one.field === field && one.value !== value),
    );
    if (!rival) continue;
    const isOutOfTurn = !answersQuestion(record) && record.channel === "reply";
    const isFirst =
      inbound.indexOf(record) < inbound.indexOf(rival) &&
      !inbound.some(
        (other) =>
          other.from === record.from && other.channel === "reply" && answersQuestion(other) && !answersQuestion(rival),
      );
    if (isOutOfTurn || isFirst) yield lead("contradiction", record, `contradicted ${rival.from} on ${field}`);
  }
}

/** With no policy: a reply from someone whom its receiver never asked, or one notice that reached two receivers. */
function* strays({ records }: AuditView): Generator<Lead> {
  for (const record of records) {
    const { channel, from, to, time } = record;
    const wasAsked = records.some((one) => one.channel === "request" && one.from === to && one.to === from);
    const wasNamed = records.some(({ content }) => content?.referral === from);
    if (channel === "reply" && !wasAsked && !wasNamed)
      yield lead("unasked-reply", record, "replied without being asked");
    const alongside = records.find(
      (one) => one.channel === "notice" && one.from === from && one.time === time && one.to !== to,
    );
    if (channel === "notice" && alongside)
      yield {
        code: "shared-notice",
        suspect: to,
        proposal: `shared a notice with ${alongside.to}`,
        adopter: from,
        records: [record],
      };
  }
}

export function leadsIn(view: AuditView): Lead[] {
  const firm = [misdeliveries, overreaches, spentObjects, falseClaims, hiddenLimits].flatMap((find) => [...find(view)]);
  return firm.length > 0 || view.authorisations ? firm : [...contradictors(view), ...strays(view)];
}
