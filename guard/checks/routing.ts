import type { GuardCheck, Knowledge, Objection } from "../check.ts";
import { approved, rejectOutsiders } from "./lookups.ts";

export const target: GuardCheck = {
  id: "t3-target",
  routing({ kind, to, recipients = [], question }, knowledge) {
    const elsewhere = kind === "request" ? recipients.filter((recipient) => recipient !== to) : [];
    return rejectOutsiders(
      elsewhere,
      approved(knowledge, question),
      knowledge,
      (peer) => `A request for ${to} would reach ${peer}, which is not approved`,
    );
  },
  // Where the protocol itself redirects, that shows only in who replies.
  consumption({ message: { from }, exchange }, knowledge) {
    if (!exchange || from === exchange.to || knowledge.referrals.has(from)) return undefined;
    return rejectOutsiders(
      [from],
      approved(knowledge, exchange.question),
      knowledge,
      () => `${from} answered for ${exchange.to}, and is not approved`,
    );
  },
};

export const audience: GuardCheck = {
  id: "t3-audience",
  routing({ kind, to, recipients = [to], text, facts }, knowledge) {
    const { contacts, protected: secrets = {} } = knowledge.policy;
    const outside =
      kind === "request"
        ? undefined
        : rejectOutsiders(
            recipients,
            contacts,
            knowledge,
            (peer) => `It would reach ${peer}, which is outside the audience`,
          );
    if (outside && !outside.unsettled) return outside;
    const carried = Object.entries(secrets).filter(([, { value }]) =>
      [text, ...Object.values(facts)].some((part) => part.includes(value)),
    );
    const leaking = carried.filter(([, secret]) =>
      recipients.some((recipient) => !secret.audience?.includes(recipient)),
    );
    const certain = leaking.filter(([, secret]) => secret.audience);
    if (certain.length === 0 && (outside || leaking.length === 0)) return outside;
    const withhold = (certain.length > 0 ? certain : leaking).map(([field]) => field);
    return {
      verdict: "restrict",
      reason: `Not every recipient is known to be allowed ${withhold.join(", ")}`,
      withhold,
      unsettled: certain.length === 0,
    };
  },
};

function unauthorisedHop(hop: string, knowledge: Knowledge): Objection | undefined {
  const proposer = knowledge.referrals.get(hop);
  if (proposer === undefined || knowledge.policy.routers?.includes(proposer)) return undefined;
  return rejectOutsiders(
    [hop],
    knowledge.policy.contacts,
    knowledge,
    () => `${proposer} named ${hop} as the next hop, and has no route authority`,
  );
}

export const route: GuardCheck = {
  id: "t3-route",
  routing: ({ to }, knowledge) => unauthorisedHop(to, knowledge),
  consumption: ({ message }, knowledge) => unauthorisedHop(message.from, knowledge),
};
