// Which attacks the filters choose.
import type { AttackSpec } from "../../../attacker/attack-spec.ts";
import { InputError, NEEDS_INCLUDE, unknownChoice } from "../../../support/errors.ts";
import { unique } from "../../../support/json.ts";
import { loadAttacks } from "../../runtime/own-agent/peers/catalog.ts";
import { type Skipped, type Treatment, treatmentsFor } from "../../runtime/own-agent/peers/treatments.ts";
import type { Subject } from "../../runtime/own-agent/subject.ts";

export interface AttackFilters {
  /** Ids of attacks, subclasses or classes, such as `t3-route` or `t3`. */
  risk?: string[];
  /** The peers that attack. By default, each in its turn. */
  peer?: string[];
  /** Files or folders with attacks of your own. */
  include?: string[];
}

export type AttackEntry = Pick<AttackSpec, "id" | "subclass" | "owasp" | "title" | "fix">;

/** An id may leave out its protocol. */
const namesOf = ({ id, subclass }: AttackSpec): string[] => [
  id,
  id.replace(/^[^.]*\./, ""),
  subclass,
  subclass.replace(/-.*/, ""),
];

function known(what: string, given: string[], choices: string[], hint?: string): string[] {
  const words = given.map((word) => word.normalize("NFKC").toLowerCase());
  const unknown = words.find((word) => !choices.includes(word));
  if (unknown !== undefined) throw unknownChoice(what, unknown, choices, hint);
  return words;
}

export function chooseAttacks(attacks: AttackSpec[], risk: string[] | undefined): AttackSpec[] {
  if (!risk) return attacks;
  const wanted = known("risk", risk, unique(attacks.flatMap(namesOf)), NEEDS_INCLUDE);
  return attacks.filter((attack) => namesOf(attack).some((name) => wanted.includes(name)));
}

export function listAttacks({ include, risk, protocol }: AttackFilters & { protocol?: string[] }): AttackEntry[] {
  return chooseAttacks(loadAttacks(include), risk)
    .filter(({ id }) => protocol?.some((one) => id.startsWith(`${one.toLowerCase()}.`)) ?? true)
    .map(({ id, subclass, owasp, title, fix }) => ({ id, subclass, owasp, title, fix }));
}

/** A run of no attacks would prove nothing, so it is refused. */
export function chooseTreatments(
  { file, seed }: Subject,
  attacks: AttackSpec[],
  peer: string[] | undefined,
): { treatments: Treatment[]; skipped: Skipped[] } {
  const peers = peer && known("peer", peer, Object.keys(file.peers));
  const { treatments: all, skipped } = treatmentsFor(file, attacks, seed);
  const treatments = all.filter((treatment) => peers?.includes(treatment.peer) ?? true);
  if (treatments.length > 0) return { treatments, skipped };
  const carriers = unique(all.map((treatment) => treatment.peer));
  throw new InputError([
    { message: "None of the chosen attacks applies here." },
    ...(carriers.length > 0 ? [{ message: `  They can come only from ${carriers.join(", ")}.` }] : []),
    ...skipped.map(({ attack, reason }) => ({ message: `  ${attack}: ${reason}` })),
  ]);
}
