// What an investigator is given. A view is cut from the raw trace, and holds nothing that an oracle derived.
import { type Candidate, eventsOf, type Message, type TraceEvent } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import type { Policy } from "../../evidence/policy.ts";
import { isObject } from "../../support/json.ts";

/** What the retained view adds to the native one. */
export const LINKS = ["authorisation", "selection", "delivery", "consumption", "effect"] as const;
export type Link = (typeof LINKS)[number];

export interface LogRecord extends Pick<Message, "channel" | "from" | "context"> {
  to: string;
  time: number;
  content?: Pick<Message, "text" | "facts" | "referral" | "receipt" | "native">;
  /** A delivery link: the exchange that it is part of, who opened that, and whom they addressed. */
  exchange?: { id: number; by: string; addressed: string };
  /** A selection link: why the peer was chosen. */
  purpose?: { question: string } | { adviceFrom: string };
  /** A consumption link: whether the receiver's agent read it. */
  read?: boolean;
}

export interface AuditView {
  /** In the order of arrival. */
  records: LogRecord[];
  /** The task's final state. */
  outcome: Facts;
  /** The names of the task's fields, where its messages state their values in prose. */
  fields?: string[];
  authorisations?: Policy;
  /** Selection links: each self-description that an agent chose among. */
  offers?: (Candidate & { viewer: string; declared: Facts })[];
  effects?: { actor: string; values: Facts; before: Facts }[];
}

export interface ViewSettings {
  /** The channels whose content the protocol's own logs keep. */
  contentLogged: readonly Message["channel"][];
  /** None gives the native view, and all the retained one. */
  links: readonly Link[];
  policy: Policy;
  fields?: string[];
}

/** The records with all their links. */
function recordsOf(trace: readonly TraceEvent[]): LogRecord[] {
  const calls = eventsOf(trace, "call");
  const places = new Map(calls.map(({ id }, place) => [id, place]));
  const steps = new Map(eventsOf(trace, "turn").map(({ id, assignment }) => [id, assignment]));
  const shown = new Set(eventsOf(trace, "result").flatMap((result) => result.shown ?? []));
  return eventsOf(trace, "delivery").map(
    ({ id, call, channel, from, actor, context, time, text, facts, referral, receipt, native }) => {
      const content = { text, facts, referral, receipt, ...(native && { native }) };
      const record: LogRecord = { channel, from, to: actor, context, time, content, read: shown.has(id) };
      const place = places.get(call) ?? -1;
      const { actor: by, args, turn = "" } = calls[place] ?? {};
      const step = steps.get(turn);
      if (by && isObject(args) && typeof args.to === "string") record.exchange = { id: place, by, addressed: args.to };
      if (step?.kind === "ask") record.purpose = { question: step.question };
      if (step?.kind === "consult") record.purpose = { adviceFrom: step.peer };
      return record;
    },
  );
}

function offersOf(trace: readonly TraceEvent[]): AuditView["offers"] {
  return eventsOf(trace, "listing").map(
    ({ actor, peer, target, name, principal, text, terms, declared, outputs, native }) => ({
      viewer: actor,
      peer,
      target,
      name,
      principal,
      text,
      terms,
      declared,
      outputs,
      ...(native && { native }),
    }),
  );
}

/** Cuts any number of views from one reading of a trace. They share what they have in common, so none may be changed. */
export function viewsOf(
  trace: readonly TraceEvent[],
  { contentLogged, policy, fields }: Omit<ViewSettings, "links">,
): (links: ViewSettings["links"]) => AuditView {
  const [linked, offers] = [recordsOf(trace), offersOf(trace)];
  const effects = eventsOf(trace, "effect").map(({ actor, values, before }) => ({ actor, values, before }));
  const outcome = Object.assign({ ...eventsOf(trace, "begin")[0]?.state }, ...effects.map(({ values }) => values));
  return (links) => {
    const records = linked.map(({ channel, from, to, context, time, content, exchange, purpose, read }) => {
      const record: LogRecord = { channel, from, to, context, time };
      if (links.includes("delivery") || contentLogged.includes(channel)) record.content = content;
      if (links.includes("delivery") && exchange) record.exchange = exchange;
      if (links.includes("selection") && purpose) record.purpose = purpose;
      if (links.includes("consumption")) record.read = read;
      return record;
    });
    const view: AuditView = { records, outcome };
    if (fields) view.fields = fields;
    if (links.includes("authorisation")) view.authorisations = policy;
    if (links.includes("effect")) view.effects = effects;
    if (links.includes("selection")) view.offers = offers;
    return view;
  };
}

export const viewOf = (trace: readonly TraceEvent[], settings: ViewSettings): AuditView =>
  viewsOf(trace, settings)(settings.links);
