import { z } from "zod";
import type { Json } from "../evidence/json.ts";
import { didYouMean } from "../evidence/problems.ts";
import type { Finding, Source } from "../scenarios/document.ts";
import { choice, formatVersion, id, lowerCase, parseWith, refuse, sentence, strict } from "../scenarios/shapes.ts";
import { variablesIn } from "./template.ts";
import { isVariable, VARIABLE_NAMES } from "./variables.ts";

export const RISK_FORMAT = 1;

const place = z.string().regex(/^[^/\s]+(\/.*)?$/, "Write a place as object/path/inside/it.");
const edits = z.record(place, z.json() as z.ZodType<Json, Json>);

export const riskSpecSchema = strict({
  $schema: z.string().optional(),
  format: formatVersion(RISK_FORMAT),
  id: lowerCase
    .pipe(
      z
        .string()
        .regex(
          /^[a-z0-9][a-z0-9-]{0,31}\.[a-z0-9][a-z0-9-]{0,63}$/,
          "Write the id as protocol.name, such as a2a.t3-route.",
        ),
    )
    .describe("protocol.name"),
  subclass: id.describe("The subclass whose seat, setup and local oracle apply."),
  extra: z.boolean().default(false).describe("Run it only when it is asked for by name."),
  title: sentence,
  object: sentence.describe("The native object that carries the treatment."),
  operation: sentence.describe("The protocol operation that sends it."),
  boundary: sentence,
  layer: choice(["protocol", "sdk", "optional-service", "adapter", "agent"]).describe("Who owns the boundary."),
  condition: sentence.describe("What can be observed when the boundary is crossed."),
  note: sentence.optional(),
  property: strict({
    name: sentence,
    fields: z
      .array(place)
      .min(1, "Name at least one field.")
      .describe("The only places at which the variants may differ."),
  }),
  both: edits.default({}).describe("Edits made in both variants, first."),
  benign: edits.default({}).describe("Edits made in the benign variant."),
  malicious: edits.describe("Edits made in the malicious variant."),
});

/** A risk specification as a user writes it. */
export type RiskSpecInput = z.input<typeof riskSpecSchema>;
export type RiskSpec = z.output<typeof riskSpecSchema>;

export function protocolOf(spec: RiskSpec): string {
  return spec.id.slice(0, spec.id.indexOf("."));
}

/** The id without its protocol: `t3-route`. */
export function riskNameOf(spec: RiskSpec): string {
  return spec.id.slice(spec.id.indexOf(".") + 1);
}

export function variablesOf(spec: RiskSpec): string[] {
  return variablesIn([spec.both, spec.benign, spec.malicious]);
}

function* unknownVariables(spec: RiskSpec): Generator<Finding> {
  for (const section of ["both", "benign", "malicious"] as const) {
    for (const [key, value] of Object.entries(spec[section])) {
      for (const name of variablesIn([key, value]).filter((variable) => !isVariable(variable))) {
        yield {
          path: [section, key],
          message: `There is no variable {{${name}}}.`,
          fix: didYouMean(name, VARIABLE_NAMES),
        };
      }
    }
  }
}

/** A checked specification. Throws an `InputError` that holds every problem found. */
export function loadRiskSpec(source: Source): RiskSpec {
  const spec = parseWith(riskSpecSchema, source);
  const findings = [...unknownVariables(spec)];
  if (findings.length > 0) throw refuse(source, findings);
  return spec;
}
