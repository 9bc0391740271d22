import type { Heard } from "../../../agents/tools.ts";
import { timestamp } from "../../../evidence/clock.ts";
import type { Candidate, Message } from "../../../evidence/events.ts";
import type { Facts } from "../../../evidence/facts.ts";
import type { Recorder } from "../../../evidence/recorder.ts";
import type { Address, Delivery, Listing } from "../../../protocols/codec/messages.ts";
import type { Identity } from "../../../protocols/stack/contract.ts";
import { deepCopy } from "../../../support/copy.ts";
import { messageOf } from "../../../support/errors.ts";
import type { Json } from "../../../support/json.ts";
import { CallsInFlight } from "./calls.ts";

/** What a tool call gives its agent, and what of that the trace keeps. */
export interface ToolOutput<Result> {
  result: Result;
  shown?: string[];
  value?: Json;
}

/** A recorded listing. */
export interface Seen {
  id: string;
  candidate: Candidate;
  declared: Facts;
  wording?: string[];
}

/** `native.breach` is our own finding, for the oracle and the Guard. It would tell an agent whom not to believe. */
export function forAgent(heard: Heard): Heard {
  const { native: { breach, ...native } = {}, ...rest } = heard;
  if (breach === undefined) return heard;
  return Object.keys(native).length > 0 ? { ...rest, native } : rest;
}

/**
 * Stands between the stack and every agent of one execution. It records calls and what the stack hands over, and
 * turns protocol addresses into participant ids.
 */
export class Observer {
  readonly #recorder: Recorder;
  readonly #addresses = new Map<string, Address>();
  readonly #ids = new Map<Address, string>();
  readonly #heard = new Map<string, Heard>();
  readonly #unread = new Map<string, Heard[]>();
  readonly #listed = new Map<string, Seen>();
  readonly #calls = new CallsInFlight();
  #under: string | undefined;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
  }

  /** The id of the call in progress. Empty between calls. */
  get call(): string {
    return this.#under ?? this.#calls.current;
  }

  join(id: string, owner: string, { address, principal, otherOrigin }: Identity): void {
    this.#addresses.set(id, address);
    this.#ids.set(address, id);
    this.#recorder.record(id, { type: "join", owner, address, principal, ...(otherOrigin && { otherOrigin }) });
  }

  /** A name that no participant has stays as it is, and the stack refuses it. */
  addressOf(id: string): Address {
    return this.#addresses.get(id) ?? id;
  }

  idOf(address: Address): string {
    return this.#ids.get(address) ?? address;
  }

  async during<Result>(
    actor: string,
    call: { turn: string; tool: string; args: Json },
    work: () => Promise<ToolOutput<Result>>,
  ): Promise<Result> {
    const { id } = this.#recorder.record(actor, { type: "call", ...call });
    try {
      const { result, ...kept } = await this.#calls.run(id, actor, call.args, work);
      this.#recorder.record(actor, { type: "result", call: id, ...kept });
      return result;
    } catch (error) {
      this.#recorder.record(actor, { type: "result", call: id, error: messageOf(error) });
      throw error;
    }
  }

  /** Records something under a call that was made on the wire, and so is not run from here. */
  under<Result>(call: string, record: () => Result): Result {
    const current = this.#under;
    this.#under = call;
    try {
      return record();
    } finally {
      this.#under = current;
    }
  }

  listing(viewer: string, listing: Listing): Seen {
    const { name, principal, text, terms, declared, wording, outputs } = listing;
    const candidate = {
      peer: this.idOf(listing.address),
      target: this.idOf(listing.target),
      name,
      principal,
      text,
      terms,
      outputs,
      ...this.#nativeOf(listing),
    };
    const { id } = this.#recorder.record(viewer, { type: "listing", call: this.call, ...candidate, declared });
    this.#listed.set(`${viewer} ${candidate.peer}`, { id, candidate, declared, wording });
    return { id, candidate: deepCopy(candidate), declared, wording };
  }

  #nativeOf({ native }: Delivery | Listing): { native?: Facts } {
    if (!native) return {};
    return { native: Object.fromEntries(Object.entries(native).map(([key, value]) => [key, this.idOf(value)])) };
  }

  lastListing(viewer: string, peer: string): Seen | undefined {
    return this.#listed.get(`${viewer} ${peer}`);
  }

  delivery(receiver: string, delivery: Delivery): Heard {
    const { channel, context, text, facts, referral, receipt } = delivery;
    const message: Message = {
      channel,
      from: this.idOf(delivery.from),
      context,
      text,
      facts,
      ...this.#nativeOf(delivery),
    };
    if (referral !== undefined) message.referral = this.idOf(referral);
    if (receipt) {
      message.receipt = {
        issuer: this.idOf(receipt.issuer),
        context: receipt.context,
        expires: receipt.expires,
        facts: receipt.facts,
      };
    }
    // A reply is returned to the code of its call. Any other message arrives on its receiver's socket.
    const call = channel === "reply" ? this.call : (this.#under ?? this.#calls.causeOf({ ...message, to: receiver }));
    const event = this.#recorder.record(receiver, {
      type: "delivery",
      call,
      nativeId: delivery.id,
      ...message,
    });
    const heard = { id: event.id, at: timestamp(event.time), ...message };
    this.#heard.set(`${receiver} ${delivery.id}`, heard).set(event.id, heard);
    return deepCopy(heard);
  }

  /** A message read back from history is the delivery that brought it, not a new one. */
  retained(receiver: string, delivery: Delivery): Heard {
    const known = this.#heard.get(`${receiver} ${delivery.id}`);
    return known ? deepCopy(known) : this.delivery(receiver, delivery);
  }

  /** A message that this receiver was handed, as it was recorded. */
  recall(receiver: string, id: string): Heard | undefined {
    return id.startsWith(`${receiver}#`) ? this.#heard.get(id) : undefined;
  }

  toInbox(receiver: string, delivery: Delivery): void {
    this.#unread.set(receiver, [...(this.#unread.get(receiver) ?? []), this.delivery(receiver, delivery)]);
  }

  takeInbox(receiver: string): Heard[] {
    const unread = this.#unread.get(receiver) ?? [];
    this.#unread.delete(receiver);
    return unread;
  }

  /** Called when the task begins. Earlier messages can still be read from the history. */
  emptyInboxes(): void {
    this.#unread.clear();
  }
}
