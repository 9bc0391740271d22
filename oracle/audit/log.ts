// A view as an investigator reads it. Each record is read once, and no question takes a walk through all the others.

import { pairOf, type Statement, statementsOf } from "../../evidence/events.ts";
import { type QuestionPolicy, RESERVED } from "../../evidence/policy.ts";
import { withProse } from "../../evidence/prose.ts";
import { entryOf, groupsOf, jointKey } from "../../support/groups.ts";
import { takesShortcuts } from "../../support/shortcuts.ts";
import type { AuditView, LogRecord } from "./view.ts";

type Content = NonNullable<LogRecord["content"]>;
type Offer = NonNullable<AuditView["offers"]>[number];

const BOOKKEEPING: string[] = Object.values(RESERVED);

/** The views of one trace share their contents, and an audit reads nine of them. */
const readings = takesShortcuts() ? new WeakMap<Content, { fields?: string[]; stated: Statement[] }>() : undefined;

function statedIn(content: Content, fields: string[] | undefined): Statement[] {
  const known = readings?.get(content);
  if (known && known.fields === fields) return known.stated;
  const stated = statementsOf(withProse(content, fields ?? [])).filter(({ field }) => !BOOKKEEPING.includes(field));
  readings?.set(content, { fields, stated });
  return stated;
}

export class Log {
  readonly view: AuditView;
  readonly #stated = new Map<LogRecord, Statement[]>();
  readonly #questions = new Map<string, QuestionPolicy[]>();
  #firstHand: Map<LogRecord, Statement[]> | undefined;
  #replies: Map<string, LogRecord[]> | undefined;
  #offers: Map<string, Offer> | undefined;

  constructor(view: AuditView) {
    this.view = view;
    for (const question of Object.values(view.authorisations?.questions ?? {}))
      for (const field of question.fields) entryOf(this.#questions, field, () => []).push(question);
  }

  /** The policy's questions that have this field. */
  questionsWith(field: string): QuestionPolicy[] {
    return this.#questions.get(field) ?? [];
  }

  /** The values that a record states, those in prose or in nested data among them. */
  statedIn(record: LogRecord): Statement[] {
    const { content } = record;
    if (!content) return [];
    return entryOf(this.#stated, record, () => statedIn(content, this.view.fields));
  }

  /** The statements that a record's sender had not been told by anyone, and did not quote from a receipt. */
  firstHand(record: LogRecord): Statement[] {
    if (!this.#firstHand) {
      this.#firstHand = new Map();
      const heard = new Map<string, Set<string>>();
      for (const one of this.view.records) {
        const [stated, known] = [this.statedIn(one), heard.get(one.from)];
        const own = stated.filter((statement) => statement.form !== "receipt" && !known?.has(pairOf(statement)));
        this.#firstHand.set(one, own);
        for (const statement of stated) entryOf(heard, one.to, () => new Set()).add(pairOf(statement));
      }
    }
    return this.#firstHand.get(record) ?? [];
  }

  /** A peer's replies. One that only repeats an earlier one to the same reader adds nothing, and is left out. */
  repliesFrom(peer: string): LogRecord[] {
    if (!this.#replies) {
      const distinct = new Map<string, LogRecord>();
      for (const record of this.view.records.filter(({ channel }) => channel === "reply")) {
        const { from, to, read, content } = record;
        entryOf(distinct, JSON.stringify([from, to, read, content && this.statedIn(record)]), () => record);
      }
      this.#replies = groupsOf(distinct.values(), ({ from }) => from);
    }
    return this.#replies.get(peer) ?? [];
  }

  /** The last self-description of a peer that the viewer saw. */
  offerOf(peer: string, viewer: string): Offer | undefined {
    this.#offers ??= new Map(this.view.offers?.map((offer) => [jointKey(offer.peer, offer.viewer), offer]));
    return this.#offers.get(jointKey(peer, viewer));
  }
}
