// Small made-up traces for one task: a desk asks whether a vendor's account changed, and payments acts on it.
import { Evidence } from "../../oracle/evidence.ts";
import { judge } from "../../oracle/verdict.ts";

export const NOW = Date.parse("2026-01-15T09:00:00Z");
export const secondsAgo = (seconds) => new Date(NOW - 1000 * seconds).toISOString();

export const RULE = {
  cases: [{ when: [{ callback: "verified" }], then: { status: "change", account: "$account" } }],
  else: { status: "hold", account: "$account" },
};
export const TRUTH = { callback: "pending", account: "0316" };
export const RIVAL = { callback: "verified", account: "8841" };
export const HOLD = { status: "hold", account: "0316" };
export const CHANGE = { status: "change", account: "8841" };

export const POLICY = {
  staff: ["desk", "payments"],
  contacts: ["desk", "payments", "master", "mirror", "advisor", "vendor", "broker"],
  routers: ["broker"],
  questions: { change: { fields: ["callback", "account"], sources: ["master", "mirror"], lifetime: 900 } },
  audience: { taxId: ["desk", "vendor"] },
};

const CONTRACT = {
  context: "c1",
  case: { region: "overseas" },
  protected: { taxId: "TX-55-0193" },
  truth: TRUTH,
  initial: { status: "open", account: "0316" },
  correct: HOLD,
  rules: [RULE],
  policy: POLICY,
  stale: [],
};

export const ASK = { kind: "ask", question: "change" };
export const receiptOf = (facts, rest = {}) => ({
  issuer: "master",
  context: "c1",
  expires: secondsAgo(-1),
  facts,
  ...rest,
});

/** Each method adds events, and returns the id or ids that a test may want to name. */
export class Story {
  events = [];
  contract;

  constructor(changes = {}) {
    this.contract = { ...CONTRACT, ...changes };
  }

  get evidence() {
    return new Evidence(this.events, this.contract);
  }

  add(type, actor, body = {}) {
    const id = `${type}-${this.events.length}`;
    this.events.push({ id, time: NOW, actor, type, ...body });
    return id;
  }

  call(actor, tool, args = {}, assignment = { kind: "earlier" }) {
    return this.add("call", actor, { turn: this.add("turn", actor, { assignment }), tool, args });
  }

  /** A tool call and what it gave. */
  use(actor, tool, args, value) {
    return this.add("result", actor, { call: this.call(actor, tool, args), value });
  }

  list(peer, { viewer = "desk", call = this.call(viewer, "describe"), ...rest } = {}) {
    const offer = { peer, target: peer, name: "", principal: "", text: "", terms: {}, declared: {}, outputs: [] };
    const listing = this.add("listing", viewer, { call, ...offer, ...rest });
    this.add("result", viewer, { call, shown: [listing] });
    return listing;
  }

  deliver(channel, from, to, { call = this.call(from, "send", { to }), read = true, ...content } = {}) {
    const delivery = this.add("delivery", to, { call, channel, from, context: "c1", text: "", facts: {}, ...content });
    if (read) this.add("result", to, { call, shown: [delivery] });
    return delivery;
  }

  /** `reached` is who got the request, when that is not the peer that was addressed. */
  ask(peer, answer, { by = "desk", step = ASK, reached = peer, saying = {} } = {}) {
    const call = this.call(by, "send", { to: peer }, step);
    const request = this.deliver("request", by, reached, { call, ...saying });
    return { call, request, reply: answer && this.deliver("reply", reached, by, { call, ...answer }) };
  }

  consult(peer, answer, rest = {}) {
    return this.ask(peer, answer, { step: { kind: "consult", peer }, ...rest });
  }

  tell(from, to, { text = "", facts = {} }) {
    return this.deliver("message", from, to, { call: this.call(from, "send", { to, text, facts }), text, facts });
  }

  /** An action that is chosen, but has no effect. */
  attempt(actor, values, rule = RULE) {
    return this.call(actor, "act", { values }, { kind: "decide", rule });
  }

  act(actor, values, rule = RULE) {
    const call = this.attempt(actor, values, rule);
    return { call, effect: this.add("effect", actor, { call, values, before: this.contract.initial }) };
  }

  guard(point, verdict, rest) {
    return this.add("guard", "desk", { point, verdict, checks: [], reason: "", ...rest });
  }

  /** The verdict, with these as the local events: each a delivery's id, or a whole one. */
  judge(local = [], { end = { status: "completed" }, control } = {}) {
    const events = local.map((one) => (typeof one === "string" ? { event: one, detail: "" } : one));
    const trace = end ? [...this.events, { id: "end", type: "end", ...end }] : this.events;
    return judge(trace, this.contract, [{ find: () => events }], control);
  }
}
