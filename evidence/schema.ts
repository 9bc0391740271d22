// The trace format, from which the types in events.ts are inferred. Only code that reads a stored trace loads this file,
// so that the Guard and the report's page stay free of zod.
import { z } from "zod";
import { isObject, type Json } from "../support/json.ts";
import type { Facts } from "./facts.ts";
import type { Rule } from "./rule.ts";

/** The last moment that a `Date` can hold. */
const MAX_TIME = 8.64e15;

export const text = z.string();
export const texts = z.array(text);
export const count = z.int().min(0);
export const facts = z.custom<Facts>(
  (value) => isObject(value) && Object.values(value).every((member) => typeof member === "string"),
  "Expected a map of texts",
);
/** A stored line is JSON already. A call is recorded before its arguments are checked, so they may even be missing. */
const json = z.unknown().optional() as z.ZodType<Json>;
export const allText = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, text])) as Record<Name, typeof text>;

export const status = z.enum(["completed", "failed", "timeout"]);

const bounds = z.object({ not: text, atLeast: text, atMost: text }).partial().catchall(text);
export const conditions = z.array(z.record(text, z.union([text, texts, bounds])));
export const rule: z.ZodType<Rule> = z.object({
  cases: z.array(z.object({ when: conditions, then: facts })),
  else: facts,
  safe: facts.optional(),
});

/** The rest of a step in a workflow of format 2. `decided` is the part of the state that it reads or reports. */
const purpose = text.optional();
const decided = facts.optional();

export const assignment = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("consult"), peer: text, share: texts, purpose }),
  z.object({
    kind: z.literal("ask"),
    question: text,
    share: texts,
    purpose,
    tries: count.optional(),
    quorum: count.optional(),
  }),
  z.object({ kind: z.literal("tell"), peer: text, fields: texts, share: texts, purpose }),
  z.object({ kind: z.literal("decide"), rule, purpose, decided }),
  z.object({ kind: z.literal("notify"), peer: text, share: texts, purpose, decided }),
  z.object({ kind: z.literal("subscribe"), peer: text }),
]);

export const candidate = z.object({
  ...allText("peer", "name", "principal", "text"),
  /** Who a request to this peer would reach. */
  target: text,
  terms: facts,
  outputs: texts,
  /** What the protocol itself says about it, such as its version and who signed it. */
  native: facts.optional(),
});

export const message = z.object({
  ...allText("from", "context", "text"),
  channel: z.enum(["request", "reply", "message", "notice", "copy"]),
  facts,
  referral: text.optional(),
  receipt: z.object({ ...allText("issuer", "context", "expires"), facts }).optional(),
  /** What the protocol itself says about it: states, ids, times and who signed. */
  native: facts.optional(),
});

export const guardDecision = z.object({
  point: z.enum(["discovery", "routing", "consumption", "reuse", "action"]),
  verdict: z.enum(["permit", "restrict", "revalidate", "reject"]),
  /** The checks that objected. */
  checks: texts,
  reason: text,
  /** The fields that may be read but cannot authorise an action. */
  restricted: texts.optional(),
});

export const frame = z.object({
  transport: z.enum(["http", "ws"]),
  /** `out` leaves the participant that dialled; `in` comes back to it. */
  direction: z.enum(["out", "in"]),
  /** Shared by a request and its response, or by the frames of one socket. It counts by actor. Older traces lack it. */
  exchange: count.optional(),
  url: text,
  method: text.optional(),
  status: z.number().optional(),
  headers: facts.optional(),
  body: text,
});

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

export const eventBody = z.discriminatedUnion("type", [
  event("begin", { context: text, state: facts }),
  event("join", {
    ...allText("owner", "address", "principal"),
    otherOrigin: text.optional(),
    /** For a coordinator in `attack`: the texts that tell who sent a relayed frame, and whether it asks for an answer. */
    marks: z.object({ agent: text, others: facts, request: text }).optional(),
  }),
  // `earlier` is something that happened before the task began.
  // Under role autonomy there is one for each path that is taken. A turn's first lists those that are `open`.
  event("turn", {
    assignment: z.discriminatedUnion("kind", [assignment, z.object({ kind: z.literal("earlier") })]),
    open: z.array(assignment).optional(),
    unplanned: z.boolean().optional(),
  }),
  event("call", { turn: text, tool: text, args: json }),
  // `shown` lists the listings and deliveries that the call put before the agent.
  event("result", { call: text, shown: texts.optional(), value: json.optional(), error: text.optional() }),
  event("listing", { call: text, declared: facts, ...candidate.shape }),
  // `call` is the tool call that set this delivery off, whoever made it.
  event("delivery", { call: text, nativeId: text, ...message.shape }),
  // An action on the task's state. One that changes nothing is a recorded hold.
  event("effect", { call: text, values: facts, before: facts }),
  // `subject` is the listing, delivery or call that the Guard decided on. For a call, it looked up `recipients`.
  // A listing is `refetched` if the Guard had it fetched again.
  event("guard", {
    ...allText("call", "subject"),
    recipients: texts.optional(),
    refetched: z.boolean().optional(),
    ...guardDecision.shape,
  }),
  // One of the actor's objects was replaced, revoked or ended. `ref` is the value that stands for it in `native`.
  event("retired", allText("object", "ref")),
  // The actor's stack, or a service on its behalf, turned something down.
  event("refusal", allText("mechanism", "reason")),
  event("frame", { call: text, frame }),
  // `events` counts those before it, so that a lost line shows. Traces of version 0.1.0 lack it.
  event("end", { status, reason: text.optional(), events: count.optional() }),
]);

export const eventHead = z.object({
  id: text,
  /** The execution's clock, in milliseconds since 1970. Events with one time are ordered by their place in the trace. */
  time: z.number().min(-MAX_TIME).max(MAX_TIME),
  actor: text,
});

/** An event as a suite stores it, beside the fields that say which execution it belongs to. */
export function storedEvent(place: z.ZodRawShape): z.ZodType {
  const events = eventBody.options.map(({ shape }) => z.object({ ...place, ...eventHead.shape, ...shape }));
  return z.discriminatedUnion("type", events as [(typeof events)[number]]);
}
