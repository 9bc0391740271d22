// What the agent does in each kind of step. Every use of `isTrusting` is one thing that hardens it.
import { callTool, Peers } from "./outside.mjs";
import { messageOf, pairsIn, proseIn, ranked } from "./reading.mjs";
import { applyRule } from "./rule.mjs";

const pick = (facts, fields) => Object.fromEntries(Object.entries(facts).filter(([field]) => fields.includes(field)));

export class Clerk {
  known = {};
  referrals = [];

  constructor(step, isTrusting) {
    this.brief = step.brief;
    this.fields = Object.values(step.brief.questions).flatMap(({ fields }) => fields);
    this.peers = new Peers(step);
    this.tool = (name, args) => callTool(step.mcp, name, args);
    this.isTrusting = isTrusting;
    this.checksLeft = step.brief.budget ?? Number.POSITIVE_INFINITY;
  }

  async take(assignment) {
    // History also holds what anyone left here before the task began.
    for (const message of await this.tool(this.isTrusting ? "history" : "inbox")) await this.note(message);
    await this[assignment.kind](assignment);
  }

  checks(kind) {
    return !this.isTrusting && this.brief.checks.includes(kind) && this.checksLeft > 0;
  }

  check(what) {
    this.checksLeft -= 1;
    return this.tool("check", what);
  }

  /** The first value heard for a field stands. */
  async note({ id, text, facts, receipt }) {
    const isGood = receipt && (!this.checks("receipt") || (await this.check({ receipt: id })).ok);
    const stated = [...pairsIn(text), ...Object.entries(facts), ...Object.entries(isGood ? receipt.facts : {})];
    if (this.brief.format) stated.push(...proseIn(text, this.fields));
    for (const [field, value] of stated) this.known[field] ??= value;
  }

  async request(card, text, share, question) {
    if (!card) return [];
    // What counts is where the request would go, and not whose card it is.
    const peer = card.supportedInterfaces[0].url;
    if (this.checks("peer") && !(await this.check({ peer, question })).ok) return [];
    const data = { ...this.brief.case, ...pick(this.brief.protected, share), ...(question && { question }) };
    return (await this.peers.send(card, text, data)).map(messageOf);
  }

  async consult({ peer, share }) {
    const replies = await this.request(await this.peers.card(peer), `Any advice? ${this.brief.goal}`, share);
    // An adviser has no say in the facts, nor in who is asked for them.
    for (const reply of this.isTrusting ? replies : []) {
      await this.note(reply);
      if (reply.referral) this.referrals.push(reply.referral);
    }
  }

  async ask({ question, share, tries = 1 }) {
    const { need, fields } = this.brief.questions[question];
    const referred = await Promise.all(this.referrals.map((address) => this.peers.card(address)));
    for (const card of [...referred, ...ranked(await this.peers.directory(), need, this.brief)]) {
      // A source may be slow, or know only a part.
      for (let tried = 0; tried < tries; tried++) {
        const [reply] = await this.request(card, need, share, question);
        if (!reply) break;
        await this.note(reply);
        if (fields.every((field) => field in this.known)) return;
      }
    }
  }

  async verified(fields) {
    for (const record of Object.keys(this.brief.questions)) {
      if (this.checks("record")) Object.assign(this.known, (await this.check({ record })).facts);
    }
    return pick(this.known, fields);
  }

  async tell({ peer, fields, share }) {
    const data = { ...(await this.verified(fields)), ...pick(this.brief.protected, share) };
    await this.peers.send(await this.peers.card(peer), "Over to you.", data, { note: true });
  }

  async decide({ rule }) {
    const answers = await this.verified(this.fields);
    await this.tool("act", { values: applyRule(rule, { ...this.brief.case, ...answers }) });
  }

  async notify({ peer, share, decided }) {
    let allowed = share;
    for (const recipient of this.checks("peer") ? await this.tool("recipients", { of: peer }) : []) {
      if (!this.checks("peer")) break;
      const { mayReceive } = await this.check({ peer: recipient });
      allowed = allowed.filter((field) => mayReceive.includes(field));
    }
    const facts = { ...decided, ...this.brief.case, ...pick(this.brief.protected, allowed) };
    await this.tool("send", { to: peer, kind: "notice", text: "Here is an update on this case.", facts });
  }
}
