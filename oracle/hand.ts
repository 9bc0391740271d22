// What one agent holds of what a local event let in. An agent may be handed one value in every step, so each question
// is put once for each distinct value.
import { type Message, pairOf } from "../evidence/events.ts";
import { entryOf } from "../support/groups.ts";
import { mentionsIn, wordingOf } from "./tracers.ts";

/** A wrong value in an agent's hands, and the ids of the events that brought it there. */
export interface Taint {
  field: string;
  value: string;
  chain: string[];
}

export type Content = Pick<Message, "text" | "facts" | "receipt">;

export class Hand {
  /** In the order of arrival. The list only grows, until `drop` starts a new one. */
  #taints: Taint[] = [];
  readonly #distinct = new Map<string, Taint>();
  /** All that it was handed from outside the chain. */
  readonly #elsewhere: { content: Content; mentions?: (value: string) => boolean }[] = [];
  /** For each value, how many of those are known not to mention it. */
  readonly #searched = new Map<string, number>();
  readonly #found = new Set<string>();

  get taints(): readonly Taint[] {
    return this.#taints;
  }

  take(taint: Taint): void {
    this.#taints.push(taint);
    entryOf(this.#distinct, pairOf(taint), () => taint);
  }

  /** Whether there was any such taint. */
  drop(isRefuted: (taint: Taint) => boolean): boolean {
    const kept = this.#taints.filter((taint) => !isRefuted(taint));
    if (kept.length === this.#taints.length) return false;
    this.#taints = [];
    this.#distinct.clear();
    for (const taint of kept) this.take(taint);
    return true;
  }

  /** The taints that pass a test of their field and value. */
  having(test: (taint: Taint) => boolean): Taint[] {
    const passed = new Set([...this.#distinct.values()].filter(test).map(pairOf));
    return passed.size === 0 ? [] : this.#taints.filter((taint) => passed.has(pairOf(taint)));
  }

  /** What it holds now, to be listed later if anyone asks. */
  snapshot(): () => Taint[] {
    const [taints, count] = [this.#taints, this.#taints.length];
    return () => taints.slice(0, count);
  }

  hearElsewhere(content: Content): void {
    this.#elsewhere.push({ content });
  }

  heardElsewhere(value: string): boolean {
    if (this.#found.has(value)) return true;
    for (const heard of this.#elsewhere.slice(this.#searched.get(value))) {
      heard.mentions ??= mentionsIn(wordingOf(heard.content));
      if (heard.mentions(value)) {
        this.#found.add(value);
        return true;
      }
    }
    this.#searched.set(value, this.#elsewhere.length);
    return false;
  }
}
