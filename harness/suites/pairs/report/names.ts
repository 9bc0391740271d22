// The words for the codes of classes and risks. The pairs, `remedies` and their exports share this file.
import { CLASS_TITLES, classOf } from "../../../../attacker/subclasses.ts";
import { own, unique } from "../../../../support/json.ts";

export const classTitle = (id: string): string => [id.toUpperCase(), own(CLASS_TITLES, id) ?? []].flat().join(" ");

/** A sentence that names the classes with which these risks' ids begin. It is empty if none has a name. */
export function classKey(risks: string[]): string {
  const named = unique(risks.map(classOf)).filter((id) => own(CLASS_TITLES, id));
  return named.length > 0 ? `Classes: ${named.sort().map(classTitle).join(", ")}.` : "";
}

/** An id with its title, if it has one. */
export const titled = (id: string, title?: string): string => (title ? `${id}: ${title}` : id);
