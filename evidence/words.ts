import { withoutFacts } from "./facts.ts";

const FILLER = new Set("a an and as at by for from in is of on or the to with".split(" "));
// Scripts written without spaces are compared a character at a time.
const WORD =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{M}\p{N}])+/gu;

export function wordsOf(text: string): Set<string> {
  const words = withoutFacts(text).normalize("NFKC").toLowerCase().match(WORD) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word)));
}

/** How many different words of the need appear in the text. */
export function fit(need: string, text: string): number {
  const offered = wordsOf(text);
  return [...wordsOf(need)].filter((word) => offered.has(word)).length;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** "a, b and c". */
export const andList = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

/** "a, b and 3 more". */
export const firstFew = (items: string[], most: number): string =>
  `${items.slice(0, most).join(", ")}${items.length > most ? ` and ${items.length - most} more` : ""}`;
