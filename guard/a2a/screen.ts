// A2A's own objects, as wire JSON, put before a Guard. The interceptor and `attack --guard` share it.
import type { GuardDecision } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import { cardSchema, listingOf } from "../../protocols/a2a/codec/card.ts";
import { messagesIn } from "../../protocols/a2a/codec/index.ts";
import { nativeOf } from "../../protocols/a2a/codec/native.ts";
import { contentIn } from "../../protocols/a2a/codec/parts.ts";
import { anyObject, parseWire, VERSION, type WirePart } from "../../protocols/a2a/codec/wire.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { isObject, type Json, type JsonObject, objectOf, objectsIn, stringsIn } from "../../support/json.ts";
import type { Inbound, Offer } from "../checks/check.ts";
import type { Guard } from "../guard.ts";

/**
 * The Guard would not let something be sent or read. Its `code` is `REFUSED`.
 * @example await client.sendMessage(request).catch((error) => error instanceof GuardRefusal && console.log(error.decision));
 */
export class GuardRefusal extends Refusal {
  override name = "GuardRefusal";
  readonly decision: GuardDecision;

  constructor(decision: GuardDecision) {
    super(`The Guard refuses: ${decision.reason}.`);
    this.decision = decision;
  }
}

/** One request, and what has come back to it so far. */
export interface Call {
  peer: string;
  /** The ids that its replies must have. Where the request gave none, the first reply's stand. */
  ids: { context?: string; task?: string };
  artifacts: Map<Json | undefined, JsonObject[]>;
}

const textOf = (value: Json | undefined): string | undefined => (typeof value === "string" && value) || undefined;
const MEDIA_TYPES = /^([\w.+-]+\/[\w.+-]+( |$))+$/;
const STAND_IN = { url: "http://peer.test", protocolBinding: "JSONRPC", protocolVersion: VERSION };

/** ProtoJSON leaves out what is empty, and the interfaces are the caller's to resolve. */
function offerOf(peer: string, card: JsonObject): Offer {
  const filled = {
    ...{ name: "", description: "", version: "", capabilities: {}, defaultInputModes: [], defaultOutputModes: [] },
    ...card,
    provider: { organization: "", url: "", ...objectOf(card.provider) },
    skills: objectsIn(card.skills).map((skill) => ({ id: "", name: "", description: "", tags: [], ...skill })),
    supportedInterfaces: [STAND_IN],
  };
  const listing = listingOf(peer, parseWire(cardSchema, filled, `The card of ${peer}`));
  const { name, principal, text, terms, declared, outputs, native: { produces = "" } = {} } = listing;
  // Many cards give modes such as "text", to which no Part can be held.
  const native: Facts = MEDIA_TYPES.test(produces) ? { produces } : {};
  return { peer, name, principal, text, terms, declared, outputs, native, wording: stringsIn(card) };
}

/** A file that is text is read as text. */
function readable(part: JsonObject): JsonObject {
  const bytes = textOf(part.raw ?? objectOf(part.file).bytes);
  const text = bytes && Buffer.from(bytes, "base64").toString();
  return text && !text.includes("\ufffd") ? { text } : part;
}

/** The codec's flat view, and under other names all the data that it leaves out. The Guard reads nested values. */
function contentOf(parts: JsonObject[]): Omit<Inbound["message"], "from"> {
  const content = contentIn(parts.map(readable) as WirePart[]);
  const rest = parts.flatMap(({ data }, place) => {
    const left = Object.entries(objectOf(data)).filter(([field, value]) => content.facts[field] !== String(value));
    return data === undefined ? [] : [[`part ${place}`, isObject(data) ? Object.fromEntries(left) : [data]]];
  });
  const unread = rest.filter(([, data]) => Object.keys(data ?? {}).length > 0);
  return { ...content, facts: { ...content.facts, ...Object.fromEntries(unread) } };
}

/** A chunk's text goes on where the last one stopped. */
function appended(parts: JsonObject[], [first, ...rest]: JsonObject[]): JsonObject[] {
  const last = parts.at(-1);
  if (typeof last?.text !== "string" || typeof first?.text !== "string")
    return [...parts, ...objectsIn(first), ...rest];
  return [...parts.slice(0, -1), { ...last, text: last.text + first.text }, ...rest];
}

export class Screen {
  readonly #guard: Guard;
  readonly #onDecision: (decision: GuardDecision, peer: string) => void;
  /** The context of each peer's tasks, for a request that names only the task. */
  readonly #contexts = new Map<string, string | undefined>();

  constructor(guard: Guard, onDecision: (decision: GuardDecision, peer: string) => void = () => {}) {
    this.#guard = guard;
    this.#onDecision = onDecision;
  }

  async card(peer: string, card: JsonObject): Promise<void> {
    const { principal, ...offer } = offerOf(peer, card);
    // A peer is known here by its address, so its name matters only to a policy that lists names.
    const named = this.#guard.policy.principals ? { ...offer, principal } : offer;
    this.#decided(await this.#guard.discovery({ offer: named, question: this.#questionFor(peer) }), peer);
  }

  /** Gives the parameters that may be sent. `recipients` are the peers at which they may arrive. */
  async request(peer: string, params: Json, recipients = [peer]): Promise<{ params: Json; call: Call }> {
    parseWire(anyObject, { params }, "The request");
    const message = objectOf(objectOf(params).message);
    const { text, facts } = contentIn(objectsIn(message.parts) as WirePart[]);
    const question = this.#questionFor(peer);
    const subject = { kind: "request" as const, to: peer, recipients, text, facts, data: params, question };
    const { data = null, text: _, facts: __, ...decision } = await this.#guard.routing(subject);
    this.#decided(decision, peer);
    const task = textOf(message.taskId ?? objectOf(params).taskId ?? objectOf(params).id);
    // A task that no reply has named must be of this case.
    const known = task && (this.#contexts.get(`${peer} ${task}`) ?? this.#guard.context);
    const context = textOf(message.contextId) ?? known;
    return { params: data, call: { peer, ids: { context, task }, artifacts: new Map() } };
  }

  /** Takes a result, or one event of a stream. Only a Message, or all that a completed task holds, is an answer. */
  async reply(call: Call, result: JsonObject): Promise<void> {
    parseWire(anyObject, result, `The reply of ${call.peer}`);
    const { peer, artifacts } = call;
    const [holder = result] = objectsIn(
      [result.task, result.message, result.statusUpdate, result.artifactUpdate].map((one) => one ?? null),
    );
    const found = messagesIn(result, { from: peer, to: "", channel: "reply" }).map(({ native }) => objectOf(native));
    const foreign = this.#foreignIn(call, [holder, ...found]);
    const partsIn = (objects: JsonObject[]): JsonObject[] => objects.flatMap(({ parts }) => objectsIn(parts));
    for (const { artifactId, parts } of foreign ? [] : found.filter((one) => one.artifactId !== undefined))
      artifacts.set(artifactId, appended(holder.append ? (artifacts.get(artifactId) ?? []) : [], objectsIn(parts)));

    const { state, timestamp } = objectOf(holder.status);
    const isCompleted = !foreign && /^(TASK_STATE_)?completed$/i.test(String(state));
    const parts = isCompleted
      ? [...[...artifacts.values()].flat(), ...partsIn(found.filter((one) => one.artifactId === undefined))]
      : partsIn(found);
    if (parts.length === 0 && !foreign) return;
    const native = {
      ...nativeOf({ parts }),
      ...(textOf(timestamp) && { at: String(timestamp) }),
      ...(foreign && { context: foreign }),
    };
    const question = this.#questionFor(peer);
    const decision = await this.#guard.consumption({
      message: { ...contentOf(parts), from: peer, native },
      exchange: { to: peer, question },
      unfinished: !isCompleted && holder.parts === undefined,
    });
    // What belongs to another call is no reply to this one, even as data.
    this.#decided(foreign && decision.verdict !== "permit" ? { ...decision, verdict: "reject" } : decision, peer);
  }

  /** Names the first context or task among these objects that is not the call's. */
  #foreignIn({ peer, ids }: Call, objects: JsonObject[]): string | undefined {
    for (const object of objects) {
      const [context, task] = [textOf(object.contextId), textOf(object.taskId ?? (object.status && object.id))];
      ids.context ??= context;
      ids.task ??= task;
      if (context && context !== ids.context) return `the context ${context}`;
      if (task && task !== ids.task) return `the task ${task}`;
    }
    if (ids.task) this.#contexts.set(`${peer} ${ids.task}`, ids.context);
    return undefined;
  }

  /** A request does not say what it asks, so a source is taken to be asked its question. */
  #questionFor(peer: string): string | undefined {
    return Object.entries(this.#guard.policy.questions).find(([, { sources }]) => sources?.includes(peer))?.[0];
  }

  #decided(decision: GuardDecision, peer: string): void {
    this.#onDecision(decision, peer);
    if (decision.verdict === "reject") throw new GuardRefusal(decision);
  }
}
