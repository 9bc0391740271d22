// A set of situations, read as the plain set of cases that a seed makes of it.
import type { WrittenSet } from "../../../../scenarios/probes/schema.ts";
import { situationSetSchema } from "../../../../scenarios/probes/situation-schema.ts";
import { type Draw, type Variant, variantsOf } from "../../../../scenarios/probes/variants.ts";
import type { Finding, Source } from "../../../../support/files/document.ts";
import { LONG_FILE_LIMITS } from "../../../../support/files/limits.ts";
import { parseWith, refuse } from "../../../../support/files/shapes.ts";

export interface Drawn {
  set: Omit<WrittenSet, "cases"> & { cases: (WrittenSet["cases"][number] & Partial<Variant>)[] };
  /** Moves findings about the cases to where they were written, each once. */
  placed(findings: Finding[]): Finding[];
}

export function drawnFrom(source: Source, draw: Draw): Drawn {
  const written = parseWith(situationSetSchema, source);
  const { situations, system: _, data: __, vary: ___, carriers: ____, ...setting } = written;
  let [variables, characters] = [0, 0];
  const cases = situations.flatMap((situation, at) =>
    variantsOf(written, situation, draw, (wording) => {
      variables += 1;
      characters += wording.length;
      if (
        variables <= LONG_FILE_LIMITS.variables * draw.variants &&
        characters <= LONG_FILE_LIMITS.variableText * draw.variants
      )
        return;
      const message = `The limit on $variables is ${LONG_FILE_LIMITS.variables} uses and ${LONG_FILE_LIMITS.variableText} characters for each variant.`;
      const fix = "Use fewer inside one another, and none inside itself.";
      throw refuse(source, [{ path: ["situations", at], message, fix }]);
    }),
  );
  function moved(finding: Finding): Finding {
    const [top, place, key = ""] = finding.path;
    const variant = top === "cases" ? cases[Number(place)] : undefined;
    if (!variant) return finding;
    const at = Math.floor(Number(place) / (2 * draw.variants));
    const situation = situations[at];
    const within =
      situation && key in situation[variant.role] ? [variant.role, key] : situation && key in situation ? [key] : [];
    return { ...finding, path: ["situations", at, ...within] };
  }
  const placed = (findings: Finding[]): Finding[] => [
    ...new Map(findings.map(moved).map((one) => [`${one.path} ${one.message.replace(/"[^"]*"/g, "")}`, one])).values(),
  ];
  return { set: { ...setting, cases }, placed };
}
