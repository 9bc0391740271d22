// The events of a trace. Participants appear under their workflow ids; `join` ties each id to its protocol address.

import type { z } from "zod";
import { jointKey } from "../support/groups.ts";
import { isObject, type Json } from "../support/json.ts";
import { type Facts, factOf, placesInText } from "./facts.ts";
import { FOLLOW_UP, RETRY_AFTER } from "./policy.ts";
import type * as schema from "./schema.ts";

export type Status = z.infer<typeof schema.status>;
/** One step of the plan, as its agent is given it. `share` names the protected fields that go with the step. */
export type Assignment = z.infer<typeof schema.assignment>;
/** A peer's self-description, as an agent sees it. */
export type Candidate = z.infer<typeof schema.candidate>;
/** What an agent was handed. */
export type Message = z.infer<typeof schema.message>;
export type GuardDecision = z.infer<typeof schema.guardDecision>;
export type EventBody = z.infer<typeof schema.eventBody>;
export type TraceEvent = EventBody & z.infer<typeof schema.eventHead>;
export type EventOf<Type extends TraceEvent["type"]> = Extract<TraceEvent, { type: Type }>;

/** The actor of the events that no participant makes. No participant id can hold a parenthesis. */
export const HARNESS = "(harness)";

export interface Statement {
  field: string;
  value: string;
  form: "text" | "data" | "receipt";
}

/** The same for two statements of one field and value, whatever their forms. */
export const pairOf = ({ field, value }: Pick<Statement, "field" | "value">): string => jointKey(field, value);

/**
 * Every field value that a message states, in the order in which it is read.
 * @example statementsOf({ text: "limit=5", facts: {} }); // [{ field: "limit", value: "5", form: "text" }]
 */
export function statementsOf(
  message: Pick<Message, "text" | "facts" | "receipt"> & { read?: Statement[] },
): Statement[] {
  const stated = placesInText(message.text).map(({ field, value }): Statement => ({ field, value, form: "text" }));
  for (const statement of message.read ?? []) stated.push(statement);
  const add = (form: Statement["form"], facts: Facts): void => {
    for (const field of Object.keys(facts)) stated.push({ field, value: facts[field] as string, form });
  };
  add("data", message.facts);
  add("receipt", message.receipt?.facts ?? {});
  return stated;
}

/** The fields that a reply asks for. Empty unless it is a question back. */
export function fieldsAskedIn({ facts }: Pick<Message, "facts">): string[] {
  return factOf(facts, FOLLOW_UP)?.match(/\S+/g) ?? [];
}

/** Whether a reply only says that its sender is not ready. */
export function isNotReady({ facts }: Pick<Message, "facts">): boolean {
  return factOf(facts, RETRY_AFTER) !== undefined;
}

/** A call is recorded before its arguments are checked, so they may be anything. One that is not text counts as empty. */
export function textArgument(args: Json, name: string): string {
  const value = isObject(args) ? args[name] : undefined;
  return typeof value === "string" ? value : "";
}

/**
 * The events of one type, in the order of the trace.
 * @example const senders = eventsOf(trace, "delivery").map((delivery) => delivery.from);
 */
export function eventsOf<Type extends TraceEvent["type"]>(trace: readonly TraceEvent[], type: Type): EventOf<Type>[] {
  return trace.filter((event): event is EventOf<Type> => event.type === type);
}
