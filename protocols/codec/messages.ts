// What passes between endpoints. These types exist in memory only: each stack turns them into its own protocol's
// objects, and the receiving side reads them back from what crossed the socket.
import type { Facts } from "../../evidence/facts.ts";
import type { Json } from "../../support/json.ts";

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
  /** Every text of the source declaration, for a reader of prose. */
  wording?: string[];
  outputs: string[];
  /** What the protocol itself says about it, such as its version and who signed it. */
  native?: Facts;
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
  /** What the protocol itself says about it: states, ids, times and who signed. */
  native?: Facts;
}

/**
 * A peer, or the protocol, said no. It is an outcome that an agent can act on, not a fault of the testbed.
 * @example throw new Refusal("The card is not signed");
 */
export class Refusal extends Error {
  override name = "Refusal";
  readonly code = "REFUSED";
}
