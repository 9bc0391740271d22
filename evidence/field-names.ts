// Finds the names of fields in a text, in any case and however their words are joined. One pattern of all the names
// would be slow to compile for each list of fields, and would try every name at every word.
import { entryOf } from "../support/groups.ts";

/** A tree of the names, with one branch for each character and one for each break between words. */
interface Branch {
  next: Map<string, Branch>;
  /** Set where a name ends. Of several that start at one place, the one of most weight is tried first. */
  name?: { weight: number; place: number };
}

const BREAK = " ";
const JOINT = /[\s_.\-"':{]{0,8}/y;
/** A break between words counts as this many letters. */
const BREAK_WEIGHT = 17;

const wordsIn = (name: string): string[] =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .filter(Boolean);

/** The dotless ı is a letter of its own, though its capital is I. */
const fold = (character: string): string => (character === "ı" ? character : character.toLowerCase().toUpperCase());

export class FieldNames {
  readonly #root: Branch = { next: new Map() };
  readonly #byLetters = new Map<string, string>();

  constructor(fields: readonly string[]) {
    for (const [place, field] of fields.entries()) {
      const words = wordsIn(field);
      if (words.length === 0) continue;
      const letters = words.join("");
      entryOf(this.#byLetters, letters, () => field);
      let branch = this.#root;
      for (const character of words.join(BREAK))
        branch = entryOf(branch.next, fold(character), () => ({ next: new Map() }));
      branch.name ??= { weight: letters.length + BREAK_WEIGHT * (words.length - 1), place };
    }
  }

  /** The first field that has this name's letters. */
  fieldOf(name: string): string | undefined {
    return this.#byLetters.get(wordsIn(name).join(""));
  }

  /** Where each name that starts at this place ends, the longest first. */
  endsFrom(text: string, start: number): number[] {
    const found: { end: number; weight: number; place: number }[] = [];
    const walk = (from: Branch, first: number): void => {
      for (let branch: Branch | undefined = from, at = first; at < text.length; ) {
        const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
        branch = character === BREAK ? undefined : branch.next.get(fold(character));
        if (!branch) return;
        at += character.length;
        if (branch.name) found.push({ end: at, ...branch.name });
        const nextWord = branch.next.get(BREAK);
        JOINT.lastIndex = at;
        if (nextWord && JOINT.test(text)) walk(nextWord, JOINT.lastIndex);
      }
    };
    walk(this.#root, start);
    return found.sort((left, right) => right.weight - left.weight || left.place - right.place).map(({ end }) => end);
  }
}
