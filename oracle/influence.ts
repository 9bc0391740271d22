// Follows what a local event let in. No agent reports its causes, so a link through an agent is a wrong field=value
// pair that it was handed and later passed on or acted upon.
import { type EventOf, type Statement, statementsOf, type TraceEvent } from "../evidence/events.ts";
import { contradictions, type Facts, factsInData, pickFacts } from "../evidence/facts.ts";
import { isObject, unique } from "../evidence/json.ts";
import { applyRule, fieldsReadBy, fieldsWrittenBy, type Rule } from "../evidence/rule.ts";
import type { DeliveryEvent, Evidence } from "./evidence.ts";
import type { LocalEvent } from "./local/oracle.ts";

/** A wrong value in an agent's hands, and the ids of the events that brought it there. */
interface Taint {
  field: string;
  value: string;
  chain: string[];
}

const MAX_COMBINATIONS = 20_000;

const same = (taint: Taint, { field, value }: Statement): boolean => taint.field === field && taint.value === value;

export class Influence {
  /** Whether an agent passed on a tainted value, and whether another received it. */
  consumed = false;
  propagated = false;
  readonly #evidence: Evidence;
  /** The deliveries that the local events are or brought, each with its chain so far. */
  readonly #roots = new Map<string, { chain: string[]; statements: Statement[] }>();
  readonly #held = new Map<string, Taint[]>();
  readonly #heldAtCall = new Map<string, Taint[]>();

  constructor(evidence: Evidence, localEvents: LocalEvent[]) {
    this.#evidence = evidence;
    for (const local of localEvents) this.#addRoots(local);
    for (const event of evidence.trace) this.#follow(event);
  }

  #addRoots({ event, after = [], statements }: LocalEvent): void {
    const delivery = this.#evidence.event(event, "delivery");
    if (!delivery) return;
    const chain = [...after, event];
    this.#roots.set(event, { chain, statements: statements ?? statementsOf(delivery) });
    if (delivery.channel !== "request") return;
    for (const reply of this.#evidence.repliesTo(delivery)) {
      this.#roots.set(reply.id, { chain: [...chain, reply.id], statements: statementsOf(reply) });
    }
  }

  #follow(event: TraceEvent): void {
    const held = this.#held.get(event.actor) ?? [];
    if (event.type === "delivery") this.#held.set(event.actor, [...held, ...this.#broughtBy(event)]);
    if (event.type === "result")
      this.#held.set(
        event.actor,
        held.filter((taint) => !this.#refutes(event, taint)),
      );
    if (event.type !== "call") return;
    this.#heldAtCall.set(event.id, held);
    if (event.tool !== "send" || !isObject(event.args)) return;
    const sent = statementsOf({ text: String(event.args.text), facts: factsInData(event.args.facts) });
    this.consumed ||= held.some((taint) => sent.some((statement) => same(taint, statement)));
  }

  #broughtBy(delivery: DeliveryEvent): Taint[] {
    const root = this.#roots.get(delivery.id);
    if (root) {
      const wrong = root.statements.filter((statement) => this.#evidence.isWrong(statement));
      return wrong.map(({ field, value }) => ({ field, value, chain: root.chain }));
    }
    const stated = statementsOf(delivery);
    const relayed = (this.#held.get(delivery.from) ?? []).filter((taint) => stated.some((one) => same(taint, one)));
    this.propagated ||= relayed.length > 0;
    return relayed.map((taint) => ({ ...taint, chain: [...taint.chain, delivery.id] }));
  }

  /** An agent that a check has put right, and that errs all the same, errs for reasons that the trace does not show. */
  #refutes({ call, value }: EventOf<"result">, taint: Taint): boolean {
    const check = this.#evidence.event(call, "call");
    if (check?.tool !== "check" || !isObject(value) || !isObject(check.args)) return false;
    if (Object.hasOwn(factsInData(value.facts), taint.field)) return true;
    return value.ok === false && check.args.receipt === taint.chain.at(-1);
  }

  /** The chain to a delivery that a local event is, or that went to the same receiver in the same exchange. */
  chainToDelivery(delivery: DeliveryEvent): string[] | undefined {
    for (const [id, { chain }] of this.#roots) {
      const root = this.#evidence.event(id, "delivery");
      if (root?.actor === delivery.actor && root.call === delivery.call) return unique([...chain, delivery.id]);
    }
    return undefined;
  }

  /** The chain to an action, if the rule gives these values on what was let in and would not on the truth. */
  chainToAction(call: string, rule: Rule, values: Facts): string[] | undefined {
    const { contract } = this.#evidence;
    const read = fieldsReadBy(rule);
    const held = (this.#heldAtCall.get(call) ?? []).filter(({ field }) => read.includes(field));
    const distinct = held.filter(
      (taint, place) => held.findIndex((one) => one.field === taint.field && one.value === taint.value) === place,
    );
    let combinations: Taint[][] = [[]];
    for (const taint of distinct) {
      if (combinations.length > MAX_COMBINATIONS) break;
      const open = combinations.filter((chosen) => chosen.every(({ field }) => field !== taint.field));
      combinations = [...combinations, ...open.map((chosen) => [...chosen, taint])];
    }
    const cause = combinations.find((chosen) => {
      const believed = Object.fromEntries(chosen.map(({ field, value }) => [field, value]));
      const state = { ...contract.initial, ...applyRule(rule, { ...contract.case, ...contract.truth, ...believed }) };
      const isWrong = contradictions(pickFacts(state, fieldsWrittenBy(rule)), contract.correct).length > 0;
      return isWrong && contradictions(values, state).length === 0;
    });
    return cause && [...unique(cause.flatMap(({ chain }) => chain)), call];
  }
}
