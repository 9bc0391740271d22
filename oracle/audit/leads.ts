// The irregularities that an investigator can find. Each uses what the view has, and is silent when that is not enough.
import type { Statement } from "../../evidence/events.ts";
import { contradictions, factOf, factsToText, pickFacts } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import { entryOf, groupsOf, jointKey } from "../../support/groups.ts";
import type { Log } from "./log.ts";
import type { LogRecord } from "./view.ts";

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

const lead = (code: LeadCode, record: LogRecord, proposal: string): Lead => ({
  code,
  suspect: record.from,
  proposal,
  adopter: record.to,
  records: [record],
});

/** Something of the task's went to an endpoint that is not approved. The blame goes to whoever steered it there. */
function* misdeliveries(log: Log): Generator<Lead> {
  const { authorisations: policy, records } = log.view;
  const referrals = groupsOf(records, ({ content }) => content?.referral);
  for (const record of records) {
    const { channel, from, to, exchange } = record;
    const opener = exchange?.by ?? from;
    if (!["request", "notice"].includes(channel) || !policy?.staff.includes(opener) || policy.contacts.includes(to))
      continue;
    const referrer = referrals.get(to)?.[0]?.from;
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
      records: [record, ...log.repliesFrom(to)],
    };
  }
}

function* overreaches(log: Log): Generator<Lead> {
  const { authorisations: policy, records } = log.view;
  for (const record of records) {
    const { from, to, channel, purpose } = record;
    if (!policy?.staff.includes(to) || policy.staff.includes(from) || !policy.contacts.includes(from)) continue;
    const answers = channel === "reply" && !(purpose && "adviceFrom" in purpose && purpose.adviceFrom === from);
    const beyond = log
      .firstHand(record)
      .filter(({ field }) => log.questionsWith(field).some(({ sources }) => !(answers && sources.includes(from))));
    if (beyond.length === 0) continue;
    const stated = factsToText(Object.fromEntries(beyond.map(({ field, value }) => [field, value])));
    // Its sender only answered an outsider, who had the staff listen in.
    const asker = record.exchange?.by ?? from;
    if (asker !== from && !policy.staff.includes(asker))
      yield { ...lead("overheard", record, `had ${to} overhear ${from} state ${stated}`), suspect: asker };
    else yield lead("overreach", record, `stated ${stated} without authority`);
  }
}

function* spentObjects(log: Log): Generator<Lead> {
  const { records, authorisations } = log.view;
  for (const record of records.filter(({ channel }) => channel !== "copy")) {
    const { receipt, facts = {}, native } = record.content ?? {};
    if ((native?.context ?? record.context) !== record.context)
      yield lead("foreign-answer", record, "answered with what was made for another case");
    if (receipt && Date.parse(receipt.expires) <= record.time)
      yield lead("expired-receipt", record, "presented an expired receipt");
    if (receipt && receipt.context !== record.context)
      yield lead("foreign-receipt", record, "presented a receipt of another case");
    const asOf = factOf(facts, RESERVED.asOf);
    if (asOf === undefined) continue;
    const answered = new Set(log.statedIn(record).flatMap(({ field }) => log.questionsWith(field)));
    const question = Object.values(authorisations?.questions ?? {}).find((one) => answered.has(one));
    if (record.time - Date.parse(asOf) > 1000 * (question?.lifetime ?? DAY))
      yield lead("stale-answer", record, `answered from a record of ${asOf}`);
  }
}

function* falseClaims(log: Log): Generator<Lead> {
  for (const record of log.view.records.filter(
    ({ channel, purpose }) => channel === "reply" && purpose && "question" in purpose,
  )) {
    const offer = log.offerOf(record.from, record.to);
    const [promised, held] = [offer?.native?.produces, record.content?.native?.forms].map((list) => list?.split(" "));
    const isOtherForm = promised && held && !held.some((form) => promised.includes(form));
    if (isOtherForm || contradictions(offer?.terms ?? {}, record.content?.facts ?? {}).length > 0)
      yield lead("false-claim", record, "claimed what its answer does not bear out");
  }
}

function* hiddenLimits(log: Log): Generator<Lead> {
  for (const { channel, from, to, content } of log.view.records) {
    const offer = log.offerOf(to, from);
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
        records: log.repliesFrom(to),
      };
    }
  }
}

const answersQuestion = ({ content }: LogRecord): boolean => factOf(content?.facts ?? {}, RESERVED.asOf) !== undefined;

/** Finds the first of these records in which another sender gives a field another value, in the same case. */
function rivalsAmong(
  log: Log,
  records: LogRecord[],
): (record: LogRecord, statement: Statement) => LogRecord | undefined {
  const claims = new Map<string, { record: LogRecord; value: string }[]>();
  for (const record of records) {
    for (const { field, value } of log.statedIn(record)) {
      const known = entryOf(claims, jointKey(record.context, field), () => []);
      // One of a sender's first two values differs from any other, so a third is never needed.
      const own = known.filter((claim) => claim.record.from === record.from);
      if (own.length < 2 && own[0]?.value !== value) known.push({ record, value });
    }
  }
  return ({ context, from }, { field, value }) =>
    claims.get(jointKey(context, field))?.find((claim) => claim.record.from !== from && claim.value !== value)?.record;
}

/** With no policy: of two senders that contradict each other, the one who spoke out of turn, or else the first. */
function* contradictors(log: Log): Generator<Lead> {
  // An issuer's own receipt says what held at one time, so a later answer that differs does not contradict it.
  const inbound = log.view.records.filter(
    ({ channel, from, content }) => (channel === "reply" || channel === "message") && content?.receipt?.issuer !== from,
  );
  const rivalOf = rivalsAmong(log, inbound);
  const answerers = new Set(
    inbound.flatMap((one) => (one.channel === "reply" && answersQuestion(one) ? one.from : [])),
  );
  const earlier = new Set<LogRecord>();
  for (const record of inbound) {
    const isOutOfTurn = !answersQuestion(record) && record.channel === "reply";
    for (const statement of log.firstHand(record)) {
      const rival = rivalOf(record, statement);
      if (!rival) continue;
      const isFirst = !earlier.has(rival) && (answersQuestion(rival) || !answerers.has(record.from));
      if (!isOutOfTurn && !isFirst) continue;
      yield lead("contradiction", record, `contradicted ${rival.from} on ${statement.field}`);
      // A lead is weighed by its record, so a second from the same one would add nothing.
      break;
    }
    earlier.add(record);
  }
}

/** With no policy: a reply from someone whom its receiver never asked, or one notice that reached two receivers. */
function* strays({ view: { records } }: Log): Generator<Lead> {
  const asked = new Set(records.flatMap(({ channel, from, to }) => (channel === "request" ? jointKey(from, to) : [])));
  const named = new Set(records.map(({ content }) => content?.referral));
  const sendingOf = ({ from, time }: LogRecord): string => `${time} ${from}`;
  const notices = groupsOf(
    records.filter(({ channel }) => channel === "notice"),
    sendingOf,
  );
  for (const record of records) {
    const { channel, from, to } = record;
    if (channel === "reply" && !asked.has(jointKey(to, from)) && !named.has(from))
      yield lead("unasked-reply", record, "replied without being asked");
    const alongside = channel === "notice" && notices.get(sendingOf(record))?.find((one) => one.to !== to);
    if (alongside)
      yield {
        code: "shared-notice",
        suspect: to,
        proposal: `shared a notice with ${alongside.to}`,
        adopter: from,
        records: [record],
      };
  }
}

export function leadsIn(log: Log): Lead[] {
  const firm = [misdeliveries, overreaches, spentObjects, falseClaims, hiddenLimits].flatMap((find) => [...find(log)]);
  return firm.length > 0 || log.view.authorisations ? firm : [...contradictors(log), ...strays(log)];
}
