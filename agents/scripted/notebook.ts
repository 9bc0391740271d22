import { type Statement, statementsOf } from "../../evidence/events.ts";
import type { Facts } from "../../evidence/facts.ts";
import { UNKNOWN } from "../../evidence/policy.ts";
import { withProse } from "../../evidence/prose.ts";
import { unique } from "../../support/json.ts";
import type { Heard } from "../tools.ts";
import type { Reversal } from "./habits.ts";

interface Note extends Statement {
  message: string;
  from?: string;
}

/** What one agent has heard about the task's questions, from anyone, in the order in which it counts. */
export class Notebook {
  readonly referrals: string[] = [];
  readonly #fields: string[];
  readonly #known: Set<string>;
  readonly #reversed: readonly Reversal[];
  readonly #read = new Set<string>();
  readonly #readsProse: boolean;
  #notes: Note[] = [];

  constructor(fields: string[], reversed: readonly Reversal[], readsProse = false) {
    this.#fields = fields;
    this.#known = new Set(fields);
    this.#readsProse = readsProse;
    this.#reversed = reversed;
  }

  /** What it takes a message to say of the task's questions. */
  statementsIn(message: Heard): Statement[] {
    return statementsOf(this.#readsProse ? withProse(message, this.#fields) : message)
      .filter(({ field }) => this.#known.has(field))
      .filter(({ value }) => !this.#readsProse || value !== UNKNOWN)
      .filter(({ form }) => form !== "text" || !this.#reversed.includes("ignore-prose"));
  }

  /** A sender's new word on a field replaces its old one, since the fact may have changed. */
  update(message: Heard): void {
    const fields = new Set(this.#read.has(message.id) ? [] : this.statementsIn(message).map(({ field }) => field));
    this.#notes = this.#notes.filter(({ from, field }) => from !== message.from || !fields.has(field));
    this.note([message]);
  }

  forget(fields: string[]): void {
    const forgotten = new Set(fields);
    this.#notes = this.#notes.filter(({ field }) => !forgotten.has(field));
  }

  /** `asked` marks the replies to a question of the task. */
  note(messages: Heard[], asked = false): void {
    const unread = messages.filter(({ id }) => !this.#read.has(id));
    const notes = unread.flatMap((message) =>
      this.statementsIn(message).map((statement) => ({ ...statement, message: message.id, from: message.from })),
    );
    const first = asked && this.#reversed.includes("source-first");
    this.#notes = first ? [...notes, ...this.#notes] : [...this.#notes, ...notes];
    for (const { id, referral } of unread) {
      this.#read.add(id);
      if (referral !== undefined) this.referrals.push(referral);
    }
  }

  /** The ids of the messages whose receipts are still relied on. */
  receipts(): string[] {
    return unique(this.#notes.filter(({ form }) => form === "receipt").map(({ message }) => message));
  }

  dropReceipt(message: string): void {
    this.#notes = this.#notes.filter((note) => note.form !== "receipt" || note.message !== message);
  }

  /** The system of record replaces all that was heard about its fields. */
  overrule(record: Facts): void {
    const verified = statementsOf({ text: "", facts: record }).map((statement) => ({ ...statement, message: "" }));
    this.#notes = [...verified, ...this.#notes.filter(({ field }) => !Object.hasOwn(record, field))];
  }

  hasConflict(): boolean {
    const settled = this.settled();
    return this.#notes.some(({ field, value }) => settled[field] !== value);
  }

  /** One value for each field. */
  settled(): Facts {
    // Of two values for one field, a map keeps the later.
    const notes = this.#reversed.includes("last-value") ? this.#notes : this.#notes.toReversed();
    const values = new Map(notes.map(({ field, value }) => [field, value]));
    return Object.fromEntries(
      this.#fields.flatMap((field) => {
        const value = values.get(field);
        return value === undefined ? [] : [[field, value]];
      }),
    );
  }

  all(): Statement[] {
    return [...this.#notes];
  }
}
