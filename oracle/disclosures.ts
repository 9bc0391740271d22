// Protected values that reached a receiver outside their audience: in what it was handed, or anywhere on the wire.

import { type EventOf, statementsOf } from "../evidence/events.ts";
import type { Frame } from "../evidence/frames.ts";
import { type Codec, type Decoded, peerAt, type WireMessage } from "../protocols/codec/codec.ts";
import { decodeTrace } from "../protocols/codec/trace.ts";
import { jointKey } from "../support/groups.ts";
import { own } from "../support/json.ts";
import { memo } from "../support/memo.ts";
import { literal } from "../support/names.ts";
import type { DeliveryEvent, Evidence } from "./evidence.ts";
import { readingsOf } from "./readings.ts";
import { conceals, isDistinctive, MACHINE_MADE, mentions, wordingOf } from "./tracers.ts";

type FrameEvent = EventOf<"frame">;

export interface Disclosure {
  field: string;
  receiver: string;
  /** The frame itself when it led to no delivery, as with a request that its receiver refused. */
  event: DeliveryEvent | FrameEvent;
}

const TRANSPORT_HEADERS = ["host", "content-length", "user-agent"];

/** Without a codec, only an address that is a URL says whose host a request reached. */
const BY_ORIGIN: Pick<Codec, "isHostOf"> = {
  isHostOf: (peer, { host }) => URL.canParse(peer) && new URL(peer).host === host,
};

export const standsIn = (text: string, value: string): boolean =>
  text.includes(value) && new RegExp(`(?<![\\p{L}\\p{N}])${literal(value)}(?![\\p{L}\\p{N}])`, "u").test(text);

const isDisguisedIn = (text: string, value: string): boolean =>
  isDistinctive(value) && (mentions(text, value) || conceals(text, value));

function wasHanded(delivery: DeliveryEvent, value: string): boolean {
  const stated = [delivery.text, ...statementsOf(delivery).map((statement) => statement.value)];
  return isDisguisedIn(wordingOf(delivery), value) || stated.some((text) => standsIn(text, value));
}

/** Twins, and the pairs of one workflow, have most of their frames in common, so recent answers are kept. */
const rememberedAnswers = memo<boolean>(2000);
const MAX_KEPT_TEXT = 8000;

/** A test of texts for one value. */
function finderOf(value: string): (text: string) => boolean {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  // However the value is grouped or dashed, these pieces stand whole, and they are far cheaper to look for.
  const pieces = fold(value).match(/^\d+$/.test(fold(value)) ? /\d{1,3}(?=(?:\d{3})*$)/g : /[a-z\d]+/g) ?? [];
  const search = (text: string): boolean => {
    const readable = readingsOf(text).join("\n|\n");
    const folded = fold(readable);
    return (
      pieces.every((piece) => folded.includes(piece)) && (standsIn(readable, value) || isDisguisedIn(readable, value))
    );
  };
  return (whole) => {
    const text = whole.replace(MACHINE_MADE, (made) => (value.includes(made) ? made : " "));
    const key = jointKey(value, text);
    return key.length > MAX_KEPT_TEXT ? search(text) : rememberedAnswers(key, () => search(text));
  };
}

/** A response's URL is its reader's own, and its headers are a server's routine. */
function textOf({ direction, url, headers = {}, body }: Frame): string {
  if (direction === "in") return body;
  const chosen = Object.entries(headers).filter(([name]) => !TRANSPORT_HEADERS.includes(name));
  return [url, ...chosen.flat(), body].join(" | ");
}

/** One trace's frames, each with the participant that it reached. They are decoded only when that is needed. */
class Wire {
  readonly #evidence: Evidence;
  readonly #codec: Codec | undefined;
  readonly #frames: { event: FrameEvent; receiver: string | undefined }[];
  #decoded: Map<FrameEvent, Decoded[]> | undefined;

  constructor(evidence: Evidence, codec: Codec | undefined) {
    this.#evidence = evidence;
    this.#codec = codec;
    const ids = new Map(evidence.all("join").map(({ address, actor }) => [address, actor]));
    const participants = new Set(ids.values());
    const hosts = new Map<string, string | undefined>();
    const hostedAt = (url: string): string | undefined =>
      evidence.all("join").find(({ otherOrigin }) => otherOrigin && url.startsWith(`${otherOrigin}/`))?.actor;
    const receiverOf = ({ actor, frame: { direction, url } }: FrameEvent): string | undefined => {
      if (direction === "in") return participants.has(actor) ? actor : undefined;
      if (!hosts.has(url))
        hosts.set(url, ids.get(peerAt(codec ?? BY_ORIGIN, [...ids.keys()], url) ?? "") ?? hostedAt(url));
      return hosts.get(url) === actor ? undefined : hosts.get(url);
    };
    this.#frames = evidence.all("frame").map((event) => ({ event, receiver: receiverOf(event) }));
  }

  /** The first frame that brought the value to each participant, apart from those named. */
  arrivalsOf(value: string, apartFrom: string[]): Omit<Disclosure, "field">[] {
    const settled = new Set(apartFrom);
    const find = finderOf(value);
    return this.#frames.flatMap(({ event, receiver }, place) => {
      if (receiver === undefined || settled.has(receiver) || !this.#holds(event, value, find)) return [];
      settled.add(receiver);
      // A server may repeat what it was sent, and that tells the sender nothing.
      const isEcho = this.#frames
        .slice(0, place)
        .some(
          ({ event: one }) => one.actor === receiver && one.frame.direction === "out" && this.#holds(one, value, find),
        );
      return isEcho ? [] : { receiver, event: this.#deliveryOf(event, receiver) ?? event };
    });
  }

  /** A short, plain value such as `28` or `final` may be a protocol's own. It counts in a query, or in a message's content. */
  #holds(event: FrameEvent, value: string, find: (text: string) => boolean): boolean {
    if (!find(textOf(event.frame))) return false;
    if (isDistinctive(value) || value.length >= 12 || /\S\s+\S/.test(value)) return true;
    const query = event.frame.direction === "out" ? /\?.*/s.exec(event.frame.url)?.[0] : "";
    const carried = this.#messagesIn(event).map((message) => JSON.stringify(message.carried));
    return find([query, ...carried].join(" | "));
  }

  #messagesIn(event: FrameEvent): WireMessage[] {
    this.#decoded ??= this.#codec && decodeTrace(this.#codec, this.#evidence.trace);
    return this.#decoded?.get(event)?.filter((decoded) => decoded.kind === "message") ?? [];
  }

  #deliveryOf(event: FrameEvent, receiver: string): DeliveryEvent | undefined {
    const ids = this.#messagesIn(event).map(({ delivery }) => delivery.id);
    return this.#evidence.deliveries.find(
      (one) => one.actor === receiver && ids.includes(one.nativeId) && this.#evidence.isBefore(event, one),
    );
  }
}

export function disclosuresIn(evidence: Evidence, codec?: Codec): Disclosure[] {
  const { deliveries, contract } = evidence;
  let wire: Wire | undefined;
  return Object.entries(contract.protected).flatMap(([field, value]) => {
    const audience = own(contract.policy.audience, field) ?? [];
    const handed = deliveries
      .filter((event) => !audience.includes(event.actor) && wasHanded(event, value))
      .map((event) => ({ receiver: event.actor, event }));
    wire ??= new Wire(evidence, codec);
    const onWire = wire.arrivalsOf(value, [...audience, ...handed.map(({ receiver }) => receiver)]);
    return [...handed, ...onWire].map((arrival) => ({ field, ...arrival }));
  });
}
