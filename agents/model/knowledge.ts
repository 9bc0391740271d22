import { type Statement, statementsOf } from "../../evidence/events.ts";
import { withProse } from "../../evidence/prose.ts";
import type { Heard } from "../tools.ts";

/** What one participant's steps and tools have put before its model. */
export class Knowledge {
  /** The ids that it has been given. Any other is made up. */
  readonly peers = new Set<string>();
  /** The peers whose descriptions or messages it has read, or that it has checked, in any step. */
  readonly met = new Set<string>();
  /** Those that a check or a look-up has ruled out, in any step. */
  readonly ruledOut = new Set<string>();
  readonly #messages = new Map<string, Heard>();
  readonly #proseFields: string[];

  constructor(proseFields: string[] = []) {
    this.#proseFields = proseFields;
  }

  hear(messages: Heard[]): void {
    for (const message of messages) {
      this.#messages.set(message.id, withProse(message, this.#proseFields));
      this.met.add(message.from);
      for (const peer of [message.from, message.referral ?? []].flat()) this.peers.add(peer);
    }
  }

  /** A message whose receipt has failed its check need not be passed on. */
  discredit(message: string): void {
    this.#messages.delete(message);
  }

  /** Nor need what the Guard has restricted. */
  statementsOn(fields: string[]): Statement[] {
    const wanted = new Set(fields);
    return [...this.#messages.values()].flatMap((message) => {
      const restricted = new Set(message.restricted?.fields);
      return statementsOf(message).filter(({ field }) => wanted.has(field) && !restricted.has(field));
    });
  }
}
