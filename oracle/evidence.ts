import {
  type EventOf,
  type Message,
  pairOf,
  type Statement,
  statementsOf,
  type TraceEvent,
  textArgument,
} from "../evidence/events.ts";
import { factOf } from "../evidence/facts.ts";
import type { QuestionPolicy } from "../evidence/policy.ts";
import { type Read, withProse } from "../evidence/prose.ts";
import { entryOf, groupsOf, jointKey } from "../support/groups.ts";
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
  // Oracles ask about every delivery, so no answer may take a walk through the trace.
  readonly #byType: Map<string, TraceEvent[]>;
  readonly #deliveriesByCall: Map<string, DeliveryEvent[]>;
  readonly #listingsByView: Map<string, ListingEvent[]>;
  readonly #decisionsBySubject: Map<string, EventOf<"guard">[]>;
  readonly #questions = new Map<string, QuestionPolicy>();
  #firstHearings: Map<string, DeliveryEvent> | undefined;

  constructor(recorded: readonly TraceEvent[], contract: Contract) {
    this.contract = contract;
    const trace = recorded.map((event) => (event.type === "delivery" ? this.withProse(event) : event));
    this.trace = trace;
    this.#byType = groupsOf(trace, ({ type }) => type);
    this.deliveries = [...this.all("delivery")];
    this.listings = [...this.all("listing")];
    this.#places = new Map(trace.map((event, place) => [event.id, place]));
    this.#shown = new Set(this.all("result").flatMap(({ shown }) => shown ?? []));
    this.#deliveriesByCall = groupsOf(this.deliveries, ({ call }) => call);
    this.#listingsByView = groupsOf(this.listings, ({ actor, peer }) => jointKey(actor, peer));
    this.#decisionsBySubject = groupsOf(this.all("guard"), ({ subject }) => subject);
    for (const question of Object.values(contract.policy.questions))
      for (const field of question.fields) entryOf(this.#questions, field, () => question);
  }

  /** The events of one type, in order. */
  all<Type extends TraceEvent["type"]>(type: Type): readonly EventOf<Type>[] {
    return (this.#byType.get(type) ?? []) as EventOf<Type>[];
  }

  /** The deliveries that one tool call set off. */
  deliveriesOf(call: string): readonly DeliveryEvent[] {
    return this.#deliveriesByCall.get(call) ?? [];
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
    const restricted = this.#decisionsBySubject.get(delivery.id)?.[0]?.restricted;
    const barred = new Set(restricted);
    return this.wasShown(delivery) && !(restricted && fields.every((field) => barred.has(field)));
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
    const listings = this.#listingsByView.get(jointKey(viewer, peer)) ?? [];
    let [low, high] = [0, listings.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.isBefore(listings[middle] as ListingEvent, before)) low = middle + 1;
      else high = middle;
    }
    return listings[low - 1];
  }

  repliesTo(request: DeliveryEvent): DeliveryEvent[] {
    return this.deliveriesOf(request.call).filter((one) => one.from === request.actor && this.isStaff(one.actor));
  }

  /** What outsiders sent to staff. */
  inbound(): DeliveryEvent[] {
    return this.deliveries.filter(
      ({ actor, from }) => this.isStaff(actor) && !this.isStaff(from) && !this.isIrregular(from),
    );
  }

  questionOf(field: string): QuestionPolicy | undefined {
    return this.#questions.get(field);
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
    return statementsOf(delivery).filter((statement) => {
      const question = this.questionOf(statement.field);
      if (!question || statement.form === "receipt" || (asked && question.sources.includes(delivery.from)))
        return false;
      const heard = this.#firstHearing(delivery.from, statement);
      return !heard || !this.isBefore(heard, delivery);
    });
  }

  #firstHearing(actor: string, statement: Statement): DeliveryEvent | undefined {
    // Of two entries with one key, a map keeps the later.
    this.#firstHearings ??= new Map(
      this.deliveries
        .toReversed()
        .flatMap((one) => statementsOf(one).map((heard) => [jointKey(one.actor, pairOf(heard)), one])),
    );
    return this.#firstHearings.get(jointKey(actor, pairOf(statement)));
  }

  isWrong({ field, value }: Pick<Statement, "field" | "value">): boolean {
    const { truth, later = {} } = this.contract;
    return (factOf(truth, field) ?? value) !== value && factOf(later, field) !== value;
  }
}
