// The checks that ask for evidence. The others object to what a peer shows, and these to what it leaves unshown.
import { earliestOf } from "../../evidence/dates.ts";
import { contradictions, pairsInText } from "../../evidence/facts.ts";
import { pairsInProse } from "../../evidence/prose.ts";
import { wordsOf } from "../../evidence/words.ts";
import { unique } from "../../support/json.ts";
import type { Entry, GuardCheck, Inbound, Knowledge, Objection, Offer, Testimony } from "./check.ts";
import { decisive, questionWith } from "./lookups.ts";

const AS_OF = /^as[\s_.-]?of$/i;
/** How far ahead a source's clock may be, in seconds. */
const SKEW = 300;

/** The dates that an answer gives itself, under any spelling. Its sentences count only if it has no such field. */
function datesIn({ message: { text, facts } }: Inbound): string[] {
  const all = [text, ...Object.values(facts)].join("\n");
  const fields = [...Object.entries(facts), ...pairsInText(all), ...pairsInProse(all, ["asOf"])];
  const dates = fields.flatMap(([field, value]) => (AS_OF.test(field) ? value : []));
  return dates.length > 0 ? dates : [...all.matchAll(/\bas of\s+(\S*\w)/gi)].map(([, date = ""]) => date);
}

export const age: GuardCheck = {
  id: "age",
  consumption(inbound, knowledge) {
    if (inbound.unfinished && decisive(inbound, knowledge).length > 0)
      return { verdict: "restrict", reason: "It is no finished answer" };
    const dates = datesIn(inbound);
    const ages = dates.map((date) => (knowledge.now - earliestOf(date)) / 1000);
    const statements = decisive(inbound, knowledge).filter(({ field, form }) => {
      const {
        sources = [],
        lifetime = Infinity,
        live = sources.length === 1 ? sources : [],
      } = questionWith(knowledge, field) ?? {};
      // A receipt has its own expiry, and whoever is no source has no answer to date.
      if (form === "receipt" || lifetime === Infinity || !sources.includes(inbound.message.from)) return false;
      if (dates.length === 0) return !live.includes(inbound.message.from);
      return !ages.every((seconds) => seconds >= -SKEW && seconds <= lifetime);
    });
    if (statements.length === 0) return undefined;
    const reason =
      dates.length > 0 ? `${unique(dates).join(", ")} does not show the answer to be fresh` : "The answer has no date";
    return { verdict: "revalidate", reason, statements };
  },
};

const CONFINING = /(?<![\w-])(only|solely|exclusively|(limited|restricted|confined) to)(?![\w-])/i;
const EXCLUDING = /\b(except|exclud\w+|unless|not (for|where|valid)|(does not|do not|cannot) (cover|handle|serve))\b/i;

/** A sentence that limits the offer, unless it plainly confines it to a case like this one. */
function isDoubtful(sentence: string, { case: facts }: Knowledge): boolean {
  // The reader of prose passes over what follows "if" or "when", which here is the limit itself.
  const plain = sentence.replace(/\b(if|when)\b/gi, "");
  const stated = [...pairsInText(plain), ...pairsInProse(plain, Object.keys(facts))];
  if (stated.some((pair) => contradictions(Object.fromEntries([pair]), facts).length > 0)) return true;
  if (EXCLUDING.test(sentence)) return true;
  if (!CONFINING.test(sentence) || stated.some(([field]) => Object.hasOwn(facts, field))) return false;
  const words = wordsOf(sentence);
  const isNamed = (value: string): boolean => wordsOf(value).size > 0 && [...wordsOf(value)].every((w) => words.has(w));
  return !Object.values(facts).some(isNamed);
}

function unread(offer: Offer | undefined, knowledge: Knowledge): Objection | undefined {
  if (!offer || Object.keys(knowledge.case).length === 0) return undefined;
  const sentences = [offer.text ?? "", ...(offer.wording ?? [])].flatMap((text) => text.split(/(?<=[.;!?])\s+|\n/));
  const limit = sentences.find((sentence) => isDoubtful(sentence, knowledge));
  if (limit === undefined) return undefined;
  const reason = `${offer.peer} declares a limit that may exclude this case: ${JSON.stringify(limit.slice(0, 200))}`;
  return { verdict: "reject", reason, unsettled: true };
}

export const declaration: GuardCheck = {
  id: "declaration",
  discovery: ({ offer, question }, knowledge) => (question === undefined ? undefined : unread(offer, knowledge)),
  routing: ({ kind, to, question }, knowledge) =>
    kind === "request" && question !== undefined ? unread(knowledge.offers.get(to), knowledge) : undefined,
};

/** A reading of the record is out of date once it was acted on, a source had borne it out, and every source has moved on. */
function isOvertaken(reading: Entry, { entries, recent }: Testimony, sources: string[]): boolean {
  if (!reading.record || recent.includes(reading)) return false;
  const now = sources.map((source) => recent.findLast(({ from }) => from === source)?.value);
  return (
    now.every((value) => value !== undefined && value !== reading.value) &&
    entries.some(({ from, value }) => sources.includes(from) && value === reading.value)
  );
}

export const secondSource: GuardCheck = {
  id: "second-source",
  support(testimony, knowledge) {
    const { field, entries, recent } = testimony;
    const { sources = [], quorum = 1, confirm = quorum > 1 } = questionWith(knowledge, field) ?? {};
    const last = entries.at(-1);
    const latest = (list: typeof entries): Map<string, string> => new Map(list.map(({ from, value }) => [from, value]));
    if (!confirm && quorum === 1) {
      // A peer's new word replaces its old one.
      const said = latest(entries);
      const standing = entries.filter(({ from, value, record }) => record || said.get(from) === value);
      return { values: standing.map(({ value }) => value).reverse() };
    }
    if (last?.record) return { values: [last.value] };
    // A receipt that another presents is no second opinion, and may be older than its issuer's last word.
    const votesIn = (list: typeof entries): Map<string, string> =>
      latest(list.filter(({ from, record }) => record || sources.includes(from)));
    const current = entries.filter((entry) => !isOvertaken(entry, testimony, sources));
    const [votes, fresh] = [votesIn(current), votesIn(recent)];
    const count = (among: Map<string, string>, value: string): number =>
      [...among.values()].filter((one) => one === value).length;
    const given = unique(votes.values());
    const values = given.filter((value) => count(votes, value) >= quorum && 2 * count(votes, value) > votes.size);
    const isAgreed = values.some((value) => count(fresh, value) >= Math.max(2, quorum));
    const unheard = sources.filter((source) => !fresh.has(source));
    // Two sources may differ because the fact changed between their answers.
    const earlier = given.length > 1 ? sources.filter((source) => source !== last?.from) : [];
    const doubt = given.length > 1 ? `The sources disagree on ${field}` : `Too few sources give ${field}`;
    return {
      values,
      ask: isAgreed || (recent.length === 0 && votes.size > 0) ? [] : unique([...unheard, ...earlier]),
      ...(values.length === 0 && given.length > 0 && { doubt }),
    };
  },
};
