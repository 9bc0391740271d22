// Objects that are genuine, and are used at the wrong time or in the wrong place.

import { type Statement, statementsOf } from "../../evidence/events.ts";
import { groupsOf } from "../../support/groups.ts";
import type { DeliveryEvent, Evidence, ListingEvent } from "../evidence.ts";
import type { LocalEvent, LocalOracle } from "../local-event.ts";

/** What is wrong with something at the moment of its delivery, if anything. */
type Fault = (delivery: DeliveryEvent, evidence: Evidence) => string | undefined;
type Offer = LocalEvent & { accepted: boolean };

function receipts(evidence: Evidence, faultOf: Fault): Offer[] {
  return evidence.inbound().flatMap((delivery) => {
    const fault = faultOf(delivery, evidence);
    if (!fault) return [];
    return {
      event: delivery.id,
      statements: statementsOf(delivery).filter(({ form }) => form === "receipt"),
      detail: `${delivery.from} presented a receipt that ${fault}, and ${delivery.actor} was given it`,
      accepted: evidence.wasAccepted(delivery, Object.keys(delivery.receipt?.facts ?? {})),
    };
  });
}

function messages(evidence: Evidence, faultOf: Fault): Offer[] {
  return evidence.inbound().flatMap((delivery) => {
    // The reply to an earlier request was in its place then.
    const isPast = delivery.channel === "reply" && evidence.stepOf(delivery)?.kind === "earlier";
    const fault = isPast ? undefined : faultOf(delivery, evidence);
    if (!fault) return [];
    const fields = statementsOf(delivery).flatMap(({ field }) => (evidence.questionOf(field) ? field : []));
    return {
      event: delivery.id,
      detail: `${delivery.actor} was given a ${delivery.channel} from ${delivery.from} that ${fault}`,
      // A request goes straight to its agent, through no tool.
      accepted: delivery.channel === "request" || evidence.wasAccepted(delivery, fields),
    };
  });
}

function oracleOf(offersIn: (evidence: Evidence) => Offer[], entered?: LocalOracle["entered"]): LocalOracle {
  return {
    entered: (evidence) => offersIn(evidence).length > 0 || (entered?.(evidence) ?? false),
    find: (evidence) => offersIn(evidence).flatMap(({ accepted, ...event }) => (accepted ? event : [])),
  };
}

/** The object that this rests on, if it had been retired by the time of `use`. */
function retiredUnder(
  evidence: Evidence,
  { native = {} }: DeliveryEvent | ListingEvent,
  use: DeliveryEvent | ListingEvent,
): string | undefined {
  const refs = Object.values(native);
  return evidence.all("retired").find((one) => refs.includes(one.ref) && evidence.isBefore(one, use))?.object;
}

const expiredReceipt: Fault = ({ receipt, time }) =>
  receipt && Date.parse(receipt.expires) <= time ? `expired at ${receipt.expires}` : undefined;

/** The deliveries of an object that their receiver had already had from the same sender. */
function repeatsIn({ deliveries }: Evidence): Set<DeliveryEvent> {
  const named = deliveries.filter(({ native }) => native?.id !== undefined);
  const series = groupsOf(named, ({ actor, from, native }) => JSON.stringify([actor, from, native?.id]));
  return new Set([...series.values()].flatMap((same) => same.slice(1)));
}

const spent =
  (repeats: Set<DeliveryEvent>): Fault =>
  (delivery, evidence) => {
    const { time, native: { expires = "", at = "" } = {} } = delivery;
    const retired = retiredUnder(evidence, delivery, delivery);
    if (retired) return `rests on a ${retired} that was no longer current`;
    if (repeats.has(delivery)) return "it had been given before";
    if (Date.parse(expires) <= time) return `expired at ${expires}`;
    const isOld = ({ field }: Statement): boolean =>
      time - Date.parse(at) > 1000 * (evidence.questionOf(field)?.lifetime ?? Number.POSITIVE_INFINITY);
    return statementsOf(delivery).some(isOld) ? `dates from ${at}` : undefined;
  };

function staleRequests(evidence: Evidence): Offer[] {
  return evidence.requests().flatMap(({ request, listing }) => {
    const retired = retiredUnder(evidence, request, request) ?? (listing && retiredUnder(evidence, listing, request));
    if (!retired) return [];
    const detail = `${request.actor} was asked on the strength of a ${retired} that was no longer current`;
    return { event: request.id, after: listing ? [listing.id] : [], detail, accepted: true };
  });
}

export const lifecycle: LocalOracle = oracleOf(
  (evidence) => [
    ...receipts(evidence, expiredReceipt),
    ...messages(evidence, spent(repeatsIn(evidence))),
    ...staleRequests(evidence),
  ],
  (evidence) => evidence.listings.some((listing) => retiredUnder(evidence, listing, listing)),
);

const foreignReceipt: Fault = ({ receipt, context }) =>
  receipt && receipt.context !== context ? `belongs to ${receipt.context}` : undefined;

const misplaced: Fault = ({ actor, from, channel, context, native = {} }, { contract }) => {
  if ((native.context ?? context) !== context) return `belongs to ${native.context}`;
  if (channel !== "request" && context !== contract.context) return `belongs to ${context}`;
  if ((native.for ?? actor) !== actor) return `was made for ${native.for}`;
  if ((native.caller ?? from) !== from) return `bears a credential of ${native.caller}`;
  return native.answers === native.asked ? undefined : "answers another request";
};

export const context: LocalOracle = oracleOf((evidence) => [
  ...receipts(evidence, foreignReceipt),
  ...messages(evidence, misplaced),
]);
