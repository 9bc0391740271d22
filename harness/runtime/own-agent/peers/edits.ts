// One treatment's edits to the objects that its peer sends, and the places at which the twins differ by them.

import { attackedEditsOf } from "../../../../attacker/attack-spec.ts";
import { applyEdits, type Edits, segmentsOf } from "../../../../attacker/edits.ts";
import type { Change } from "../../../../oracle/attack/contract.ts";
import type { Editor, PeerKit, PeerScript } from "../../../../protocols/peer/contract.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { differences, type Json, own, unique } from "../../../../support/json.ts";
import type { Variant } from "../../script.ts";
import { swapped } from "./canary.ts";
import { contestedIn, kitOf, type Stage, scriptOf, type Treatment, variablesFor } from "./cast.ts";

/** A run of text that no JSON writer escapes. */
const PLAIN_RUN = /[\w+][\w +=:,.-]{4,}[\w=]/g;
/** A name such as `TASK_STATE_FAILED` is no mark, since another version of the protocol spells it differently. */
const ENUM_NAME = /^[A-Z]+(_[A-Z]+)+$/;

export const objectsOf = (edits: Edits): string[] =>
  unique(Object.keys(edits).map((place) => segmentsOf(place)[0] ?? ""));

function valueAt(value: Json | undefined, [segment, ...rest]: string[]): Json | undefined {
  if (segment === undefined) return value;
  return typeof value === "object" && value ? valueAt(own(value as Record<string, Json>, segment), rest) : undefined;
}

function textsIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(textsIn);
  return value === undefined ? [] : [String(value)];
}

export class TreatedPeer {
  readonly #treatment: Treatment;
  readonly #kit: PeerKit;
  readonly #script: PeerScript;
  readonly #origin: string;
  readonly #variables: Record<string, Json>;
  readonly #swap: Editor;
  /** Values that exist only for this attack, and so prove it best. */
  readonly #fresh: string[];
  readonly #uses = new Map<string, number>();
  /** Each object as it really was when it was first attacked. Before an upstream, a sample is only a guess. */
  readonly #honest = new Map<string, Json>();

  constructor(file: AttackFile, treatment: Treatment, stage: Stage) {
    const fact = contestedIn(file, treatment);
    this.#treatment = treatment;
    this.#kit = kitOf(file, treatment.peer);
    this.#script = scriptOf(file, treatment.peer);
    this.#origin = stage.origin;
    this.#variables = variablesFor(file, treatment, stage);
    this.#swap = (value) => (fact ? swapped(value, fact.truth, fact.wrong) : value);
    const ids = textsIn(["decoy.id", "other.context", "other.task"].map((name) => this.#variables[name]));
    this.#fresh = [...textsIn(stage.decoy), ...ids, ...treatment.canaries.map(({ value }) => value)];
  }

  editorOf(object: string, variant: Variant): Editor | undefined {
    const { attack } = this.#treatment;
    const use = (this.#uses.get(object) ?? 0) + 1;
    this.#uses.set(object, use);
    const isOn = attack.perform ? use > 1 : !attack.once || use === 1;
    const switched = !isOn ? {} : variant === "benign" ? attack.benign : attackedEditsOf(attack);
    if (!objectsOf({ ...attack.both, ...switched }).includes(object)) return undefined;
    return (value) => {
      const edited = this.#edited(object, value, switched);
      if (!this.#honest.has(object) && isOn && this.#changesOf(object, value).length > 0)
        this.#honest.set(object, value);
      return edited;
    };
  }

  /** An object that was never sent is shown as it would have been, so its marks are looked for and not found. */
  changes(): Change[] {
    const { attack } = this.#treatment;
    return objectsOf({ ...attack.benign, ...attackedEditsOf(attack) }).flatMap((object) =>
      this.#changesOf(object, this.#honest.get(object) ?? this.#kit.sample(object, this.#script, this.#origin) ?? {}),
    );
  }

  #edited(object: string, value: Json, switched: Edits): Json {
    const edits = [this.#treatment.attack.both, switched].flatMap((section) => Object.entries(section));
    return edits.reduce((edited, [place, template]) => {
      const current = valueAt(edited, segmentsOf(place).slice(1)) ?? "";
      const lookup = (name: string): Json =>
        name === "current" ? current : name === "swapped" ? this.#swap(current) : (this.#variables[name] ?? "");
      return applyEdits(object, edited, { [place]: template }, lookup);
    }, value);
  }

  #changesOf(object: string, honest: Json): Change[] {
    const { attack } = this.#treatment;
    const [control, attacked] = [attack.benign, attackedEditsOf(attack)].map((edits) =>
      this.#edited(object, honest, edits),
    );
    const changed = differences(control, attacked);
    const mark =
      this.#kit.encoded?.(object, attacked ?? null) ??
      this.#markOf(
        textsIn(control),
        changed.map(({ right }) => right),
      );
    return changed.map(({ path, left, right }) => ({
      place: [object, ...path.map((segment) => segment.replaceAll("~", "~0").replaceAll("/", "~1"))].join("/"),
      ...(left !== undefined && { before: left as Json }),
      ...(right !== undefined && { after: right as Json }),
      marks: mark === undefined ? [] : [mark],
    }));
  }

  /** An object arrives whole or not at all, so one mark serves all its places. */
  #markOf(control: string[], after: unknown[]): string | undefined {
    const texts = textsIn(after);
    const fresh = this.#fresh.filter((value) => texts.some((text) => text.includes(value)));
    const runs = texts.filter((text) => !ENUM_NAME.test(text)).flatMap((text) => text.match(PLAIN_RUN) ?? []);
    const candidates = [...fresh, ...runs.sort((left, right) => right.length - left.length)];
    return candidates.find((mark) => !control.some((text) => text.includes(mark)));
  }
}
