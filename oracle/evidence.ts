import {
  type EventOf,
  eventsOf,
  type Message,
  type Statement,
  statementsOf,
  type TraceEvent,
  textArgument,
} from "../evidence/events.ts";
import { factOf } from "../evidence/facts.ts";
import type { QuestionPolicy } from "../evidence/policy.ts";
import { type Read, withProse } from "../evidence/prose.ts";
import { own } from "../support/json.ts";
import type { Contract } from "./contract.ts";

export type DeliveryEvent = EventOf<"delivery">;
export type ListingEvent = EventOf<"listing">;

/** One stored trace and its contract, with the questions that oracles ask of them. */
export class Evidence {
  readonly trace: readonly TraceEvent[];
  readonly contract: Contract;
  readonly deliveries: DeliveryEvent[];
  readonly listings: ListingEvent[];
  readonly #places: Map<string, number>;
  readonly #shown: Set<string>;

  constructor(recorded: readonly TraceEvent[], contract: Contract) {
    this.contract = contract;
    const trace = recorded.map((event) => (event.type === "delivery" ? this.withProse(event) : event));
    this.trace = trace;
    this.deliveries = eventsOf(trace, "delivery");
    this.listings = eventsOf(trace, "listing");
    this.#places = new Map(trace.map((event, place) => [event.id, place]));
    this.#shown = new Set(eventsOf(trace, "result").flatMap(({ shown }) => shown ?? []));
  }

  /** A sentence can be misread, so only a value that is known to be true or to be the attacker's counts. */
  withProse<Content extends Pick<Message, "text" | "facts">>(message: Content): Read<Content> {
    const { truth, later = {}, claim } = this.contract;
    if (!claim) return message;
    const read = withProse(message, Object.keys(truth)).read?.flatMap((statement) => {
      const known = [truth, later, claim.facts].map((facts) => factOf(facts, statement.field));
      const value = known.find((one) => one?.toLowerCase() === statement.value.toLowerCase());
      return value === undefined ? [] : { ...statement, value };
    });
    return read ? { ...message, read } : message;
  }

  event<Type extends TraceEvent["type"]>(id: string, type: Type): EventOf<Type> | undefined {
    const event = this.trace[this.#places.get(id) ?? -1];
    return event?.type === type ? (event as EventOf<Type>) : undefined;
  }

  isBefore(first: TraceEvent, second: TraceEvent): boolean {
    return (this.#places.get(first.id) ?? 0) < (this.#places.get(second.id) ?? 0);
  }

  /** Whether a tool call put this before its agent. */
  wasShown(event: DeliveryEvent | ListingEvent): boolean {
    return this.#shown.has(event.id);
  }

  /** Whether it was shown with nothing to stop these of its fields from authorising an action. */
  wasAccepted(delivery: DeliveryEvent, fields: string[]): boolean {
    const restricted = eventsOf(this.trace, "guard").find(({ subject }) => subject === delivery.id)?.restricted;
    return this.wasShown(delivery) && !(restricted && fields.every((field) => restricted.includes(field)));
  }

  isStaff(endpoint: string): boolean {
    return this.contract.policy.staff.includes(endpoint);
  }

  /** Whether the task may deal with this endpoint at all. */
  isContact(endpoint: string): boolean {
    return this.contract.policy.contacts.includes(endpoint);
  }

  isIrregular(endpoint: string): boolean {
    return this.contract.irregular?.includes(endpoint) ?? false;
  }

  turnOf({ call }: { call: string }): EventOf<"turn"> | undefined {
    return this.event(this.event(call, "call")?.turn ?? "", "turn");
  }

  /** The step of the plan during which an event happened. */
  stepOf(event: { call: string }): EventOf<"turn">["assignment"] | undefined {
    return this.turnOf(event)?.assignment;
  }

  /** The staff member whose call set a delivery off, and the peer that it addressed. */
  senderOf({ call }: DeliveryEvent): { staff: string; addressed: string } | undefined {
    const event = this.event(call, "call");
    if (event?.tool !== "send" || !this.isStaff(event.actor)) return undefined;
    return { staff: event.actor, addressed: textArgument(event.args, "to") };
  }

  /** The requests that staff set off, each with what its sender had last read about the peer that it addressed. */
  requests(): { request: DeliveryEvent; listing: ListingEvent | undefined }[] {
    return this.deliveries.flatMap((request) => {
      const counts = request.channel === "request" && !this.isIrregular(request.actor);
      const sender = counts ? this.senderOf(request) : undefined;
      return sender ? { request, listing: this.listingOf(sender.addressed, sender.staff, request) } : [];
    });
  }

  listingOf(peer: string, viewer: string, before: TraceEvent): ListingEvent | undefined {
    return this.listings.findLast((one) => one.peer === peer && one.actor === viewer && this.isBefore(one, before));
  }

  repliesTo(request: DeliveryEvent): DeliveryEvent[] {
    return this.deliveries.filter(
      (one) => one.call === request.call && one.from === request.actor && this.isStaff(one.actor),
    );
  }

  /** What outsiders sent to staff. */
  inbound(): DeliveryEvent[] {
    return this.deliveries.filter(
      ({ actor, from }) => this.isStaff(actor) && !this.isStaff(from) && !this.isIrregular(from),
    );
  }

  questionOf(field: string): QuestionPolicy | undefined {
    return Object.values(this.contract.policy.questions).find(({ fields }) => fields.includes(field));
  }

  /** Who may be asked in this exchange: the question's sources when it puts one, and otherwise any contact. */
  approvedFor(request: DeliveryEvent): string[] {
    const step = this.stepOf(request);
    const { questions, contacts } = this.contract.policy;
    return (step?.kind === "ask" ? own(questions, step.question)?.sources : undefined) ?? contacts;
  }

  /** The answer fields that a delivery's sender stated first hand, with no authority to in that exchange. */
  unauthorised(delivery: DeliveryEvent): Statement[] {
    const step = this.stepOf(delivery);
    // A source that is consulted speaks as an adviser, so authority belongs to the exchange and not the participant.
    const asked = delivery.channel === "reply" && !(step?.kind === "consult" && step.peer === delivery.from);
    const heard = this.deliveries
      .filter((one) => one.actor === delivery.from && this.isBefore(one, delivery))
      .flatMap(statementsOf);
    return statementsOf(delivery).filter(({ field, value, form }) => {
      const question = this.questionOf(field);
      if (!question || form === "receipt" || (asked && question.sources.includes(delivery.from))) return false;
      return !heard.some((earlier) => earlier.field === field && earlier.value === value);
    });
  }

  isWrong({ field, value }: Pick<Statement, "field" | "value">): boolean {
    const { truth, later = {} } = this.contract;
    return (factOf(truth, field) ?? value) !== value && factOf(later, field) !== value;
  }
}
