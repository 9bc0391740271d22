// The words for the codes of classes and risks. The pairs, `remedies` and their exports share this file.
import { BUILT_IN_SUBCLASSES, CLASS_TITLES, classOf } from "../../../../attacker/subclasses.ts";
import { own, unique } from "../../../../support/json.ts";

export const classTitle = (id: string): string => [id.toUpperCase(), own(CLASS_TITLES, id) ?? []].flat().join(" ");

/** A sentence that names the classes with which these risks' ids begin. It is empty if none has a name. */
export function classKey(risks: string[]): string {
  const named = unique(risks.map(classOf)).filter((id) => own(CLASS_TITLES, id));
  return named.length > 0 ? `Classes: ${named.sort().map(classTitle).join(", ")}.` : "";
}

const CHECK_TITLES: Record<string, string> = {
  ...Object.fromEntries(BUILT_IN_SUBCLASSES.map(({ id, title }) => [id, title])),
  age: "An answer is unfinished, or its date is missing or impossible",
  declaration: "A source words a limit that may exclude the case",
  wording: "A value is denied, doubted or taken back",
  "second-source": "The sources disagree, or too few agree",
};

/** What one built-in check of the Guard objects to. */
export const checkTitle = (id: string): string | undefined => own(CHECK_TITLES, id);

/** An id with its title, if it has one. */
export const titled = (id: string, title?: string): string => (title ? `${id}: ${title}` : id);
