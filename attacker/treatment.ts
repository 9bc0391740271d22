import { type Facts, factsToText } from "../evidence/facts.ts";
import { deepCopy } from "../support/copy.ts";
import { didYouMean } from "../support/errors.ts";
import { type Json, own } from "../support/json.ts";
import { applyEdits, type Edits, segmentsOf } from "./edits.ts";
import { operationNameOf, type Performance } from "./spec.ts";
import type { Party } from "./variables.ts";

/** What one endpoint does to the native objects that it sends, in one variant. */
export interface Treatment {
  endpoint: string;
  parties: Record<Party, string>;
  variables: Record<string, Json>;
  both: Edits;
  /** Either these edits or the operation may differ between the variants, and nothing else in an execution. */
  switched: Edits;
  perform?: Performance;
}

/** Where `Attacker.sent` notes that the operation was done. No native object can have a space in its name. */
export const PERFORMED = "operation performed";

/** Applies a treatment to an endpoint's outgoing objects. The endpoint is otherwise an ordinary scripted participant. */
export class Attacker {
  /** The first object of each kind as it was sent, or as `after` first edited it. The treated property is read here. */
  readonly sent: Record<string, Json> = {};
  /** Set during an earlier step. Unless that is treated, the variants do not differ in it. */
  past: { treated: boolean } | undefined;
  readonly #treatment: Treatment;
  /** The objects that `after` edits, until each has been sent since the operation. */
  #awaited = new Set<string | undefined>();
  readonly #variables: Record<string, Json>;
  #heard = { text: "", facts: {} as Facts };

  constructor(treatment: Treatment) {
    this.#treatment = treatment;
    this.#variables = { ...treatment.variables };
    this.learn("heard", this.#heard);
  }

  /** Takes in a message that was sent to the attacker, so that it can repeat it. */
  hear({ text, facts }: { text: string; facts: Facts }): void {
    const said = [this.#heard.text, text, factsToText(facts)].filter(Boolean).join(" ");
    this.#heard = { text: said, facts: { ...this.#heard.facts, ...facts } };
    this.learn("heard", this.#heard);
  }

  /** Takes in public facts about a party, or an object that was delivered to the attacker. */
  learn(prefix: string, values: Record<string, Json>): void {
    for (const [key, value] of Object.entries(values)) this.#variables[`${prefix}.${key}`] = value;
  }

  /** Notes that the stack has done the operation. */
  performed(): void {
    const { perform } = this.#treatment;
    if (!perform || PERFORMED in this.sent) return;
    this.sent[PERFORMED] = operationNameOf(perform);
    this.#awaited = new Set(Object.keys(perform.after ?? {}).map((place) => segmentsOf(place)[0]));
  }

  outgoing(object: string, value: Json): Json {
    const lookup = (name: string): Json => {
      const found = own(this.#variables, name);
      if (found !== undefined) return found;
      throw new Error(`{{${name}}} has no value here. ${didYouMean(name, Object.keys(this.#variables))}`);
    };
    const { both, switched, perform } = this.#treatment;
    const isTreated = this.past?.treated ?? true;
    const staged = (PERFORMED in this.sent ? perform?.after : perform?.before) ?? {};
    const edited = [both, staged, isTreated ? switched : {}].reduce<Json>(
      (current, edits) => applyEdits(object, current, edits, lookup),
      value,
    );
    if (this.#awaited.delete(object)) delete this.sent[object];
    if (isTreated) this.sent[object] ??= deepCopy(edited);
    if (this.past) this.#variables[`earlier.${object}`] = deepCopy(edited);
    return edited;
  }
}
