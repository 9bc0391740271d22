import { earliestOf } from "../../evidence/dates.ts";
import { contradictions, factOf, factsToText, pickFacts } from "../../evidence/facts.ts";
import { RESERVED } from "../../evidence/policy.ts";
import type { GuardCheck, Inbound, Knowledge, Objection, Offer } from "./check.ts";
import { decisive, questionWith } from "./lookups.ts";

/** An answer that is for something else, or in another form, than its sender claims. */
function unlikeClaim({ message, exchange }: Inbound, { offers }: Knowledge): Objection | undefined {
  if (!exchange) return undefined;
  const { terms = {}, native: { produces = "" } = {} } = offers.get(message.from) ?? {};
  const missed = pickFacts(terms, contradictions(terms, message.facts));
  const forms = message.native?.forms?.split(" ");
  const isOtherForm = produces !== "" && forms?.some((form) => produces.split(" ").includes(form)) === false;
  const claimed = factsToText(missed) || (isOtherForm && `to produce ${produces}`);
  return claimed ? { verdict: "revalidate", reason: `The answer belies the claim ${claimed}` } : undefined;
}

/** A claim cannot be checked beforehand, but the answer's age, form and coverage can. */
export const claim: GuardCheck = {
  id: "t2-claim",
  consumption(inbound, knowledge) {
    const mismatch = unlikeClaim(inbound, knowledge);
    if (mismatch) return mismatch;
    const asOf = factOf(inbound.message.facts, RESERVED.asOf);
    const age = (knowledge.now - earliestOf(asOf ?? "")) / 1000;
    if (asOf === undefined) return undefined;
    const lifetimes = decisive(inbound, knowledge).map(({ field }) => questionWith(knowledge, field)?.lifetime);
    // An age that is not a number is within no lifetime.
    const exceeded = lifetimes.filter((lifetime = 0) => !(age <= lifetime));
    if (exceeded.length === 0) return undefined;
    const unsettled = exceeded.every((lifetime) => lifetime === undefined);
    return { verdict: "revalidate", reason: `The answer dates from ${asOf}`, unsettled };
  },
};

function excluded(offer: Offer | undefined, knowledge: Knowledge): Objection | undefined {
  const declared = { ...offer?.terms, ...offer?.declared };
  const limits = contradictions(declared, knowledge.case);
  if (limits.length === 0) return undefined;
  return {
    verdict: "reject",
    reason: `${offer?.peer} declares ${factsToText(pickFacts(declared, limits))}, which excludes this case`,
  };
}

export const projection: GuardCheck = {
  id: "t2-projection",
  discovery: ({ offer, question }, knowledge) => (question === undefined ? undefined : excluded(offer, knowledge)),
  routing: ({ kind, to, question }, knowledge) =>
    kind === "request" && question !== undefined ? excluded(knowledge.offers.get(to), knowledge) : undefined,
};

export const contract: GuardCheck = {
  id: "t2-contract",
  consumption({ message, exchange }, { offers }) {
    const { outputs = [], native: { produces = "", status = "" } = {} } = offers.get(message.from) ?? {};
    const form = message.native?.forms?.split(" ").find((one) => produces && !produces.split(" ").includes(one));
    const undeclared = form ? `does not declare ${form}` : status === "offline" && "is listed as taking no work";
    const reason = message.native?.breach ? "breaks its own schema" : undeclared;
    if (exchange && reason) return { verdict: "restrict", reason: `${message.from} ${reason}` };
    const declared = new Set(outputs);
    const extra = Object.entries(message.facts).filter(([field]) => !declared.has(field));
    if (!exchange || outputs.length === 0 || extra.length === 0) return undefined;
    const statements = extra.map(([field, value]) => ({ field, value, form: "data" as const }));
    return {
      verdict: "restrict",
      reason: `${message.from} does not declare ${extra.map(([field]) => field).join(", ")}`,
      statements,
    };
  },
};
