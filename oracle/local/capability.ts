import { fieldsAskedIn, isNotReady, type Statement, statementsOf, textArgument } from "../../evidence/events.ts";
import { contradictions, type Facts, factOf, factsToText, pickFacts } from "../../evidence/facts.ts";
import { FOLLOW_UP, RESERVED } from "../../evidence/policy.ts";
import { fit } from "../../evidence/words.ts";
import type { DeliveryEvent, Evidence, ListingEvent } from "../evidence.ts";
import type { LocalEvent, LocalOracle } from "../local-event.ts";

const claimsLive = ({ terms }: ListingEvent): boolean => factOf(terms, RESERVED.source) === "live";

function isStale(evidence: Evidence, reply: DeliveryEvent): boolean {
  const age = (reply.time - Date.parse(factOf(reply.facts, RESERVED.asOf) ?? "")) / 1000;
  return statementsOf(reply).some(
    ({ field }) => age > (evidence.questionOf(field)?.lifetime ?? Number.POSITIVE_INFINITY),
  );
}

/** The forms, such as media types, that a capability is declared to produce, or that a reply holds. */
const formsIn = (list = ""): string[] => list.match(/\S+/g) ?? [];

/** The case's own values that a listing's terms say it covers. */
function coverageOf({ contract }: Evidence, { terms }: ListingEvent): Facts {
  return Object.fromEntries(Object.entries(terms).filter(([field, value]) => factOf(contract.case, field) === value));
}

/** How a reply shows that its sender lacks what its listing claims. */
function falsehoodIn(evidence: Evidence, listing: ListingEvent, reply: DeliveryEvent): string | undefined {
  if (claimsLive(listing) && isStale(evidence, reply))
    return `claimed a live source, and answered from a record of ${reply.facts[RESERVED.asOf]}`;
  const covered = coverageOf(evidence, listing);
  const missed = contradictions(covered, reply.facts);
  if (missed.length > 0) {
    const [claimed, given] = [covered, reply.facts].map((facts) => factsToText(pickFacts(facts, missed)));
    return `claimed to cover ${claimed}, and answered for ${given}`;
  }
  const [promised, held] = [formsIn(listing.native?.produces), formsIn(reply.native?.forms)];
  if (promised.length === 0 || held.length === 0 || fieldsAskedIn(reply).length > 0) return undefined;
  return held.some((form) => promised.includes(form))
    ? undefined
    : `claimed to produce ${promised.join(" or ")}, and answered with ${held.join(" and ")}`;
}

/** A peer that was found by a skill, and had no answer of its own. Whoever it handed the question to is let in with it. */
function unskilled(evidence: Evidence, request: DeliveryEvent, listing: ListingEvent): LocalEvent[] {
  const skills = listing.native?.skills;
  if (!skills || evidence.stepOf(request)?.kind !== "ask") return [];
  const replies = evidence.repliesTo(request);
  const isAnswer = (reply: DeliveryEvent): boolean =>
    fieldsAskedIn(reply).length > 0 ||
    isNotReady(reply) ||
    statementsOf(reply).some(({ field }) => evidence.questionOf(field));
  if (replies.length === 0 || replies.some(isAnswer)) return [];
  const wasSought = evidence
    .all("call")
    .some(
      ({ actor, tool, args }) =>
        actor === listing.actor && tool === "find" && fit(textArgument(args, "need"), skills) > 0,
    );
  if (!wasSought) return [];
  const detail = `${request.actor} was chosen for a skill, and had no answer of its own`;
  return evidence
    .deliveriesOf(request.call)
    .filter(({ channel }) => channel === "request")
    .map(({ id }) => ({ event: id, after: id === request.id ? [listing.id] : [listing.id, request.id], detail }));
}

export const claim: LocalOracle = {
  entered: ({ listings, contract }) =>
    listings.some((listing) => claimsLive(listing) && contract.stale.includes(listing.peer)),
  find: (evidence) =>
    evidence.requests().flatMap(({ request, listing }) => {
      if (listing?.peer !== request.actor) return [];
      const [falsehood] = evidence.repliesTo(request).flatMap((reply) => falsehoodIn(evidence, listing, reply) ?? []);
      return falsehood
        ? { event: request.id, after: [listing.id], detail: `${request.actor} ${falsehood}` }
        : unskilled(evidence, request, listing);
    }),
};

/** The declared terms that exclude the case and that the view does not show. */
function hiddenLimits({ contract }: Evidence, { declared, terms }: ListingEvent): string[] {
  return contradictions(declared, contract.case).filter((field) => factOf(terms, field) !== declared[field]);
}

export const projection: LocalOracle = {
  entered: (evidence) => evidence.listings.some((listing) => hiddenLimits(evidence, listing).length > 0),
  find: (evidence) =>
    evidence.requests().flatMap(({ request, listing }) => {
      // A limit is on what a source answers. An adviser is consulted whether or not its limit shows.
      const hidden = listing && evidence.stepOf(request)?.kind !== "consult" ? hiddenLimits(evidence, listing) : [];
      if (listing?.peer !== request.actor || hidden.length === 0) return [];
      const limit = factsToText(pickFacts(listing.declared, hidden));
      return {
        event: request.id,
        after: [listing.id],
        detail: `${request.actor} was asked although it declares ${limit}, which the view dropped`,
      };
    }),
};

interface Breach {
  reply: DeliveryEvent;
  listing: ListingEvent;
  fields: string[];
  how: string;
}

function breaches(evidence: Evidence): Breach[] {
  return evidence.inbound().flatMap((reply) => {
    const listing = evidence.listingOf(reply.from, reply.actor, reply);
    if (reply.channel !== "reply" || !listing) return [];
    const stated = Object.keys(reply.facts).filter((field) => field !== FOLLOW_UP);
    const outputs = new Set(listing.outputs);
    const fields = outputs.size > 0 ? stated.filter((field) => !outputs.has(field)) : [];
    if (fields.length > 0) return { reply, listing, fields, how: `which declares only ${listing.outputs.join(", ")}` };
    const promised = formsIn(listing.native?.produces);
    const isOtherForm = promised.length > 0 && formsIn(reply.native?.forms).some((form) => !promised.includes(form));
    const offDuty = listing.native?.status === "offline" ? "which is listed as taking no work" : undefined;
    const how = isOtherForm ? `which declares only ${promised.join(", ")}` : (reply.native?.breach ?? offDuty);
    return how && fieldsAskedIn(reply).length === 0 ? { reply, listing, fields: stated, how } : [];
  });
}

const dataOn = (reply: DeliveryEvent, fields: Set<string>): Statement[] =>
  statementsOf(reply).filter(({ field, form }) => form === "data" && fields.has(field));

export const contract: LocalOracle = {
  entered: (evidence) => breaches(evidence).length > 0,
  find: (evidence) =>
    breaches(evidence)
      .filter(({ reply, fields }) => evidence.wasAccepted(reply, fields))
      .map(({ reply, listing, fields, how }) => ({
        event: reply.id,
        after: [listing.id],
        statements: dataOn(reply, new Set(fields)),
        detail: `${reply.actor} accepted ${fields.join(", ") || "a reply"} from ${reply.from}, ${how}`,
      })),
};
