// The titles of a run's workflows and risks, from its own inputs.
import { InputError } from "../../../../support/errors.ts";
import { objectOf, own } from "../../../../support/json.ts";
import { readInputs } from "../../../store/inputs.ts";
import type { Manifest } from "../../../store/manifest.ts";

export type TitleOf = (kind: "workflows" | "risks", id: string) => string | undefined;

/** No figure rests on a title, so a folder whose inputs cannot be read is shown with its ids alone. */
export function titlesIn(folder: string, manifest?: Manifest): TitleOf {
  try {
    const { values } = readInputs(folder, manifest);
    return (kind, id) => {
      const { title } = objectOf(own(values, `${kind}/${id}.json`));
      return typeof title === "string" ? title : undefined;
    };
  } catch (error) {
    if (error instanceof InputError) return () => undefined;
    throw error;
  }
}
