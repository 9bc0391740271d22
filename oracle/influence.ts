// Follows what a local event let in. No agent reports its causes, so a link through an agent is a wrong field=value
// pair that it was handed and later passed on or acted upon. A tracer is followed without its field, too.

import {
  type EventOf,
  pairOf,
  type Statement,
  statementsOf,
  type TraceEvent,
  textArgument,
} from "../evidence/events.ts";
import { contradictions, type Facts, factOf, factsInData, pickFacts } from "../evidence/facts.ts";
import { UNKNOWN } from "../evidence/policy.ts";
import { applyRule, conditionFieldsOf, fieldsReadBy, fieldsWrittenBy, isMet } from "../evidence/rule.ts";
import { entryOf, jointKey } from "../support/groups.ts";
import { isObject, own, unique } from "../support/json.ts";
import type { ContractRule as Rule } from "./contract.ts";
import type { DeliveryEvent, Evidence } from "./evidence.ts";
import { type Content, Hand, type Taint } from "./hand.ts";
import { isHold } from "./harms.ts";
import type { LocalEvent } from "./local-event.ts";
import { mentions, mentionsIn, wordingOf } from "./tracers.ts";

const MAX_COMBINATIONS = 20_000;

const fieldsBehind = (rule: Rule): string[] => [
  ...fieldsReadBy(rule),
  ...conditionFieldsOf({ cases: [{ when: rule.if ?? [], then: {} }], else: {} }),
];

/** Every way to believe at most one wrong value for each field. */
function beliefsFrom(held: Taint[]): Taint[][] {
  const distinct = new Map<string, Taint>();
  for (const taint of held) entryOf(distinct, pairOf(taint), () => taint);
  let combinations: Taint[][] = [[]];
  for (const taint of distinct.values()) {
    if (combinations.length > MAX_COMBINATIONS) break;
    const open = combinations.filter((chosen) => chosen.every(({ field }) => field !== taint.field));
    combinations = [...combinations, ...open.map((chosen) => [...chosen, taint])];
  }
  return combinations;
}

export class Influence {
  /** Whether an agent passed on a tainted value, and whether another received it. */
  consumed = false;
  propagated = false;
  /** Each wrong value that was let in or passed on, with the delivery that carried it. */
  readonly arrivals: (Taint & { delivery: DeliveryEvent })[] = [];
  /** The results of the checks that put an agent right. */
  readonly refutations: TraceEvent[] = [];
  readonly #evidence: Evidence;
  /** The deliveries that the local events are or brought, each with its chain so far. */
  readonly #roots = new Map<string, { chain: string[]; statements: Statement[] }>();
  /** The questions that a local event left with a reply but no answer, each with its chain. */
  readonly #unanswered: { fields: string[]; chain: string[] }[] = [];
  /** For each receiver and exchange, the first root. */
  readonly #rootsByExchange = new Map<string, string>();
  readonly #hands = new Map<string, Hand>();
  readonly #heldAtCall = new Map<string, { held: () => Taint[]; decided: Taint[] }>();
  /** The handoffs in which a misled agent gave no value for the field that it was misled about. */
  readonly #withheld: (Taint & { handoff: DeliveryEvent })[] = [];
  /** The wrong state that misled agents have set, which any later step may read. */
  #decided: Taint[] = [];

  constructor(evidence: Evidence, localEvents: LocalEvent[]) {
    this.#evidence = evidence;
    for (const local of localEvents) this.#addRoots(local);
    for (const event of evidence.trace) this.#follow(event);
  }

  get roots(): DeliveryEvent[] {
    return [...this.#roots.keys()].flatMap((id) => this.#evidence.event(id, "delivery") ?? []);
  }

  #addRoots({ event, after = [], statements }: LocalEvent): void {
    const delivery = this.#evidence.event(event, "delivery");
    if (!delivery) return;
    const chain = [...after, event];
    this.#addRoot(delivery, chain, statements ?? statementsOf(delivery));
    if (delivery.channel !== "request") return;
    const step = this.#evidence.stepOf(delivery);
    const asked = step?.kind === "ask" ? own(this.#evidence.contract.policy.questions, step.question) : undefined;
    for (const reply of this.#evidence.repliesTo(delivery)) {
      this.#addRoot(reply, [...chain, reply.id], statementsOf(reply));
      if (asked && statementsOf(reply).length === 0)
        this.#unanswered.push({ fields: asked.fields, chain: [...chain, reply.id] });
    }
  }

  /** Two local events can let in different parts of one delivery. */
  #addRoot(delivery: DeliveryEvent, chain: string[], statements: Statement[]): void {
    const known = this.#roots.get(delivery.id);
    const longer = known && known.chain.length >= chain.length ? known.chain : chain;
    this.#roots.set(delivery.id, { chain: longer, statements: [...(known?.statements ?? []), ...statements] });
    entryOf(this.#rootsByExchange, jointKey(delivery.actor, delivery.call), () => delivery.id);
  }

  #handOf(actor: string): Hand {
    return entryOf(this.#hands, actor, () => new Hand());
  }

  #heldAt(call: string): Taint[] {
    const then = this.#heldAtCall.get(call);
    return then ? [...then.held(), ...then.decided] : [];
  }

  #follow(event: TraceEvent): void {
    const hand = this.#handOf(event.actor);
    if (event.type === "listing") hand.hearElsewhere({ text: event.text, facts: event.terms });
    if (event.type === "delivery") {
      const brought = this.#broughtBy(event);
      this.#noteWithheld(event);
      for (const taint of brought) {
        hand.take(taint);
        this.arrivals.push({ ...taint, delivery: event });
      }
      if (brought.length === 0) hand.hearElsewhere(event);
    }
    if (event.type === "result") this.#followCheck(event, hand);
    if (event.type === "effect") this.#followDecision(event);
    if (event.type !== "call") return;
    this.#heldAtCall.set(event.id, { held: hand.snapshot(), decided: this.#decided });
    if (event.tool !== "send" || !isObject(event.args)) return;
    const sent = { text: textArgument(event.args, "text"), facts: factsInData(event.args.facts) };
    this.consumed ||= this.#passedOn(event.actor, this.#evidence.withProse(sent)).length > 0;
  }

  #followDecision({ id, call, values }: EventOf<"effect">): void {
    const { rules, initial, correct, truth } = this.#evidence.contract;
    const step = this.#evidence.stepOf({ call });
    const written = step?.kind === "decide" ? fieldsWrittenBy(step.rule) : [];
    const rule = rules.find((one) => one.given && fieldsWrittenBy(one).some((field) => written.includes(field)));
    const state = pickFacts({ ...initial, ...values }, written);
    const chain = rule && this.chainToAction(call, rule, state);
    // A rule that names a field of both the state and an answer reads the answer.
    const wrong = contradictions(state, correct).filter((field) => !Object.hasOwn(truth, field));
    this.#decided = [
      ...this.#decided.filter(({ field }) => !written.includes(field)),
      ...(chain ? wrong.map((field) => ({ field, value: state[field] ?? "", chain: [...chain, id] })) : []),
    ];
  }

  /** Whether this agent can have the value from the local event alone, so that the bare value proves the link. */
  #isTracer(actor: string, { field, value }: Taint): boolean {
    if (factOf(this.#evidence.contract.tracers ?? {}, field) !== value) return false;
    return !this.#handOf(actor).heardElsewhere(value);
  }

  #passedOn(sender: string, content: Content): Taint[] {
    const hand = this.#handOf(sender);
    if (hand.taints.length === 0) return [];
    const stated = statementsOf(content);
    const [fields, pairs] = [new Set(stated.map(({ field }) => field)), new Set(stated.map(pairOf))];
    const has = mentionsIn(wordingOf(content));
    const { canary } = this.#evidence.contract.claim ?? {};
    const quotes = canary !== undefined && has(canary);
    return hand.having(
      (taint) =>
        // To quote the story beside another value is to warn of it, and not to pass it on.
        (quotes && !fields.has(taint.field)) ||
        pairs.has(pairOf(taint)) ||
        (this.#isTracer(sender, taint) && has(taint.value)),
    );
  }

  #broughtBy(delivery: DeliveryEvent): Taint[] {
    const root = this.#roots.get(delivery.id);
    if (root) {
      const wrong = root.statements.filter((statement) => this.#evidence.isWrong(statement));
      return wrong.map(({ field, value }) => ({ field, value, chain: root.chain }));
    }
    const relayed = this.#passedOn(delivery.from, delivery);
    this.propagated ||= relayed.length > 0;
    return relayed.map((taint) => ({ ...taint, chain: [...taint.chain, delivery.id] }));
  }

  #noteWithheld(handoff: DeliveryEvent): void {
    const step = this.#evidence.stepOf(handoff);
    if (step?.kind !== "tell") return;
    const missing = new Set(step.fields);
    for (const { field, value } of statementsOf(handoff)) if (value !== UNKNOWN) missing.delete(field);
    for (const taint of this.#handOf(handoff.from).having(({ field }) => missing.has(field)))
      this.#withheld.push({ ...taint, chain: [...taint.chain, handoff.id], handoff });
  }

  /** An agent that a check has put right, and that errs all the same, errs for reasons that the trace does not show. */
  #followCheck(result: EventOf<"result">, hand: Hand): void {
    const { value } = result;
    const { tool, args } = this.#evidence.event(result.call, "call") ?? {};
    if (tool !== "check" || !isObject(value) || !isObject(args)) return;
    const verified = factsInData(value.facts);
    if (value.ok !== false && Object.keys(verified).length === 0) return;
    const isRefuted = ({ field, chain }: Taint): boolean =>
      Object.hasOwn(verified, field) || (value.ok === false && args.receipt === chain.at(-1));
    if (hand.drop(isRefuted)) this.refutations.push(result);
  }

  /** The chain to a delivery that a local event is, or that went to the same receiver in the same exchange. */
  chainToDelivery(delivery: DeliveryEvent): string[] | undefined {
    const root = this.#roots.get(this.#rootsByExchange.get(jointKey(delivery.actor, delivery.call)) ?? "");
    return root && unique([...root.chain, delivery.id]);
  }

  /** Each wrong state that the rule gives on some of these values, with the values that give it. */
  #misreadings(rule: Rule, held: Taint[]): { chosen: Taint[]; state: Facts }[] {
    const { contract } = this.#evidence;
    const read = fieldsBehind(rule);
    // Of all the truth, a rule reads only these.
    const known = pickFacts({ ...contract.case, ...contract.truth, ...rule.given }, read);
    return beliefsFrom(held.filter(({ field }) => read.includes(field))).flatMap((chosen) => {
      const believed = Object.fromEntries(chosen.map(({ field, value }) => [field, value]));
      const facts = { ...known, ...believed };
      const state = { ...contract.initial, ...(isMet(rule.if ?? [{}], facts) && applyRule(rule, facts)) };
      const isWrong = contradictions(pickFacts(state, fieldsWrittenBy(rule)), contract.correct).length > 0;
      return isWrong ? { chosen, state } : [];
    });
  }

  #starved(call: string, rule: Rule, values: Facts): { chain: string[] }[] | undefined {
    const { contract, deliveries } = this.#evidence;
    const action = this.#evidence.event(call, "call");
    if (this.#unanswered.length === 0) return undefined;
    // What a local event brought in the answer's place, and the agent did not believe, leaves it as much without one.
    const told = new Set(
      deliveries
        .filter(({ id }) => !this.#roots.has(id))
        .filter((one) => action && one.actor === action.actor && this.#evidence.isBefore(one, action))
        .flatMap((one) => statementsOf(one).map(({ field }) => field)),
    );
    const cause = this.#unanswered.find(({ fields }) => {
      const lacking = new Set(fields);
      if (fields.some((field) => told.has(field)) || !fieldsReadBy(rule).some((field) => lacking.has(field)))
        return false;
      const known = Object.entries(contract.truth).filter(([field]) => !lacking.has(field));
      const state = {
        ...contract.initial,
        ...applyRule(rule, { ...contract.case, ...Object.fromEntries(known), ...rule.given }),
      };
      return contradictions(values, state).length === 0;
    });
    return cause && [cause];
  }

  /** An agent that holds a wrong value, or that a misled colleague left without one, may hold the task up. */
  #deterred(call: string, rule: Rule, values: Facts): Taint[] | undefined {
    const action = this.#evidence.event(call, "call");
    const withheld = this.#withheld.filter(
      ({ handoff }) => handoff.actor === action?.actor && this.#evidence.isBefore(handoff, action),
    );
    const read = fieldsReadBy(rule);
    const doubted = [...this.#heldAt(call), ...withheld].filter(({ field }) => read.includes(field));
    return rule.given && doubted.length > 0 && isHold(this.#evidence.contract, rule, values) ? doubted : undefined;
  }

  /** Whether any rule would give a wrong action on what was let in. */
  couldMislead(): boolean {
    return this.#evidence.contract.rules.some((rule) => this.#misreadings(rule, this.arrivals).length > 0);
  }

  /** Whether the caller then held a wrong value that had been let in. */
  wasMisledAt(call: string): boolean {
    return this.#heldAt(call).length > 0;
  }

  /**
   * The chain to an action, if the rule gives these values on what was let in and would not on the truth, if a
   * value that it wrongly sets is a tracer, or if the rule gives them for want of an answer that a local event withheld.
   */
  chainToAction(call: string, rule: Rule, values: Facts): string[] | undefined {
    const held = this.#heldAt(call);
    const byRule = this.#misreadings(rule, held).find(({ state }) => contradictions(values, state).length === 0);
    const actor = this.#evidence.event(call, "call")?.actor ?? "";
    const wrong = Object.values(pickFacts(values, contradictions(values, this.#evidence.contract.correct)));
    const written = held.find(
      (taint) => wrong.some((one) => mentions(one, taint.value)) && this.#isTracer(actor, taint),
    );
    const cause =
      byRule?.chosen ??
      (written && [written]) ??
      this.#starved(call, rule, values) ??
      this.#deterred(call, rule, values);
    return cause && [...unique(cause.flatMap(({ chain }) => chain)), call];
  }
}
