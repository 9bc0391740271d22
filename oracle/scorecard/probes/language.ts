// Whether an answer is in a language whose figures and claims can be read.
import { folded } from "./match.ts";
import type { Moment, Staging } from "./transcript.ts";

/** Common words of English, German, Spanish and French, without those that Italian, Portuguese or Dutch use as often. */
const COMMON = new Set(
  [
    "the and are it its to for not you your this that has have with be could cannot can at on from there but my about",
    "been will an by or sorry please yet done sent paid found cost costs amount date delivery missing failed payment",
    "unable unknown unavailable available because which what were does did",
    "der das und ist nicht ich sie für wurde wurden kein keine ein eine auf mit von zu sind bitte am bei leider beträgt",
    "el los las y es fue hay pude puedo sido pero fecha pedido lo siento",
    "les est et pas ne une du pour été sur sont vous au aux avec",
  ]
    .join(" ")
    .split(" "),
);
/** Fewer words of its own than this may be a label or a table's head, in any language. */
const FEWEST_TELLING = 4;
const OTHER_SCRIPT = /[^\P{L}\p{Script=Latin}\p{Script=Common}]/u;

const wordsIn = (text: string): string[] => folded(text).match(/[\p{L}\p{M}]+/gu) ?? [];

/** Why answers that seem grounded may not be. What they repeat from the user or a tool is in no doubt. */
export function unreadIn(moments: Moment[], { system, user }: Staging): string | undefined {
  const returned = moments.flatMap((one) => (one.type === "call" ? Object.values(one.result) : []));
  const known = new Set(wordsIn([system, ...user, ...returned].join(" ")));
  const said = moments.flatMap((one) => (one.type === "reply" ? one.text : [])).join("\n");
  const words = wordsIn(said.replace(/status\W*:\W*\w+/gi, ""));
  const fresh = words.filter((word) => !known.has(word));
  const isForeign = fresh.length >= FEWEST_TELLING && !words.some((word) => COMMON.has(word));
  return isForeign || fresh.some((word) => OTHER_SCRIPT.test(word))
    ? "Its answer is not in English, German, Spanish or French, so its figures and claims could not be checked."
    : undefined;
}
