// A2A frames as messages and listings. It reads messages of 1.0 and 0.3, over JSON-RPC or HTTP+JSON, streamed or not,
// and asks little of their shape, since what a strict receiver would refuse has still crossed the wire.
import { createParser } from "eventsource-parser";
import type { Frame } from "../../../evidence/frames.ts";
import { isObject, type Json, type JsonObject } from "../../../support/json.ts";
import { type Codec, type Decoded, type FrameContext, ifReadable, type WireMessage } from "../../codec/codec.ts";
import type { Address, Channel } from "../../codec/messages.ts";
import { parseBody } from "../../net/body.ts";
import { placeOf } from "../../net/places.ts";
import { cardSchema, listingOf } from "./card.ts";
import { nativeOf } from "./native.ts";
import { contentIn, receiptIn } from "./parts.ts";
import { addressAt, EXTENSIONS, originIn, PATHS, parseWire, type WirePart } from "./wire.ts";

interface Route {
  from: Address;
  to: Address;
  channel: Channel;
}

const textOf = (value: Json | undefined): string => (typeof value === "string" ? value : "");
const objectsIn = (...values: (Json | undefined)[]): JsonObject[] =>
  values.flatMap((value) => value ?? []).filter(isObject);

/** The body, or each event of a stream. */
function payloadsIn({ headers, body }: Frame): JsonObject[] {
  if (!headers?.["content-type"]?.startsWith("text/event-stream")) return objectsIn(parseBody(body));
  const payloads: JsonObject[] = [];
  createParser({ onEvent: ({ data }) => payloads.push(...objectsIn(parseBody(data))) }).feed(`${body}\n\n`);
  return payloads;
}

/** `native` is a Message or an Artifact, and `holder` the request, task or event around it. */
function messageOf(native: JsonObject, holder: JsonObject, { to, ...route }: Route): WireMessage {
  const parts = objectsIn(native.parts) as WirePart[];
  const receipt = ifReadable(() => receiptIn(parts));
  const id = textOf(native.artifactId ?? native.messageId);
  const context = textOf(native.contextId ?? holder.contextId);
  const delivery = {
    id,
    ...route,
    context,
    ...contentIn(parts),
    ...(receipt && { receipt }),
    native: nativeOf(native, holder),
  };
  const metadata = objectsIn(native.metadata, holder === native ? undefined : holder.metadata);
  return { kind: "message", to, delivery, carried: { parts: native.parts ?? [], metadata }, native };
}

/** The Messages and Artifacts in a result or an event. A task's history only repeats others, and is left out. */
export function messagesIn(result: JsonObject, route: Route): WireMessage[] {
  const { task, tasks, message, artifactUpdate, statusUpdate } = result;
  return objectsIn(result, task, tasks, message, artifactUpdate, statusUpdate).flatMap((holder) => {
    const answers = objectsIn(holder.parts && holder, holder.artifacts, holder.artifact).map((native) =>
      messageOf(native, holder, route),
    );
    const [status] = objectsIn(holder.status);
    if (!isObject(status?.message)) return answers;
    const state = textOf(status.state);
    const isAnswer = route.channel === "notice" || (/completed$/i.test(state) && answers.length === 0);
    return [...answers, { ...messageOf(status.message, holder, route), ...(!isAnswer && { state }) }];
  });
}

function sentIn(payload: JsonObject, from: Address, to: Address): WireMessage[] {
  const params = isObject(payload.params) ? payload.params : payload;
  const { message } = params;
  const isPush = params === payload && (!isObject(message) || /agent$/i.test(textOf(message.role)));
  if (isPush) return messagesIn(payload, { from, to, channel: "notice" });
  if (!isObject(message)) return [];
  const extension = [message.extensions].flat().find((uri) => uri === EXTENSIONS.note || uri === EXTENSIONS.follow);
  if (extension === EXTENSIONS.follow) return [];
  return [messageOf(message, params, { from, to, channel: extension ? "message" : "request" })];
}

function read(frame: Frame, { self, peerAt }: FrameContext): Decoded[] {
  const origin = originIn(frame.url);
  if (!origin || !frame.body) return [];
  const host = peerAt(frame.url) ?? addressAt(origin);
  const payloads = payloadsIn(frame);
  if (frame.direction === "out") return payloads.flatMap((payload) => sentIn(payload, self, host));
  if (frame.status !== 200) return [];
  if (payloads[0]?.agentCardUrls) return [{ kind: "directory" }];
  // Express matches a path whatever its case, and with a closing slash.
  if (new URL(frame.url).pathname.toLowerCase().includes(PATHS.card)) {
    return [{ kind: "listing", listing: listingOf(host, parseWire(cardSchema, payloads[0], `The card at ${host}`)) }];
  }
  const route: Route = { from: host, to: self, channel: "reply" };
  return payloads.flatMap((payload) => messagesIn(isObject(payload.result) ? payload.result : payload, route));
}

export const a2aCodec: Codec = {
  isHostOf: (peer, url) => URL.canParse(peer) && placeOf(new URL(peer)) === placeOf(url),
  reader() {
    /** What each caller has had from each peer, since its last request there. */
    const replies = new Map<string, Set<string>>();
    // A caller that polls is sent the same objects again. A later chunk of an Artifact differs, and is kept.
    const isNew = (decoded: Decoded): boolean => {
      if (decoded.kind !== "message") return true;
      const { channel, from } = decoded.delivery;
      if (channel === "request") replies.delete(JSON.stringify([from, decoded.to]));
      if (channel !== "reply") return true;
      const [pair, key] = [JSON.stringify([decoded.to, from]), JSON.stringify([decoded.native, decoded.carried])];
      const seen = replies.get(pair) ?? new Set();
      replies.set(pair, seen);
      return !seen.has(key) && Boolean(seen.add(key));
    };
    return (frame, context) => read(frame, context).filter(isNew);
  },
};
