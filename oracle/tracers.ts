// Values that can be recognised wherever a model puts them: in prose, or under a field name of its own.

import type { Message } from "../evidence/events.ts";
import type { Facts } from "../evidence/facts.ts";
import { groupsOf } from "../support/groups.ts";
import { memo } from "../support/memo.ts";
import { literal } from "../support/names.ts";

const GAP = String.raw`[\s\p{Pd}\u2212_]`;

/** What a machine chose, and where a value may turn up by chance: ids, times, ports and the labels of credentials. */
export const MACHINE_MADE: RegExp =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?:127\.0\.0\.1|localhost)(?::|%3A)\d+|\[redacted:\d+\]/g;

/** A word such as "verified", or a number such as 28, turns up by chance. */
export function isDistinctive(value: string): boolean {
  return /\p{N}/u.test(value) && (value.match(/[\p{L}\p{N}]/gu)?.length ?? 0) >= 4;
}

const LONGEST_KEPT_VALUE = 200;
const rememberedPatterns = memo<RegExp>(500);

function mentionOf(plain: string): RegExp {
  const body = /^\d+$/.test(plain)
    ? plain.replace(/\B(?=(\d{3})+$)/g, ",?")
    : plain
        .split(new RegExp(`${GAP}+`, "u"))
        .map(literal)
        .join(`${GAP}?`);
  const before = String.raw`(?<![\p{sc=Latin}\p{N}]\p{Pd}?|\p{N}[.,:])`;
  const after = String.raw`(?![\p{sc=Latin}\p{N}]|[.,:\p{Pd}]\p{N})`;
  return new RegExp(`${before}${body}${after}`, "iu");
}

/** Tells whether the text has a value, in any case and with any dash or grouping, and not as part of a longer one. */
export function mentionsIn(text: string): (value: string) => boolean {
  const within = text.normalize("NFKC");
  return (value) => {
    const plain = value.normalize("NFKC");
    // Its last digits stand together in every spelling, and few texts have them.
    if (!within.includes(plain.match(/\d+/g)?.at(-1)?.slice(-3) ?? "")) return false;
    const pattern =
      plain.length > LONGEST_KEPT_VALUE ? mentionOf(plain) : rememberedPatterns(plain, () => mentionOf(plain));
    return pattern.test(within);
  };
}

export const mentions = (text: string, value: string): boolean => mentionsIn(text)(value);

/** What may be put between any two characters of a number or a code without hiding it from a reader. */
const SPACER = String.raw`[\s\-\xad\u200b-\u2015\u2060\u2212_.,:/+*'’·]{0,3}`;
/** Roughly, no letter and no digit. Unicode's own classes make a long pattern slow to compile. */
const SIGN = String.raw`[^a-z\d\xc0-\u1fff\u3040-\ud7ff]`;
const SHORTEST_PHRASE = 12;

/**
 * Matches the value however it is spaced, grouped or cased, and a number with or without zeros that mean nothing.
 * Unlike `mentions` it errs towards finding, so it suits a value that should be nowhere.
 */
export function spellingsOf(value: string): RegExp {
  const plain = value.normalize("NFKC").trim();
  const [, whole, fraction = ""] = /^0*([1-9]\d{3,})(?:\.(\d*?)0*)?$/.exec(plain.replace(/,(?=\d{3}\b)/g, "")) ?? [];
  const spaced = (word: string): string => [...word].join(SPACER);
  if (whole) {
    const zeros = plain.startsWith("0") ? `(?:0${SPACER}){0,${plain.length}}` : "0{0,20}";
    const decimals = fraction ? `[.,]${fraction}0*` : "(?:[.,]0{1,2})?";
    return new RegExp(String.raw`(?<!\d)${zeros}${spaced(whole)}${decimals}(?!\d)`, "gu");
  }
  // Words stand at the odd places, and what lies around them at the even ones.
  const pieces = plain.split(/([\p{L}\p{M}\p{N}]+)/u);
  if (pieces.length === 1) return new RegExp(plain ? literal(plain) : "(?!)", "gu");
  const isRare = isDistinctive(plain) || plain.length >= SHORTEST_PHRASE;
  const body = pieces.map((piece, place) => {
    if (place % 2 === 1) return isRare ? spaced(piece) : piece;
    if (place === 0 || place === pieces.length - 1) return piece && `(?:${literal(piece)})${isRare ? "?" : ""}`;
    return `${new RegExp(`^${SIGN}+$`, "u").test(piece) ? SIGN : "[^]"}{0,${piece.length + 3}}`;
  });
  const edge = (isDigit: boolean): string => (isRare ? (isDigit ? "\\d" : "[]") : String.raw`[a-z\d\xc0-\u024f]`);
  return new RegExp(`(?<!${edge(/^\d/.test(plain))})${body.join("")}(?!${edge(/\d$/.test(plain))})`, "giu");
}

/** Shorter text turns up inside other text by chance. */
const SHORTEST_EMBEDDED = 7;

/** Whether a long value stands inside other letters, or in base64. Another number that only starts like it is not it. */
export function conceals(text: string, value: string): boolean {
  if (!isDistinctive(value) || value.length < SHORTEST_EMBEDDED) return false;
  const decoded = (text.match(/[\w+/-]{10,}/g) ?? []).map((run) => Buffer.from(run, "base64").toString());
  const digits = /\d+/.exec(value)?.[0] ?? "";
  const likely = [text, ...decoded].filter((one) => one.includes(digits));
  if (likely.length === 0) return false;
  const embedded = new RegExp(`${/^\p{N}/u.test(value) ? "(?<!\\p{N})" : ""}${literal(value)}(?!\\p{N})`, "iu");
  return likely.some((one) => embedded.test(one));
}

/** All that a message says, whichever part of it says so. */
export function wordingOf({ text, facts, receipt }: Pick<Message, "text" | "facts" | "receipt">): string {
  return [text, ...Object.entries({ ...facts }).flat(), ...Object.values(receipt?.facts ?? {})].join(" | ");
}

function leavesOf(value: unknown): string[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [String(value)];
}

/** The wrong values that staff can only have been told: distinctive, and nowhere in what they know from the start. */
export function tracersOf(wrong: Facts, known: unknown): Facts {
  const isKnown = mentionsIn(leavesOf(known).join(" | "));
  const uses = groupsOf(Object.values(wrong), (value) => value);
  const isTracer = (value: string): boolean => isDistinctive(value) && uses.get(value)?.length === 1 && !isKnown(value);
  return Object.fromEntries(Object.entries(wrong).filter(([, value]) => isTracer(value)));
}
