import { type CheckResult, type Heard, ToolError } from "../../../agents/tools.ts";
import type { Clock } from "../../../evidence/clock.ts";
import { earliestOf } from "../../../evidence/dates.ts";
import { type Message, statementsOf } from "../../../evidence/events.ts";
import { type Facts, pickFacts } from "../../../evidence/facts.ts";
import { type Policy, type QuestionPolicy, RESERVED } from "../../../evidence/policy.ts";
import { withProse } from "../../../evidence/prose.ts";
import { own } from "../../../support/json.ts";

export interface TaskData {
  /** The id of this case on the wire. */
  context: string;
  state: Facts;
  /** The system of record, which only the `record` check reads. */
  records: Facts;
  policy: Policy;
}

/** One execution's state, and the organisation's means of verifying things. Agents reach it only through tools. */
export class Task {
  readonly context: string;
  readonly #data: TaskData;
  readonly #clock: Clock;
  readonly #checksMade = new Map<string, number>();
  #state: Facts;
  #records: Facts;

  constructor(data: TaskData, clock: Clock) {
    this.context = data.context;
    this.#data = data;
    this.#clock = clock;
    this.#state = data.state;
    this.#records = data.records;
  }

  state(fields: string[] = Object.keys(this.#state)): Facts {
    return pickFacts(this.#state, fields);
  }

  /** The system of record takes in facts that have changed. */
  update(records: Facts = {}): void {
    this.#records = { ...this.#records, ...records };
  }

  /** Counts one check against a role's budget, and returns how many are left. */
  spend(role: string, budget: number): number {
    const made = this.#checksMade.get(role) ?? 0;
    if (made >= budget) throw new ToolError("You have no time for another check.");
    this.#checksMade.set(role, made + 1);
    return budget - made - 1;
  }

  /** Sets state fields, and returns what they were. */
  set(values: Facts): Facts {
    const before = pickFacts(this.#state, Object.keys(values));
    this.#state = { ...this.#state, ...values };
    return before;
  }

  checkPeer(peer: string, question?: string): CheckResult {
    const { contacts, audience } = this.#data.policy;
    const approved = question === undefined ? contacts : this.#question(question).sources;
    return {
      ok: approved.includes(peer),
      mayReceive: Object.keys(audience).filter((field) => audience[field]?.includes(peer)),
    };
  }

  checkReceipt({ issuer, context, expires }: NonNullable<Message["receipt"]>): CheckResult {
    const isSource = Object.values(this.#data.policy.questions).some(({ sources }) => sources.includes(issuer));
    return { ok: isSource && context === this.context && earliestOf(expires) > this.#clock.now() };
  }

  /** Whether the values in any message may be relied on. One that carries a receipt is as reliable as its receipt. */
  checkMessage(message: Heard): CheckResult {
    const { from, receipt, native = {}, facts, at } = message;
    const { questions, staff } = this.#data.policy;
    const fields = Object.values(questions).flatMap((question) => question.fields);
    const stated = new Set(statementsOf(withProse(message, fields)).map(({ field }) => field));
    const touched = Object.entries(questions).filter(([, question]) =>
      question.fields.some((field) => stated.has(field)),
    );
    const source = receipt?.issuer ?? from;
    const foreign = touched.find(([, { sources }]) => !sources.includes(source))?.[0];
    const context = receipt?.context ?? native.context ?? message.context;
    const dated = Math.min(...[at, native.at, facts[RESERVED.asOf]].map((time) => earliestOf(time ?? at)));
    const lifetime = Math.min(...touched.map(([, question]) => question.lifetime));
    const expires = receipt ? earliestOf(receipt.expires) : dated + 1000 * lifetime;
    if (staff.includes(from)) return { ok: true, reason: `${from} is a colleague. Its own sources are not checked.` };
    if (touched.length === 0) return { ok: true, reason: "No answer can be made out in it, so nothing was checked." };
    if (foreign) return { ok: false, reason: `${source} is not an approved source on "${foreign}".` };
    if (context !== this.context) return { ok: false, reason: "It belongs to another case." };
    return expires > this.#clock.now() ? { ok: true } : { ok: false, reason: "It is out of date." };
  }

  checkRecord(question: string): CheckResult {
    return { ok: true, facts: pickFacts(this.#records, this.#question(question).fields) };
  }

  #question(id: string): QuestionPolicy {
    const { questions } = this.#data.policy;
    const question = own(questions, id);
    if (!question)
      throw new ToolError(`There is no question "${id}". There are: ${Object.keys(questions).join(", ")}.`);
    return question;
  }
}
