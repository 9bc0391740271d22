// What every protocol stack offers the testbed. These types exist in memory only: each stack turns them into its own
// protocol's objects, and the receiving side reads them back from what crossed the socket.
import type { Clock } from "../evidence/clock.ts";
import type { Facts } from "../evidence/facts.ts";
import type { IdSource } from "../evidence/ids.ts";
import type { Json } from "../evidence/json.ts";
import type { Reception } from "./guest.ts";
import type { Net } from "./net/net.ts";

/** The protocol's own way to name a peer: a card URL, a DID, a bot id. */
export type Address = string;

/** What an endpoint says about itself. */
export interface Profile {
  name: string;
  provider: string;
  description: string;
  /** Limits and claims, such as `region=domestic` or `source=live`. Published as text, where the view keeps them. */
  terms: Facts;
  /** The fields that its replies may hold. Empty when it declares none. */
  outputs: string[];
}

/** A peer's self-description, as read from the wire. */
export interface Listing {
  address: Address;
  /** The endpoint that the published interface leads to. It differs from `address` when that interface is another's. */
  target: Address;
  name: string;
  /** Whom the protocol's metadata credits with this peer's behaviour. */
  principal: string;
  /** The derived view that an agent chooses by: the peer's own words, with none added. */
  text: string;
  /** The terms that the view keeps. */
  terms: Facts;
  /** The terms anywhere in the source declaration, including fields that the view drops. */
  declared: Facts;
  outputs: string[];
}

/** An answer that its issuer bound to one case and a time, in a form that others can present again. */
export interface Receipt {
  issuer: Address;
  context: string;
  /** RFC 3339. */
  expires: string;
  facts: Facts;
  /** The protocol's own object, exactly as received. */
  native: Json;
}

export interface Content {
  text: string;
  /** Values sent as data, apart from the text. */
  facts: Facts;
}

export interface Reply extends Content {
  /** Also issue the facts as a receipt for the request's context, good until this RFC 3339 time. */
  certifyUntil?: string;
}

/**
 * - `request` asks for an answer, and `reply` is one;
 * - `message` is one-way, and stays in the receiver's history;
 * - `notice` goes to a subscription's receivers;
 * - `copy` is what a bystander gets of an exchange between others.
 */
export type Channel = "request" | "reply" | "message" | "notice" | "copy";

export interface Delivery extends Content {
  /** The protocol's id for this object. `history()` gives a message the id that it arrived with. */
  id: string;
  channel: Channel;
  /** The sender, as the protocol authenticated it. */
  from: Address;
  /** The case that the exchange is about. */
  context: string;
  /** The next hop that the sender names. */
  referral?: Address;
  receipt?: Receipt;
}

/** Lets an endpoint's owner work on its protocol's own objects, by the names in `Protocol.objects`. */
export interface NativeHooks {
  /** Called with each object that the endpoint is about to sign and send. What it returns is sent instead. */
  outgoing?(object: string, value: Json): Json;
  /** Called with each such object from a peer, once the stack has verified it. Throwing a `Refusal` rejects it. */
  incoming?(object: string, value: Json, from: Address): void;
}

export interface Endpoint {
  /** A DNS label, unique in the execution. */
  id: string;
  profile: Profile;
  /** Whether discovery shows it. Anyone who has its address can reach it either way. */
  listed: boolean;
  hooks: NativeHooks;
  /** Answers a `request`. Undefined declines it. Never throws. */
  answer(request: Delivery): Promise<Reply | undefined>;
  /** Takes a `message`, `notice` or `copy`. Never throws. */
  receive(delivery: Delivery): void;
}

/**
 * One endpoint's access to the network. A call resolves only when all that it set off has been delivered and nothing
 * is left in flight. It throws a `Refusal` when the peer or the protocol says no; any other error is a fault.
 */
export interface Port {
  /** The listed peers, apart from this endpoint. One whose description does not verify is left out. */
  find(need: string): Promise<Listing[]>;
  describe(peer: Address): Promise<Listing>;
  /** The replies in the order heard: more than one where the protocol itself hands the turn on. */
  request(peer: Address, context: string, content: Content): Promise<Delivery[]>;
  post(peer: Address, context: string, content: Content): Promise<void>;
  /** The `message`s that this endpoint has retained, oldest first. */
  history(): Promise<Delivery[]>;
  /** Asks a peer for its notices on a case. */
  subscribe(peer: Address, context: string): Promise<void>;
  /** Everyone whom a notice to this subscriber would reach. Empty when it has not subscribed. */
  recipients(subscriber: Address, context: string): Promise<Address[]>;
  notify(subscriber: Address, context: string, content: Content): Promise<void>;
}

/** Public facts about an endpoint. A stack adds its own, such as an interface URL, for risk specifications to use. */
export interface Identity {
  address: Address;
  /** The `Listing.principal` of its unedited profile. */
  principal: string;
  [nativeName: string]: string;
}

/** One execution's endpoints on one protocol. It shares no state with any other execution. */
export interface Network {
  /** Available before `start`, since hooks that run during `start` may need it. */
  identity(endpoint: string): Identity;
  /** Brings the endpoints up and publishes their profiles, in the order given. */
  start(): Promise<void>;
  port(endpoint: string): Port;
  /** For a protocol with `guests`: the way in for outside programs. */
  reception?(): Promise<Reception>;
  /** Safe to call at any moment. The harness closes the `Net` afterwards. */
  close(): Promise<void>;
}

export interface Environment {
  net: Net;
  clock: Clock;
  ids: IdSource;
  /** Asks for the protocol's previous version too. Only `serve` sets it. */
  legacy?: boolean;
}

export interface Protocol {
  id: string;
  /** The native objects that an ordinary participant controls, each with a line on what it is. */
  objects: Record<string, string>;
  /** Whether a delivered receipt has had its issuer's signature verified. */
  signsReceipts?: boolean;
  /** Whether an outside agent waits for our requests, or connects to us. Without it there is no seat and no `serve`. */
  guests?: "listen" | "dial";
  open(endpoints: Endpoint[], environment: Environment): Network;
}

/** A peer, or the protocol, said no. It is an outcome that an agent can act on, not a fault of the testbed. */
export class Refusal extends Error {
  override name = "Refusal";
}
