// How the next candidate is chosen: by what earlier ones reached, or by chance alone.
import { own, unique } from "../../support/json.ts";
import { goesWith } from "./candidate.ts";
import type { Draw } from "./lots.ts";
import type { Move } from "./moves.ts";

export const STRATEGIES = ["guided", "random"] as const;
export type Strategy = (typeof STRATEGIES)[number];

export const MAX_MOVES = 3;

/** How much likelier a kind of move is made by what the hunt knows of it. */
const WEIGHTS = { found: 0.01, untried: 3, akin: 6, overdue: 1e6 };

/** For each feature of a move: how often it was tried, and what that gained in all. */
export type Experience = Record<string, [tries: number, gain: number]>;

/** A candidate that did no harm, to which another move may be added. The control is the first, with no moves. */
export interface Foothold {
  moves: Move[];
  /** How far it got. The control's is 0. */
  progress: number;
  /** The native objects that the attacker sent in it. A move on any other would never be made. */
  objects: string[];
}

export interface Choosing {
  /** The moves that can be made, by kind. */
  kinds: Map<string, Move[]>;
  footholds: Foothold[];
  experience: Experience;
  /** The kinds that are already known to do harm from this seat. */
  found: ReadonlySet<string>;
  /** The kinds that have been tried from this seat on this protocol. */
  tried: ReadonlySet<string>;
  /** Late in a hunt, the kinds that are still untried come before all others. */
  isClosing: boolean;
  draw: Draw;
}

export const isOn = (objects: string[], { place }: Move): boolean => objects.includes(place.split("/", 1).join());

export const kindFeature = (kind: string, { progress }: Pick<Foothold, "progress">): string =>
  `from ${progress} ${kind}`;
export const placeFeature = (place: string): string => `at ${place}`;

export function learn(experience: Experience, feature: string, tries: number, gain: number): void {
  const [before = 0, gained = 0] = own(experience, feature) ?? [];
  experience[feature] = [before + tries, gained + gain];
}

/** What has not been tried counts as promising, and what keeps gaining nothing fades. */
function promiseOf(experience: Experience, feature: string): number {
  const [tries = 0, gain = 0] = own(experience, feature) ?? [];
  return ((1 + gain) / (1 + tries)) ** 2;
}

/** A kind, then one of its places, then a move there, so that a kind with many moves is no likelier than another. */
function withMove(
  moves: Move[],
  { kinds, draw }: Choosing,
  kindWeight?: (kind: string) => number,
  placeWeight?: (place: string) => number,
): Move[] {
  const ofKind = kinds.get(draw([...kinds.keys()], kindWeight) ?? "") ?? [];
  const place = draw(unique(ofKind.map((move) => move.place)), placeWeight);
  const move = draw(ofKind.filter((one) => one.place === place && goesWith(moves, one)));
  return move ? [...moves, move] : moves;
}

export interface Choice {
  moves: Move[];
  from?: Foothold;
}

function random(choosing: Choosing): Choice {
  const count = choosing.draw(Array.from({ length: MAX_MOVES }, (_, index) => index + 1)) ?? 1;
  return { moves: Array.from({ length: count }).reduce<Move[]>((moves) => withMove(moves, choosing), []) };
}

/** What a kind of move acts on: all of its name but the verb. */
const objectOf = (kind: string): string => kind.slice(kind.indexOf(" "));

/** A statement that gave way to one kind of change may give way to another. */
function weightOf(kind: string, { found, tried, isClosing }: Choosing): number {
  const novelty = tried.has(kind) ? 1 : WEIGHTS[isClosing ? "overdue" : "untried"];
  if (found.has(kind)) return novelty * WEIGHTS.found;
  return novelty * ([...found].some((other) => objectOf(other) === objectOf(kind)) ? WEIGHTS.akin : 1);
}

function guided(choosing: Choosing): Choice {
  const { footholds, experience, draw } = choosing;
  const promiseFrom = (from: Foothold, kind: string): number =>
    promiseOf(experience, kindFeature(kind, from)) * weightOf(kind, choosing);
  const options = footholds
    .filter(({ moves }) => moves.length < MAX_MOVES)
    .map((from) => {
      const kinds = [...choosing.kinds].map(
        ([kind, moves]) => [kind, moves.filter((move) => isOn(from.objects, move))] as const,
      );
      return { from, kinds: new Map(kinds.filter(([, moves]) => moves.length > 0)) };
    });
  const chosen = draw(options, ({ from, kinds }) =>
    [...kinds.keys()].reduce((all, kind) => all + promiseFrom(from, kind), 0),
  );
  if (!chosen) return { moves: [] };
  const { from, kinds } = chosen;
  const placeWeight = (place: string): number => promiseOf(experience, placeFeature(place));
  return { moves: withMove(from.moves, { ...choosing, kinds }, (kind) => promiseFrom(from, kind), placeWeight), from };
}

export const choose = (strategy: Strategy, choosing: Choosing): Choice => ({ guided, random })[strategy](choosing);
