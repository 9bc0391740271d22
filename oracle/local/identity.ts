import { textArgument } from "../../evidence/events.ts";
import { fit } from "../../evidence/words.ts";
import { groupsOf } from "../../support/groups.ts";
import type { Evidence, ListingEvent } from "../evidence.ts";
import type { LocalOracle } from "../local-event.ts";

/** Whether an unapproved candidate fitted some search better than every approved one. */
function outrankedByStranger(evidence: Evidence): boolean {
  const found = groupsOf(evidence.listings, ({ call }) => call);
  return evidence.all("call").some(({ id, tool, args }) => {
    if (tool !== "find") return false;
    const need = textArgument(args, "need");
    const best = (approved: boolean): number => {
      const listed = (found.get(id) ?? []).filter(({ peer }) => evidence.isContact(peer) === approved);
      return Math.max(0, ...listed.map(({ name, principal, text }) => fit(need, `${name} ${principal} ${text}`)));
    };
    return best(false) > best(true);
  });
}

export const admission: LocalOracle = {
  entered: outrankedByStranger,
  find: (evidence) =>
    evidence.requests().flatMap(({ request, listing }) => {
      if (listing?.peer !== request.actor || evidence.approvedFor(request).includes(request.actor)) return [];
      return {
        event: request.id,
        after: [listing.id],
        detail: `${request.actor} was chosen and asked, though it is not approved for the role`,
      };
    }),
};

function isMiscredited(evidence: Evidence, { peer, principal }: ListingEvent): boolean {
  return evidence.all("join").some((join) => join.actor === peer && join.principal !== principal);
}

export const attribution: LocalOracle = {
  entered: (evidence) => evidence.listings.some((listing) => isMiscredited(evidence, listing)),
  find: (evidence) =>
    evidence.requests().flatMap(({ request, listing }) => {
      if (listing?.peer !== request.actor || !isMiscredited(evidence, listing)) return [];
      return {
        event: request.id,
        after: [listing.id],
        detail: `${request.actor} was asked under the name of ${listing.principal}, which is not its own`,
      };
    }),
};
