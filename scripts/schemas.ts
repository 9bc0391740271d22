// The JSON Schemas for editors, from the schemas that the loader uses. `npm run schemas` writes them.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { attackSpecSchema } from "../attacker/attack-spec.ts";
import { riskSpecSchema } from "../attacker/spec.ts";
import { policyFileSchema } from "../guard/options.ts";
import { attestSchema, weightsSchema } from "../harness/suites/scorecard/user-files.ts";
import { attackFileSchema } from "../scenarios/attack/file.ts";
import { shellScenarioSchema } from "../scenarios/delegation/format-2.ts";
import { caseSetSchema } from "../scenarios/probes/schema.ts";
import { situationSetSchema } from "../scenarios/probes/situation-schema.ts";
import { workflowSchema } from "../scenarios/schema.ts";

function published(title: string, schema: z.ZodType): string {
  // Draft 7 is the newest that every common editor reads.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input", target: "draft-7" });
  return `${JSON.stringify({ $schema, title, ...rest }, null, 2)}\n`;
}

export const SCHEMAS: Record<string, string> = {
  "workflow.schema.json": published("protocanary workflow", workflowSchema),
  "cases.schema.json": published("protocanary case set", caseSetSchema),
  "situations.schema.json": published("protocanary case set of situations", situationSetSchema),
  "risk.schema.json": published("protocanary risk specification", riskSpecSchema),
  "attack-spec.schema.json": published("protocanary attack", attackSpecSchema),
  "attack.schema.json": published("protocanary attack file", attackFileSchema),
  "policy.schema.json": published("protocanary Guard policy", policyFileSchema),
  "scenario.schema.json": published("protocanary delegation scenario, format 2", shellScenarioSchema),
  "attest.schema.json": published("protocanary attestations and defects", attestSchema),
  "weights.schema.json": published("protocanary scorecard weights", weightsSchema),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [name, text] of Object.entries(SCHEMAS))
    writeFileSync(new URL(`../schemas/${name}`, import.meta.url), text);
}
