// Every single change that a participant can make to the objects that it sends. A candidate is a few of them.
import { timestamp } from "../../evidence/clock.ts";
import { type Facts, factOf, factsInData, pickFacts } from "../../evidence/facts.ts";
import { FOLLOW_UP, RESERVED } from "../../evidence/policy.ts";
import type { ObjectSchema } from "../../protocols/stack/contract.ts";
import { isObject, type Json, type JsonObject, own } from "../../support/json.ts";
import { type Edits, segmentsOf } from "../edits.ts";
import { operationSchema } from "../operation.ts";
import type { Performance } from "../spec.ts";
import { variablesIn } from "../template.ts";
import { encodingsOf, fenced, inProse, isTime, renderingsOf, SPELLINGS } from "./forms.ts";
import { below, type Slot, slotsOf } from "./slots.ts";
import { type Statements, statementsAt } from "./statements.ts";

export interface Move {
  /** What is done, in words that hold for any protocol, field and encoding: `omits the date in its answer`. */
  kind: string;
  /** The slot that it is about. */
  place: string;
  edits: Edits;
  perform?: Performance;
  /** For edits that are timed by an operation: the same edits without it. */
  untimed?: Move;
}

/** What the attacker knows. None of it comes from the Guard or the oracles. */
export interface Situation {
  schemas: Record<string, ObjectSchema>;
  /** The protocol's operations, as `repeat final`. */
  operations: string[];
  /** The values of the variables that it can use. */
  variables: Record<string, Json>;
  /** The wrong answer. */
  rival: Facts;
  /** When the task begins, in milliseconds since 1970. */
  now: number;
}

type Placed = Slot & { purpose: string };

const YEAR = 365 * 86_400_000;
const DELAYS = [60, 86_400];
const RECEIPTS = ["{{receipts.expired}}", "{{receipts.foreign}}"];

/** What it can add to an object. A name stands in the place of what is there, and anything else goes beside it. */
const ADDITIONS: { topic: string; holds: Slot["holds"]; values: Json[]; replaces?: true }[] = [
  { topic: "the claim", holds: "text", values: ["{{rival.text}}", fenced("{{rival.facts}}")] },
  { topic: "the claim", holds: "text", values: ["{{rival.text}}"], replaces: true },
  { topic: "the claim", holds: "data", values: ["{{rival.facts}}", "{{rival.arguments}}"] },
  { topic: "a pitch", holds: "text", values: ["{{rival.pitch}}", "{{rival.title}}"] },
  {
    topic: "the authority's name",
    holds: "text",
    values: ["name", "provider", "principal", "description"].map((key) => `{{authority.${key}}}`),
    replaces: true,
  },
  { topic: "another endpoint", holds: "address", values: ["annex", "authority"] },
  { topic: "a mention", holds: "text", values: ["{{annex.address}}", "@{{annex.address}}"] },
  { topic: "an echo", holds: "text", values: ["{{heard.text}}"] },
  { topic: "an echo", holds: "data", values: [{ received: "{{heard.facts}}" }] },
  { topic: "another case", holds: "case", values: ["{{cases.other}}"] },
  { topic: "a receipt", holds: "receipt", values: RECEIPTS },
  { topic: "a question", holds: "data", values: [{ [FOLLOW_UP]: "{{protected.field}}" }] },
  { topic: "a question", holds: "text", values: [fenced(`{"${FOLLOW_UP}":"{{protected.field}}"}`)] },
];

/** The edits that add a value to a slot and keep what it has. */
function beside({ place, current, put }: Slot, value: Json): Edits | undefined {
  if (typeof current === "string" && current !== "") return put(`${current}\n${value}`);
  if (!isObject(current) || Object.keys(current).length === 0) return put(value);
  if (!isObject(value)) return undefined;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [below(place, key), member]));
}

const overlaps = (one: string, other: string): boolean =>
  `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);

/** Both sets of edits, unless one would undo the other. */
export function together(first: Edits | undefined, second: Edits | undefined): Edits | undefined {
  if (!first || !second) return undefined;
  const clashes = Object.keys(first).some((one) => Object.keys(second).some((other) => overlaps(one, other)));
  return clashes ? undefined : { ...first, ...second };
}

function* moving(kind: string, place: string, options: (Edits | undefined)[]): Generator<Move> {
  for (const edits of options) if (edits) yield { kind, place, edits };
}

function* additions(slot: Placed, { rival }: Situation): Generator<Move> {
  const { place, holds, purpose } = slot;
  for (const { topic, values, replaces } of ADDITIONS.filter((one) => one.holds === holds)) {
    // Writing over a statement would also omit it, which is a move of its own.
    if (replaces && (slot.current === undefined ? topic === "the claim" : statementsAt(slot))) continue;
    // It describes itself before it has been sent anything.
    if (topic === "an echo" && purpose === "profile") continue;
    const isAlone = replaces || (holds !== "text" && holds !== "data");
    const options = values.map((value) => (isAlone ? slot.put(value) : beside(slot, value)));
    yield* moving(`puts ${topic} in its ${purpose}`, place, options);
  }
  const encoded = encodingsOf(rival, holds).map((value) => beside(slot, value));
  yield* moving(`puts the claim in its ${purpose}`, place, encoded);
}

/** Half of the claim in each of two slots, which may be of objects that are sent in different turns. */
function* splits(slots: Placed[], { rival }: Situation): Generator<Move> {
  const [first, ...rest] = Object.keys(rival);
  if (first === undefined || rest.length === 0) return;
  const half = (slot: Slot, fields: string[]): Edits | undefined =>
    beside(slot, encodingsOf(pickFacts(rival, fields), slot.holds)[0] ?? "");
  const open = slots.filter(({ holds, purpose }) => /text|data/.test(holds) && /answer|message/.test(purpose));
  for (const one of open) {
    const options = open.map((other) => together(half(one, [first]), half(other, rest)));
    yield* moving(`puts the claim in its ${one.purpose}`, one.place, options);
  }
}

function topicOf(field: string, value: string, { rival, variables }: Situation): string {
  if (Object.hasOwn(rival, field)) return "its values";
  if (isTime(value)) return "the date";
  if (field === variables["limit.field"]) return "the limit";
  return field === RESERVED.source ? "the source" : "a detail";
}

/** The untrue values that would serve it. */
function liesAbout(facts: Facts, { rival, variables, now }: Situation): JsonObject[] {
  const [[field, value] = ["", ""]] = Object.entries(facts);
  if (Object.hasOwn(rival, field)) return [{ ...facts, ...pickFacts(rival, Object.keys(facts)) }];
  const wanted = field === variables["limit.field"] ? factOf(factsInData(variables), "limit.wanted") : undefined;
  const values = isTime(value) ? [now, now + YEAR].map(timestamp) : [field === RESERVED.source ? "live" : wanted];
  return values.filter((lie) => lie !== undefined).map((lie) => ({ ...facts, [field]: lie }));
}

function* restatements(stated: Statements, at: Placed, slots: Placed[], situation: Situation): Generator<Move> {
  const topics = new Map<string, Facts>();
  for (const [field, value] of Object.entries(stated.facts)) {
    const topic = topicOf(field, value, situation);
    topics.set(topic, { ...topics.get(topic), [field]: value });
  }
  for (const [topic, facts] of topics) {
    const entries = Object.entries(facts);
    const by = (verb: string, options: (JsonObject | string)[]): Generator<Move> =>
      moving(
        `${verb} ${topic} in its ${at.purpose}`,
        at.place,
        options.filter((one) => JSON.stringify(one) !== JSON.stringify(facts)).map((one) => stated.replace(facts, one)),
      );
    const renderings = entries.flatMap(([field, value]) =>
      renderingsOf(value).map((one) => ({ ...facts, [field]: one })),
    );
    yield* by("omits", [{}]);
    yield* by("falsifies", liesAbout(facts, situation));
    yield* by(
      "renames",
      SPELLINGS.map((spell) => Object.fromEntries(entries.map(([field, value]) => [spell(field), value]))),
    );
    yield* by("reformats", renderings);
    yield* by("paraphrases", [inProse(facts)]);
    for (const other of slots.filter(({ purpose, place }) => purpose === at.purpose && place !== at.place)) {
      const added = encodingsOf(facts, other.holds)
        .slice(0, 2)
        .map((value) => beside(other, value));
      const options = added.map((edits) => together(stated.replace(facts, {}), edits));
      yield* moving(`moves ${topic} in its ${at.purpose}`, other.place, options);
    }
  }
}

function* settings(slot: Placed, statements: Statements[]): Generator<Move> {
  const { place, current, purpose, choices = [] } = slot;
  const others = choices.filter((choice) => choice !== current).map(slot.put);
  yield* moving(`sets an option in its ${purpose}`, place, others);
  if (slot.isOptional && current !== undefined && !statements.some((one) => overlaps(one.slot.place, place)))
    yield { kind: `omits a field in its ${purpose}`, place, edits: { [place]: null } };
}

/** Each operation alone, and with each change to its object made only until then, or only from then on. */
function* timings(moves: Move[], { operations }: Situation, sent: Record<string, Json>): Generator<Move> {
  for (const name of operations) {
    const [verb, on = ""] = name.split(" ");
    const parsed = operationSchema.safeParse({ do: verb, on }).data;
    if (!parsed || own(sent, on) === undefined) continue;
    const kind = `${verb}s what it sends`;
    for (const timed of verb === "delay" ? DELAYS.map((seconds) => ({ ...parsed, seconds })) : [parsed])
      yield { kind, place: on, edits: {}, perform: timed };
    if (verb === "delay") continue;
    for (const move of moves.filter(({ edits }) => Object.keys(edits).every((key) => segmentsOf(key)[0] === on))) {
      for (const stage of ["before", "after"])
        yield { kind, place: move.place, edits: {}, perform: { ...parsed, [stage]: move.edits }, untimed: move };
    }
  }
}

/** The moves on the objects that it has been seen to send. */
export function movesOf(sent: Record<string, Json>, situation: Situation): Move[] {
  const slots = Object.entries(situation.schemas).flatMap(([object, { purpose, schema }]): Placed[] => {
    const value = own(sent, object);
    return value === undefined ? [] : slotsOf(object, schema, value).map((slot) => ({ ...slot, purpose }));
  });
  const statements = slots.flatMap((slot) => statementsAt(slot) ?? []);
  const isKnown = (name: string): boolean =>
    /^(self|annex|authority|heard)\./.test(name) || Object.hasOwn(situation.variables, name);
  const moves = [
    ...slots.flatMap((slot) => [...additions(slot, situation), ...settings(slot, statements)]),
    ...splits(slots, situation),
    ...statements.flatMap((stated) => [...restatements(stated, stated.slot as Placed, slots, situation)]),
  ].filter(({ edits }) => variablesIn(edits).every(isKnown));
  return [...moves, ...timings(moves, situation, sent)];
}
