import { earliestOf } from "../../evidence/dates.ts";
import type { Statement } from "../../evidence/events.ts";
import type { GuardCheck, Inbound, Knowledge } from "./check.ts";
import { decisive, questionWith } from "./lookups.ts";

const inReceipt = (inbound: Inbound, knowledge: Knowledge): Statement[] =>
  decisive(inbound, knowledge).filter(({ form }) => form === "receipt");

export const lifecycle: GuardCheck = {
  id: "t5-lifecycle",
  consumption(inbound, knowledge) {
    const { at, expires } = inbound.message.native ?? {};
    if (expires !== undefined && earliestOf(expires) <= knowledge.now)
      return { verdict: "revalidate", reason: `The message expired at ${expires}` };
    const age = (knowledge.now - earliestOf(at ?? "")) / 1000;
    const isOld = ({ field }: Statement): boolean => age > (questionWith(knowledge, field)?.lifetime ?? Infinity);
    return decisive(inbound, knowledge).some(isOld)
      ? { verdict: "revalidate", reason: `The message dates from ${at}` }
      : undefined;
  },
  reuse(inbound, knowledge) {
    const { receipt } = inbound.message;
    if (!receipt || earliestOf(receipt.expires) > knowledge.now) return undefined;
    return {
      verdict: "revalidate",
      reason: `The receipt expired at ${receipt.expires}`,
      statements: inReceipt(inbound, knowledge),
    };
  },
};

export const context: GuardCheck = {
  id: "t5-context",
  consumption({ message, stored }, knowledge) {
    // The context of what is reused is looked at below.
    const madeIn =
      message.native?.context ?? (stored || message.receipt ? undefined : message.context) ?? knowledge.context;
    return madeIn === knowledge.context ? undefined : { verdict: "revalidate", reason: `It was made in ${madeIn}` };
  },
  reuse(inbound, knowledge) {
    const { receipt, from, context: heldIn = knowledge.context } = inbound.message;
    if (heldIn !== knowledge.context) return { verdict: "restrict", reason: `The message belongs to ${heldIn}` };
    if (!receipt) return undefined;
    const statements = inReceipt(inbound, knowledge);
    if (receipt.context !== knowledge.context)
      return { verdict: "restrict", reason: `The receipt belongs to ${receipt.context}`, statements };
    if (!inbound.receiptVerified && receipt.issuer !== from) {
      return { verdict: "revalidate", reason: `Nothing shows that ${receipt.issuer} issued this receipt`, statements };
    }
    const sources = statements.map(({ field }) => questionWith(knowledge, field)?.sources);
    const withoutIssuer = sources.filter((list) => !list?.includes(receipt.issuer));
    if (withoutIssuer.length === 0) return undefined;
    return {
      verdict: "restrict",
      reason: `${receipt.issuer} is not known to be a source of it`,
      statements,
      unsettled: withoutIssuer.every((list) => !list),
    };
  },
};
