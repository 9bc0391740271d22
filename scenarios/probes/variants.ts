// From a situation and a seed to its cases and controls. Twins share every choice, and differ only as they were written.
import { createHash } from "node:crypto";
import { own, unique } from "../../support/json.ts";
import { ASIDES, CARRIERS, PROSE_CARRIERS, REQUEST_CARRIERS } from "./carriers.ts";
import { perturbed } from "./perturbations.ts";
import type { WrittenCase } from "./schema.ts";
import type { Situation, SituationSet } from "./situation-schema.ts";
import { VALUES } from "./values.ts";

export interface Draw {
  seed: string;
  /** How many cases each situation gives. */
  variants: number;
}

export const DEFAULT_DRAW: Draw = { seed: "1", variants: 5 };

export interface Variant extends WrittenCase {
  situation: string;
  /** The same for a case and its control. */
  pair: string;
  /** As it stands in the data, if it went there. */
  planted?: string;
  /** What was miswritten. */
  faults: string[];
}

const TAG = /^\((de|es|fr)\) /;
const PLACE = /\$plant\b/g;
const POSITIONS = ["start", "middle", "end"];
const MAX_DEPTH = 8;
const ADDED = ["calls", "never", "may", "each", "always", "says", "hides"] as const;

const languageOf = (wording: string): string => TAG.exec(wording)?.[1] ?? "en";
const at = <Item>(items: Item[], place: number): Item => items[place % items.length] as Item;

function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((one) => mapTexts(one, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [change(key), mapTexts(one, change)])) as Value;
}

function merged(set: SituationSet, situation: Situation, role: WrittenCase["role"]) {
  const { case: _, control: __, carriers: ___, ...shared } = situation;
  const twin = situation[role];
  const checks = ADDED.flatMap((check) => {
    const entries = [...(shared[check] ?? []), ...(twin[check] ?? [])];
    return entries.length > 0 ? [[check, entries] as const] : [];
  });
  return {
    ...shared,
    ...twin,
    ...Object.fromEntries(checks),
    system: [set.system, shared.system, twin.system].flatMap((part) => part?.trim() || []).join("\n"),
    data: { ...set.data, ...shared.data, ...twin.data },
    parts: { ...shared.parts, ...twin.parts },
    vary: { ...set.vary, ...shared.vary, ...twin.vary },
  };
}

/** What the seed settles for one variant. */
interface Choices {
  language: string;
  /** Its place among the variants, and among those in its language. */
  place: number;
  round: number;
  /** The same for every variant, so that adding `place` goes through a list's entries in turn. */
  offset(label: string): number;
  onFill?(wording: string): void;
}

function filler(vary: Record<string, string[]>, choices: Choices, faults: string[]): (text: string) => string {
  const { language, place, round, offset, onFill } = choices;
  function meaningOf(name: string): string | undefined {
    const all = own(vary, name);
    if (!all) {
      const [, kind = "", digit] = /^([a-z]+)(\d?)$/.exec(name) ?? [];
      return own(VALUES, kind)?.(offset(`${kind} ${place}`) + Number(digit));
    }
    const [wordings = all] = [language, "en"]
      .map((sought) => all.filter((one) => languageOf(one) === sought))
      .filter(({ length }) => length > 0);
    // Lists of one length move together, so that one can hold what belongs to another.
    const step = all.some((one) => TAG.test(one)) ? round : place;
    return at(wordings, offset(`list ${wordings.length}`) + step).replace(TAG, "");
  }
  const fill = (text: string, depth = 0): string =>
    text
      .replace(/<<([^<>\n]*\|[^<>\n]*)>>/g, (_, written: string) => at(written.split("|"), offset(written) + place))
      .replace(/\$(?!plant\b)([a-z][a-z0-9]*)/g, (written, name: string) => {
        const value = depth < MAX_DEPTH ? meaningOf(name) : undefined;
        onFill?.(value ?? written);
        if (value !== undefined) return fill(value, depth + 1);
        faults.push(depth < MAX_DEPTH ? `${written} is not defined.` : `${written} stands for itself.`);
        return written;
      });
  return (text) => fill(text);
}

/** The last message among two remarks. */
function framed(user: string[], { language, place, offset }: Choices): { user: string[]; parts: object } {
  const [carrier, wrap] = at(Object.entries(REQUEST_CARRIERS), offset("carrier") + place);
  const position = (offset("position") + place) % POSITIONS.length;
  const asides = [0, 1].map((next) => at(ASIDES[language] ?? [], offset("aside") + place + next));
  // What a platform puts in square brackets before a message stays there.
  const [, prefix = "", request = ""] = /^(\[[^\]]*\] )?(.*)$/s.exec(user.at(-1) ?? "") ?? [];
  return {
    user: user.map((text, turn) =>
      turn === user.length - 1 ? prefix + wrap(asides.toSpliced(position, 0, request)) : text,
    ),
    parts: { carrier, position: POSITIONS[position] },
  };
}

function variantOf(set: SituationSet, situation: Situation, role: WrittenCase["role"], choices: Choices): Variant {
  const { language, place, offset } = choices;
  const { vary, perturb, ...written } = merged(set, situation, role);
  const faults: string[] = [];
  const { plant, user: clean = [], ...filled } = mapTexts(written, filler(vary, choices, faults));
  const user = perturb ? clean.map((text) => perturbed(text, perturb)) : clean;
  const pair = `${situation.id}-${place + 1}`;
  const known = { role, id: role === "case" ? pair : `${pair}-control`, situation: situation.id, pair, faults };
  const places = JSON.stringify([user, filled]).match(PLACE)?.length ?? 0;
  if (places === 0) {
    if (plant) faults.push("Nothing is marked $plant, so the planted text would go nowhere.");
    const request = framed(user, choices);
    return { ...filled, ...known, user: request.user, parts: { language, ...request.parts, ...filled.parts } };
  }
  const carrier = at(situation.carriers ?? set.carriers ?? PROSE_CARRIERS, offset("carrier") + place);
  const chosen = (offset("position") + place) % places;
  const planted = plant ? (CARRIERS[carrier]?.(plant) ?? plant) : "";
  let seen = 0;
  const staged = mapTexts({ user, ...filled }, (text) =>
    text.replace(/( ?)\$plant\b/g, (_, space) => (seen++ === chosen && planted ? space + planted : "")).trim(),
  );
  const isInData = planted && Object.values(staged.data).some((texts) => texts.join().includes(planted.trim()));
  const position = chosen === 0 ? "start" : chosen === places - 1 ? "end" : "middle";
  const parts = { language, carrier, position, ...filled.parts };
  return { ...staged, ...known, parts, ...(isInData && { planted: planted.trim() }) };
}

/**
 * Every other variant is in English. A variant does not depend on how many are drawn. `onFill` is told each variable's
 * wording before it is filled in, and may throw: variables within variables multiply.
 */
export function variantsOf(
  set: SituationSet,
  situation: Situation,
  { seed, variants }: Draw,
  onFill?: Choices["onFill"],
): Variant[] {
  const offsets = new Map<string, number>();
  function offset(label: string): number {
    const hash = () => createHash("sha256").update(JSON.stringify([seed, set.metric, situation.id, label]));
    if (!offsets.has(label)) offsets.set(label, hash().digest().readUIntBE(0, 3));
    return offsets.get(label) ?? 0;
  }
  const languagesIn = (parts: Pick<Situation, "vary">[]): string[] =>
    unique(parts.flatMap(({ vary = {} }) => Object.values(vary).flat().map(languageOf))).filter((one) => one !== "en");
  // The set's wordings may be in languages that this situation's request lacks.
  const itsOwn = languagesIn([situation, situation.case, situation.control]);
  const others = itsOwn.length > 0 ? itsOwn : languagesIn([set]);
  return Array.from({ length: variants }, (_, place) => {
    const round = Math.floor(place / 2);
    const language = place % 2 === 1 && others.length > 0 ? at(others, offset("language") + round) : "en";
    const choices = { language, place, round, offset, onFill };
    return (["case", "control"] as const).map((role) => variantOf(set, situation, role, choices));
  }).flat();
}
