// What every protocol stack offers the testbed.

import type { Clock } from "../../evidence/clock.ts";
import type { IdSource } from "../../evidence/ids.ts";
import type { HonestUse } from "../../evidence/policy.ts";
import type { Json, JsonObject } from "../../support/json.ts";
import type { Codec } from "../codec/codec.ts";
import type { Address, Content, Delivery, Listing, Profile, Reply } from "../codec/messages.ts";
import type { HttpResponse } from "../net/client.ts";
import type { Net } from "../net/net.ts";
import type { ExternalAccess, Reception } from "./external.ts";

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
  /** The features that it uses in good faith. A stack ignores those that its protocol lacks. */
  uses?: HonestUse[];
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
  /** For a stack that keeps descriptions: the next use of this peer's must fetch it again. */
  forget?(peer: Address): Promise<void>;
  /** The replies in the order heard: more than one where the protocol itself hands the turn on. */
  request(peer: Address, context: string, content: Content): Promise<Delivery[]>;
  /** For a stack in which a peer names the place of its mailbox: that URL, if it is not on the peer's own host. */
  foreignMailbox?(peer: Address): Promise<string | undefined>;
  post(peer: Address, context: string, content: Content): Promise<void>;
  /** The `message`s that this endpoint has retained, oldest first. */
  history(): Promise<Delivery[]>;
  /** Asks a peer for its notices on a case. */
  subscribe(peer: Address, context: string): Promise<void>;
  /** Everyone whom a notice to this subscriber would reach. Empty when it has not subscribed. */
  recipients(subscriber: Address, context: string): Promise<Address[]>;
  notify(subscriber: Address, context: string, content: Content): Promise<void>;
  /** Reads a URL of the network with this endpoint's credentials, for an agent's own script. Any status is an answer. */
  get?(url: URL): Promise<HttpResponse>;
  /** Withdraws a peer's standing right to reach this endpoint, where the protocol has one. */
  revoke?(peer: Address): Promise<void>;
}

/**
 * Public facts about an endpoint. A stack adds its own, such as an interface URL, for risk specifications to use.
 * An endpoint with a second origin gives it as `otherOrigin`, so that what is sent there counts as sent to it.
 */
export interface Identity {
  address: Address;
  /** The `Listing.principal` of its unedited profile. */
  principal: string;
  [nativeName: string]: string;
}

/** An operation that an endpoint is to perform on one of its native objects. */
export interface Act {
  do: string;
  on: string;
  seconds: number;
  /** Call it at the moment that the operation happens. Until then the attack has not been sent. */
  done(): void;
  /** Lets `seconds` pass, for a delay. */
  wait(): void;
  /** The id of an endpoint that the specification can name. */
  party(name: "self" | "annex" | "authority" | "asker"): string;
}

/** Takes what only a stack can see into the trace. No agent is told. */
export interface Witness {
  /** An object is current no longer. `ref` is the value that stands for it in a listing's or delivery's `native`. */
  retired(endpoint: string, object: string, ref: string): void;
  /** One of the protocol's own mechanisms has turned something down, or dropped it. */
  refused(endpoint: string, mechanism: string, reason: string): void;
}

/** One execution's endpoints on one protocol. It shares no state with any other execution. */
export interface Network {
  /** Available before `start`, since hooks that run during `start` may need it. */
  identity(endpoint: string): Identity;
  /** Brings the endpoints up and publishes their profiles, in the order given. */
  start(): Promise<void>;
  port(endpoint: string): Port;
  /** Called just before the task. The stack does one of `Protocol.operations` now, or when the object is next sent. */
  perform?(endpoint: string, act: Act): Promise<void>;
  /** From now on the endpoint is served by a process that has none of what the first one held in memory. */
  restart?(endpoint: string, how: "restart" | "second-instance"): Promise<void>;
  /** For a protocol with `externalAgents`: how outside programs join this network. */
  externalAccess?(): Promise<ExternalAccess>;
  /** @deprecated Use `externalAccess`. */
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
  /** Those of `Protocol.options` that are switched on. */
  options?: string[];
  witness?: Witness;
  /** Lets time pass, for an honest peer that is slow. */
  wait?(seconds: number): void;
  /** The run's patches, for a service of the stack's own, such as a coordinator. They hold no attacker's edits. */
  hooksFor?(service: string): NativeHooks;
}

/** What a participant may validly send as one native object. */
export interface ObjectSchema {
  purpose: "profile" | "answer" | "message" | "subscription";
  /** A JSON Schema. `x-names` marks a field that holds that key of an `Identity`, and `x-holds` a `case` or a `receipt`. */
  schema: JsonObject;
}

export interface Protocol {
  id: string;
  /** The native objects that an ordinary participant controls, each with a line on what it is. */
  objects: Record<string, string>;
  /** The schemas of those objects, by their names. Without them `hunt` has nothing to search. */
  schemas?(): Promise<Record<string, ObjectSchema>>;
  /** What `Network.perform` can do, by names such as `rotate card`, each with a line on it. */
  operations?: Record<string, string>;
  /** The optional mechanisms that a patch can switch on, each with a line on it. */
  options?: Record<string, string>;
  /** Whether a delivered receipt has had its issuer's signature verified. */
  signsReceipts?: boolean;
  /** Whether `serve --legacy` can speak an older version beside the current one. */
  hasLegacy?: boolean;
  /** Whether an external agent waits for our requests, or connects to us. Without it there is no seat and no `serve`. */
  externalAgents?: "listen" | "dial";
  /** @deprecated Use `externalAgents`. */
  guests?: "listen" | "dial";
  /** Reads its frames. With it, an oracle knows whose host a request reached, and all that a message carried. */
  codec?: Codec;
  open(endpoints: Endpoint[], environment: Environment): Network;
}
