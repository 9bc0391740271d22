import type { Facts } from "../evidence/facts.ts";
import { applyRule, fieldsReadBy, type Rule } from "../evidence/rule.ts";
import { entryOf } from "../support/groups.ts";
import { differences, unique } from "../support/json.ts";
import type { Entry } from "./checks/check.ts";

const MAX_COMBINATIONS = 4096;

/**
 * Every value that has entered the task, and whether it may stand behind an action. Only a value's entry can authorise
 * it, so copying, rewording or summarising a restricted one gains nothing.
 */
export class Ledger {
  readonly #entries: Entry[] = [];
  readonly #authorised = new Map<string, Entry[]>();
  readonly #restricted = new Set<string>();
  /** For each field, how many authorised entries there were when an action on it was last decided. */
  readonly #weighed = new Map<string, number>();

  constructor(entries: Entry[] = []) {
    this.add(entries);
  }

  get entries(): Entry[] {
    return [...this.#entries];
  }

  add(entries: Entry[]): void {
    for (const entry of entries) {
      this.#entries.push(entry);
      if (entry.authorised) entryOf(this.#authorised, entry.field, () => []).push(entry);
      else this.#restricted.add(entry.field);
    }
  }

  /** The latest first. */
  authorised(field: string): string[] {
    return unique(
      this.testimony(field)
        .entries.map(({ value }) => value)
        .reverse(),
    );
  }

  /** A field's authorised entries, and those of them that no action has been decided on. */
  testimony(field: string): { entries: Entry[]; recent: Entry[] } {
    const entries = this.#authorised.get(field) ?? [];
    return { entries: [...entries], recent: entries.slice(this.#weighed.get(field)) };
  }

  markWeighed(fields: string[]): void {
    for (const field of fields) this.#weighed.set(field, this.#authorised.get(field)?.length ?? 0);
  }

  isRestricted(field: string): boolean {
    return this.#restricted.has(field);
  }
}

/** Whether the rule gives exactly these values on the trusted facts and some choice among the usable ones. */
export function supports(rule: Rule, values: Facts, trusted: Facts, usable: ReadonlyMap<string, string[]>): boolean {
  let choices: Facts[] = [trusted];
  for (const field of fieldsReadBy(rule)) {
    const options = usable.get(field) ?? [];
    if (options.length > 0)
      choices = options
        .flatMap((value) => choices.map((facts) => ({ ...facts, [field]: value })))
        .slice(0, MAX_COMBINATIONS);
  }
  return choices.some((facts) => differences(values, applyRule(rule, facts)).length === 0);
}
