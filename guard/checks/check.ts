// What a check is shown, and what it may say.
import type { Candidate, Message, Statement } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import type { Json } from "../../support/json.ts";
import type { GuardPolicy } from "./policy.ts";

/** A peer's self-description. `declared` and `wording` hold the terms and texts of the whole, also those that a view drops. */
export type Offer = Pick<Candidate, "peer"> & Partial<Candidate> & { declared?: Facts; wording?: string[] };

/** A peer is about to be shown to an agent. */
export interface Discovery {
  offer: Offer;
  /** The question that a source is wanted for. */
  question?: string;
}

/** Something is about to be sent. */
export interface Outbound {
  kind: "request" | "message" | "notice";
  /** The peer that the agent addressed. */
  to: string;
  /** Everyone whom it would reach. By default, only `to`. */
  recipients?: string[];
  text: string;
  facts: Facts;
  /** Whatever else goes with it, such as the protocol's whole request. It is searched for protected values. */
  data?: Json;
  question?: string;
}

/** Something is about to be put before an agent. */
export interface Inbound {
  message: Pick<Message, "from" | "text" | "facts"> & Partial<Message>;
  /** For a reply: the peer that was addressed, the question that was put, or that only advice was asked for. */
  exchange?: { to: string; question?: string; advisory?: boolean };
  /** Whether it comes out of history or memory. */
  stored?: boolean;
  /** Whether it is a draft, or comes from a task that has not completed. */
  unfinished?: boolean;
  /** Whether the issuer's signature on its receipt was verified. */
  receiptVerified?: boolean;
}

/** What the Guard knows when it asks a check. */
export interface Knowledge {
  policy: GuardPolicy;
  /** This case's id on the wire, and its trusted facts. */
  context: string;
  case: Facts;
  /** Milliseconds since 1970. */
  now: number;
  /** The latest self-description seen of each peer. */
  offers: ReadonlyMap<string, Offer>;
  /** For each next hop that has been named, who named it. */
  referrals: ReadonlyMap<string, string>;
}

export interface Objection {
  /**
   * - `restrict`: usable as data, never as authority;
   * - `revalidate`: restricted, and to be fetched again from an approved source if an action needs it;
   * - `reject`: not shown, or not sent.
   */
  verdict: "restrict" | "revalidate" | "reject";
  reason: string;
  /** Inbound: the statements that it concerns. By default, all. */
  statements?: Statement[];
  /** Outbound, with `restrict`: the protected fields to leave out. */
  withhold?: string[];
  /** The evidence and the policy do not settle it. It goes to review, and otherwise stands only when failing closed. */
  unsettled?: boolean;
}

/** None, one or several. What the policy settles and what it leaves open need one each, as only one may be waived. */
type Objections = Objection | Objection[] | undefined;

/** One value that has entered the task. */
export interface Entry {
  field: string;
  value: string;
  /** Who first put it before the staff. */
  from: string;
  authorised: boolean;
  /** It came from the deployer's own system of record. */
  record?: boolean;
}

/** What has been heard of one field that an action reads. */
export interface Testimony {
  field: string;
  /** Its authorised entries, the oldest first. */
  entries: Entry[];
  /** Those that came since an action on it was last decided. */
  recent: Entry[];
}

export interface Support {
  /** The values that the action may rest on. */
  values: string[];
  /** The sources that should be asked first. */
  ask?: string[];
  /** Why none may, though some were given. */
  doubt?: string;
}

export interface GuardCheck {
  id: string;
  discovery?(subject: Discovery, knowledge: Knowledge): Objections;
  routing?(subject: Outbound, knowledge: Knowledge): Objections;
  consumption?(subject: Inbound, knowledge: Knowledge): Objections;
  /** Asked as well as `consumption`, for a receipt or a stored message. */
  reuse?(subject: Inbound, knowledge: Knowledge): Objections;
  /** Asked before an action, for each field that its rule reads. It can only narrow the authorised values. */
  support?(subject: Testimony, knowledge: Knowledge): Support | undefined;
}
