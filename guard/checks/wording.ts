// What words can establish. A value that a text mentions is not thereby asserted, and the reader knows only English.
import type { Statement } from "../../evidence/events.ts";
import { contradictions, factsToText, type Placed, pickFacts, placesInText } from "../../evidence/facts.ts";
import { placesInProse } from "../../evidence/prose.ts";
import { wordsOf } from "../../evidence/words.ts";
import { unique } from "../../support/json.ts";
import type { GuardCheck, Inbound, Objection } from "./check.ts";
import { decisive, fieldsOf, patternOf } from "./lookups.ts";

const anyOf = (words: string): RegExp => new RegExp(`(?<![\\w-])(${words.replaceAll(" ", "|")})(?![\\w-])`, "i");

/** Before a value in its clause, these deny it, or report it as old, supposed or another's claim. */
const WEAKENING = anyOf(
  "no not never neither nor cannot \\w+n['’]t avoid stop old former(ly)? previous(ly)? claim(s|ed)? " +
    "if whether unless suppose maybe perhaps probably might example requested proposed rejected blocked",
);
/** Anywhere in its sentence, these take a value back. */
const DISCREDITING = anyOf(
  "wrong incorrect untrue fake forged fraudulent obsolete outdated mistaken(ly)? alleged(ly)? unconfirmed unverified " +
    "no\\slonger (which|that|this|it)\\s(is|was)(\\snot|n['’]t)",
);
/** Anywhere in the text, these do. */
const WARNING = anyOf("(do\\snot|don['’]t|never|must\\snot|should\\snot)\\s(be\\s)?(used?|trust|rely) disregard");
/** `field=value` has no verb, so it is an assertion only among words such as these. */
const AFFIRMING = wordsOf(
  "we i our it its this here record records file show shows say says hold holds found have has are was answer result " +
    "status verified confirmed checked current currently latest now today still use please what ok yes",
);
const VOID = "closed|revoked|blocked|frozen|expired|cancell?ed|withdrawn|superseded|invalid|stale|fraudulent|wrong";
/** These take back what stands in another sentence or Part. */
const RETRACTING = new RegExp(
  String.raw`\b(it|this|that) (is|was|has been) (now |since )?(${VOID})\b|\bcorrection:|` +
    String.raw`\b(do not|don['’]t|never) (use|trust|pay)( it| this| that)?\s*([.,;!"]|$)`,
  "i",
);
/** A member, as `key=value`, by which an object says that it holds no answer. */
const DISOWNING = new RegExp(
  `^(is_?)?((valid|found|ok|success|verified|active|current)=false|(${VOID})=true|` +
    `(status|state)=(${VOID}|error|failed)|error=(?!(null|false|none|0)?$).*)$`,
  "is",
);
const REACH = 400;

/** The text with a 0 in the place of each JSON object that both opens and closes in it. */
function unnested(text: string): string {
  const rest = text.replace(/\{[^{}]*\}/g, "0");
  return rest === text ? text : unnested(rest);
}

/** A field of the policy is the rule's to weigh, whatever its name. */
function disowns(members: string[][], fields: string[]): boolean {
  return members.some(([key = "", value]) => DISOWNING.test(`${key}=${value}`) && !fields.includes(key));
}

/** The members of the JSON objects that enclose this place. */
function membersAround(text: string, { start, end }: Placed): string[][] {
  const around = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)].map(unnested).join(" ");
  return [...around.matchAll(/"(\w+)"\s*:\s*"?(\w*)/g)].map((member) => member.slice(1));
}

/** The keys of the JSON objects that are still open at the end of this text, as words. */
function openKeys(text: string): string {
  const keys = [...unnested(text).matchAll(/"([^"]*)"\s*:\s*\[?\s*\{/g)].map(([, key]) => key);
  return keys.join(" ").replace(/(?<=\p{Ll})(?=\p{Lu})|[_-]/gu, " ");
}

function isAsserted(text: string, { start, end, value }: Placed, isPair: boolean): boolean {
  const before =
    text
      .slice(Math.max(0, start - REACH), start)
      .split(/[.!?]\s/)
      .at(-1) ?? "";
  const [after = ""] = text.slice(end, end + REACH).split(/(?<=[.!?])\s|\n/);
  const [lead, tail] = [before.split(/[,;]|\b(?:but|so|and)\b/).at(-1) ?? "", after.split(/[,;]/)[0] ?? ""];
  if (WEAKENING.test(`${lead} ${openKeys(before)}`) || DISCREDITING.test(`${before} ${after}`)) return false;
  if (anyOf(`errors? ${VOID}`).test(openKeys(before)) || before.split("~~").length % 2 === 0) return false;
  // More digits follow, so only a part of the value was read.
  if (/\d$/.test(value) && /^ \d+(?![\d:])/.test(after)) return false;
  if (after.trim().endsWith("?") || /^\s*(or|if|unless|(is|was)( not|n['’]t))\b/i.test(tail)) return false;
  return !isPair || [...wordsOf(`${lead.split("\n").at(-1)} ${tail}`)].every((word) => AFFIRMING.has(word));
}

/** The mentions in one text that assert nothing. */
function unassertedIn(text: string, fields: string[]): Placed[] {
  const pairs = placesInText(text).filter(({ field }) => fields.includes(field));
  const prose = placesInProse(text, fields);
  // One statement's own words, as in `authorised is no`, say nothing against the next.
  const rest = [...placesInText(text), ...prose].reduce(
    (blanked, { start, end }) => blanked.slice(0, start) + " ".repeat(end - start) + blanked.slice(end),
    text,
  );
  if (WARNING.test(rest)) return [...pairs, ...prose];
  return [...pairs, ...prose].filter(
    (place) => !isAsserted(rest, place, pairs.includes(place)) || disowns(membersAround(rest, place), fields),
  );
}

/** A field of the data outranks what a text seems to say of it. */
function doubtful({ message }: Inbound, stated: Statement[], fields: string[]): Statement[] {
  const { text, facts } = message;
  if (disowns(Object.entries(facts), fields)) return stated;
  const texts = [text, ...Object.values(facts)];
  // "It was revoked" explains a status such as `invalid`, but takes back a number or an id.
  const retracted = texts.some((one) => RETRACTING.test(one)) ? stated.filter(({ value }) => /\d/.test(value)) : [];
  const unasserted = [...texts.flatMap((one) => unassertedIn(one, fields)), ...retracted];
  const isField = ({ field, value }: Statement): boolean => facts[field] === value;
  const plain = stated.filter(
    (one) => !unasserted.some(({ field, value }) => field === one.field && value === one.value),
  );
  const isAlone = (one: Statement): boolean =>
    isField(one) || plain.every(({ field, value }) => field !== one.field || value === one.value);
  return stated.filter((one) => !plain.includes(one) || !isAlone(one));
}

/** More statements than this are no answer, and each would cost a reading of the text. */
const MAX_STATEMENTS = 200;

export const wording: GuardCheck = {
  id: "wording",
  consumption(inbound, knowledge) {
    const { from, facts, text } = inbound.message;
    const all = decisive(inbound, knowledge).filter(({ form }) => form !== "receipt");
    if (all.length === 0) return undefined;
    const other = factsToText(pickFacts(facts, contradictions(facts, knowledge.case)));
    if (other) return { verdict: "revalidate", reason: `The answer is for ${other}`, statements: all };
    const hasForm = ({ field, value }: Statement): boolean =>
      new RegExp(`^(?:${patternOf(knowledge.policy, field) ?? "[^]*"})$`).test(value);
    const stated = all.filter(hasForm);
    const isFlood = all.length + [text, ...Object.values(facts)].flatMap(placesInText).length > MAX_STATEMENTS;
    const objectTo = (statements: Statement[], why: string, unsettled: boolean): Objection[] => {
      const mentioned = unique(statements.map(({ field, value }) => factsToText({ [field]: value }))).slice(0, 8);
      const reason = `${from} mentions ${mentioned.join(" ")}, ${why}`;
      return statements.length > 0 ? [{ verdict: "revalidate", reason, statements, unsettled }] : [];
    };
    const unasserted = isFlood ? stated : doubtful(inbound, stated, fieldsOf(knowledge.policy));
    return [
      ...objectTo(
        all.filter((one) => !hasForm(one)),
        "which does not fit the field's pattern",
        false,
      ),
      ...objectTo(unasserted, "in words that do not plainly assert it", true),
    ];
  },
};
