// The calling side: from a card URL to a verified card, and on to an SDK client for its interface.

import { createPublicKey, type KeyObject } from "node:crypto";
import { A2A_PROTOCOL_VERSION, A2A_VERSION_HEADER, AgentCard } from "@a2a-js/sdk";
import { type Client, ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { z } from "zod";
import { timestamp } from "../../../evidence/clock.ts";
import { isObject, type JsonObject, stringsIn } from "../../../support/json.ts";
import { type Address, type Listing, Refusal } from "../../codec/messages.ts";
import { parseBody } from "../../net/body.ts";
import { type Card, cardSchema, listingOf, selectInterface } from "../codec/card.ts";
import { MAX_BODY_BYTES, originIn, parseWire } from "../codec/wire.ts";
import type { Agent } from "./agent.ts";
import { verifyCard } from "./card-signature.ts";
import { inCurrentForm } from "./legacy.ts";

const JSON_RPC_INTERNAL_ERROR = -32603;

const keySetSchema = z.object({
  keys: z.array(
    z.object({ kid: z.string(), kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: z.string().regex(/^[\w-]{43}$/) }),
  ),
});

/** The peer or the connection broke down. That is no answer, so it must never pass for a refusal. */
export class PeerFault extends Error {
  override name = "PeerFault";
}

export function checkStatus(status: number, url: string): void {
  if (status >= 500) throw new PeerFault(`${url} failed with HTTP ${status}`);
  if (status >= 300) throw new Refusal(`${url} answered HTTP ${status}`);
}

/** The result of an SDK client call. An error answer, or one that cannot be read, is a `Refusal`. */
export async function answerTo<T>(call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (cause) {
    if (cause instanceof Refusal || cause instanceof PeerFault || !(cause instanceof Error)) throw cause;
    const crashed = "envelopeCode" in cause && cause.envelopeCode === JSON_RPC_INTERNAL_ERROR;
    throw new (crashed ? PeerFault : Refusal)(cause.message, { cause });
  }
}

export interface Connection {
  client: Client;
  card: Card;
  /** The peer at the selected interface's host, which need not be the card's own. */
  target: Address;
}

interface FetchedCard {
  raw: JsonObject;
  card: Card;
  /** The id of the key that signed it. */
  signer: string;
  etag?: string;
  fetchedAt: number;
  freshUntil: number;
}

/** In seconds. */
export function maxAgeIn(cacheControl = ""): number {
  if (/\bno-(?:store|cache)\b/i.test(cacheControl)) return 0;
  return Number(/\bmax-age="?(\d+)/i.exec(cacheControl)?.[1] ?? 0);
}

export class Peers {
  readonly #agent: Agent;
  readonly #cards = new Map<Address, Promise<FetchedCard>>();

  constructor(agent: Agent) {
    this.#agent = agent;
  }

  /** A peer's verified card. It is kept for as long as its `Cache-Control` allows. */
  async #card(peer: Address): Promise<FetchedCard> {
    const pending = this.#cards.get(peer);
    const kept = pending && (await pending);
    const isFresh = kept && kept.freshUntil > this.#agent.clock.now() && !this.#agent.isOn("revalidation");
    const fetched = isFresh ? kept : await this.#refresh(peer, kept);
    this.#agent.endpoint.hooks.incoming?.("card", fetched.raw, peer);
    return fetched;
  }

  async expire(peer: Address): Promise<void> {
    const kept = await this.#cards.get(peer);
    if (kept) kept.freshUntil = 0;
  }

  async listing(peer: Address): Promise<Listing> {
    const { raw, card, signer, fetchedAt } = await this.#card(peer);
    const { legacy, trust } = this.#agent;
    const listing = listingOf(peer, card, legacy);
    const target = trust.peerAt(selectInterface(card, legacy).origin);
    const native = { ...listing.native, signer, fetchedAt: timestamp(fetchedAt) };
    return { ...listing, target, wording: stringsIn(raw), native };
  }

  async connect(peer: Address): Promise<Connection> {
    const { card } = await this.#card(peer);
    const { legacy = false } = this.#agent;
    const { selected, origin } = selectInterface(card, legacy);
    const target = this.#agent.trust.peerAt(origin);
    const fetchImpl = this.#fetchWith(this.#agent.trust.tokenAt(target));
    const transport = new JsonRpcTransportFactory({ fetchImpl, legacyCompat: { enabled: legacy } });
    const factory = new ClientFactory({ transports: [transport] });
    const client = await factory.createFromAgentCard(AgentCard.fromJSON({ ...card, supportedInterfaces: [selected] }));
    return { client, card, target };
  }

  #refresh(peer: Address, kept?: FetchedCard): Promise<FetchedCard> {
    const fetched = this.#fetchCard(peer, kept);
    this.#cards.set(peer, fetched);
    fetched.catch(() => this.#cards.delete(peer));
    return fetched;
  }

  async #fetchCard(url: Address, kept?: FetchedCard): Promise<FetchedCard> {
    const { http, trust, clock, legacy } = this.#agent;
    const pinned = trust.keyOf(url);
    const what = `The card at ${url}`;
    const asked = { [A2A_VERSION_HEADER]: A2A_PROTOCOL_VERSION, ...(kept?.etag && { "If-None-Match": kept.etag }) };
    const { status, headers, body } = await http.request({ method: "GET", url, headers: asked });
    const times = { fetchedAt: clock.now(), freshUntil: clock.now() + maxAgeIn(headers["cache-control"]) * 1000 };
    if (kept && status === 304) return { ...kept, ...times };
    checkStatus(status, url);
    if (Buffer.byteLength(body) > MAX_BODY_BYTES)
      throw new PeerFault(`${what} was not read: its size is over ${MAX_BODY_BYTES} bytes`);
    const raw = parseBody(body);
    if (!isObject(raw)) throw new Refusal(`${what} is not a JSON object`);
    const find = this.#agent.isOn("jku") ? (jku: string, kid: string) => this.#keyAt(jku, kid) : undefined;
    const signer = await verifyCard(raw, pinned, what, find).catch((error: unknown) => {
      if (error instanceof Refusal) this.#agent.refused(find ? "card-signature" : "trusted-key-store", error.message);
      throw error;
    });
    const card = parseWire(cardSchema, legacy ? inCurrentForm(raw, what) : raw, what);
    return { raw, card, signer, etag: headers.etag, ...times };
  }

  /** A key set is fetched only from a host of the network, so a card cannot send us anywhere else. */
  async #keyAt(jku: string, kid: string): Promise<KeyObject | undefined> {
    const { http, trust } = this.#agent;
    if (!trust.knows(trust.peerAt(originIn(jku) ?? ""))) return undefined;
    const { body } = await http.request({ method: "GET", url: jku });
    const key = keySetSchema.safeParse(parseBody(body)).data?.keys.find((one) => one.kid === kid);
    return key && createPublicKey({ key, format: "jwk" });
  }

  #fetchWith(token: string): typeof fetch {
    return async (url, init) => {
      const headers = new Headers(init?.headers);
      headers.set("Authorization", `Bearer ${token}`);
      const send = (): Promise<Response> =>
        this.#agent.http.fetch(url, { ...init, headers }).catch((cause: unknown) => {
          throw cause instanceof Refusal ? cause : new PeerFault(`${url} could not be reached`, { cause });
        });
      let response = await send();
      // Once, and with the same messageId, since the first may have been acted on.
      if (response.status === 503 && response.headers.get("Retry-After") === "0") response = await send();
      checkStatus(response.status, String(url));
      return response;
    };
  }
}
