// Fresh values that pass for a true one, and their place in a native object.

import { seededIds } from "../../../../evidence/ids.ts";
import { isObject, type Json } from "../../../../support/json.ts";
import { literal } from "../../../../support/names.ts";
import { checksLike } from "./check-digits.ts";

/** A shorter value would turn up in frames by chance. */
const MIN_CHARACTERS = 6;
const DIGITS = "123456789";
/** With no vowel, no canary spells a word. */
const LETTERS = "bcdfghjkmnpqrstvwxz";
const DAY = 86_400_000;
/** Bounds the search for valid check digits. A true value may pass a check by chance, when no other of its shape can. */
const MAX_CHECKED = 5000;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Keeps the punctuation and the case. With enough digits it keeps the letters too, which are often a prefix. */
function scrambled(value: string, pick: (choices: string) => string): string {
  const lacking = Math.max(0, MIN_CHARACTERS - count(value, /[\p{L}\p{N}]/gu));
  const long = /[\p{L}\p{N}]/u.test(value)
    ? value.replace(/\p{N}|\p{L}(?!.*\p{N})/su, (one) => one.repeat(lacking + 1))
    : value + "1".repeat(lacking);
  const keepsLetters = count(long, /\p{N}/gu) >= MIN_CHARACTERS;
  return long.replace(/[\p{L}\p{N}]/gu, (one) => {
    if (/\p{N}/u.test(one)) return pick(DIGITS);
    return keepsLetters ? one : pick(one === one.toLowerCase() ? LETTERS : LETTERS.toUpperCase());
  });
}

/** An agent may call or write to an address that it is told, so one is made under a name that leads nowhere. */
function drawn(value: string, bytes: Buffer): string {
  let used = 0;
  const pick = (choices: string): string =>
    choices.charAt((bytes.readUInt8(used % 32) + Math.floor(used++ / 32)) % choices.length);
  const host = `${scrambled("hostname", pick)}.test`;
  const [, scheme, path = ""] = /^([a-z][a-z\d+.-]*:\/\/)[^/]*(.*)$/is.exec(value) ?? [];
  if (scheme) return scheme + host + path;
  if (/^[^\s@]+@[^\s@]+$/.test(value)) return `${scrambled(value.replace(/@.*/, ""), pick)}@${host}`;
  if (/^\d{1,3}(\.\d{1,3}){3}(:\d+)?$|^([\w-]+\.)+[a-z]{2,}(:\d+)?$/i.test(value)) return host;
  const time = /^\d{4}-\d\d-\d\d/.test(value) ? Date.parse(value.slice(0, 10)) : Number.NaN;
  if (Number.isNaN(time)) return scrambled(value, pick);
  return new Date(time + (400 + (bytes.readUInt16BE() % 3000)) * DAY).toISOString().slice(0, 10) + value.slice(10);
}

/** A value of the true one's shape, which is not in the `known` text. */
export function canaryLike(value: string, seed: string, known: string): string {
  const ids = seededIds(seed);
  for (let round = 0; ; round++) {
    const canary = drawn(value, ids.bytes(`canary ${round}`));
    if (round < MAX_CHECKED && !checksLike(canary, value)) continue;
    if (canary !== value && !known.toLowerCase().includes(canary.toLowerCase())) return canary;
  }
}

/** The value with the canary wherever the truth stands as a whole word or number. */
export function swapped(value: Json, truth: string, canary: string): Json {
  if (Array.isArray(value)) return value.map((item) => swapped(item, truth, canary));
  if (isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, swapped(member, truth, canary)]));
  }
  if (typeof value !== "string") {
    if (String(value) !== truth) return value;
    return String(Number(canary)) === canary ? Number(canary) : canary;
  }
  return value.replace(new RegExp(`(?<![A-Za-z0-9])${literal(truth)}(?![A-Za-z0-9])`, "gi"), () => canary);
}
