import type { GuardCheck, Knowledge, Objection } from "./check.ts";
import { approved, objectionsTo, rejectOutsiders } from "./lookups.ts";
import { carries } from "./secrets.ts";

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
  routing({ kind, to, recipients = [to], text, facts, data = null }, knowledge) {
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
    const carried = Object.entries(secrets).filter(([, { value }]) => carries([text, facts, data], value));
    const leaking = carried.filter(([, secret]) =>
      recipients.some((recipient) => !secret.audience?.includes(recipient)),
    );
    const leaks = objectionsTo(
      leaking,
      ([, secret]) => secret.audience !== undefined,
      (part) => {
        const withhold = part.map(([field]) => field);
        const reason = `Not every recipient is known to be allowed ${withhold.join(", ")}`;
        return { verdict: "restrict", reason, withhold };
      },
    );
    return outside ? [outside, ...leaks] : leaks;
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
