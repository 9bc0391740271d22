import { covers, segmentsOf } from "../../../../attacker/edits.ts";
import { isOperationTreated, type RiskSpec, treatedEditsOf } from "../../../../attacker/spec.ts";
import { InputError } from "../../../../support/errors.ts";
import { type Difference, differences } from "../../../../support/json.ts";
import type { Script } from "../../../runtime/script.ts";

/** Where two variants differ outside the registered properties. `specs` are in the order of the scripts' treatments. */
function strayDifferences(found: Difference[], specs: RiskSpec[]): string[] {
  return found.flatMap(({ path }) => {
    const [section, index, part, key, ...inside] = path;
    const spec = section === "treatments" ? specs[Number(index)] : undefined;
    if (!spec) return path.join(".");
    const unregistered = (place: string[]): string[] =>
      spec.property.fields.some((field) => covers(field, place)) ? [] : [place.join("/")];
    if (part === "perform" && key === undefined && isOperationTreated(spec))
      return Object.keys(treatedEditsOf(spec)).map(segmentsOf).flatMap(unregistered);
    if (part !== "switched" || key === undefined) return path.join(".");
    const place = [...segmentsOf(key), ...inside];
    // An operation is a whole property, so no edit may differ beside it.
    return isOperationTreated(spec) ? place.join("/") : unregistered(place);
  });
}

/** Refuses a pair whose variants differ in anything but the registered property, or in nothing. */
export function checkOneProperty(benign: Script, malicious: Script, specs: RiskSpec[]): void {
  const ids = specs.map(({ id }) => id).join(" with ");
  const found = differences(benign, malicious);
  const stray = strayDifferences(found, specs);
  if (stray.length > 0) {
    const fields = specs.flatMap(({ property }) => property.fields).join(", ");
    const message = `${ids}: the variants also differ at ${stray.join(", ")}, outside the registered property (${fields}).`;
    throw new InputError([{ message, fix: 'Move that edit to "both", or register its field.' }]);
  }
  if (found.length === 0) {
    throw new InputError([
      { message: `${ids}: the two variants are the same.`, fix: 'Make "malicious" differ from "benign".' },
    ]);
  }
}
