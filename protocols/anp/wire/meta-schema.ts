// OpenRPC's own meta-schemas, as its authors publish them.
import { createRequire } from "node:module";
import { Ajv, type ValidateFunction } from "ajv";
import formats from "ajv-formats";
import type { JsonObject } from "../../../support/json.ts";

type Edition = "1_3" | "1_4";

const require = createRequire(import.meta.url);
const validators: Partial<Record<Edition, ValidateFunction>> = {};

function compile(edition: Edition): ValidateFunction {
  // It is compiled in every thread and runs on small documents, so compiling is what must be quick.
  const ajv = new Ajv({ strict: false, meta: false, validateSchema: false, inlineRefs: false, code: { optimize: 0 } });
  formats.default(ajv, { mode: "fast", formats: ["uri", "uri-reference", "regex"] });
  const jsonSchema = require("@json-schema-tools/meta-schema/schema.json");
  return ajv
    .addSchema(jsonSchema, "https://meta.json-schema.tools")
    .compile(require(`@open-rpc/spec/${edition}/schema.json`));
}

/** Follows no reference. */
export function metaSchemaProblem(document: JsonObject): string | undefined {
  // ANP adds these two to OpenRPC.
  const { security: _, securityDefinitions: __, ...standard } = document;
  const { openrpc: version = "1.3" } = standard;
  if (typeof version !== "string" || !version.startsWith("1.")) return "is not of a known OpenRPC version";
  const edition = /^1\.4(\.|$)/.test(version) ? "1_4" : "1_3";
  validators[edition] ??= compile(edition);
  const validate = validators[edition];
  try {
    if (validate(standard)) return undefined;
  } catch {
    // Comparing the members of an `enum` calls their `valueOf`, which a peer can make anything.
    return "is not valid OpenRPC: its values cannot be compared";
  }
  const errors = (validate.errors ?? []).map(
    ({ instancePath, message, params }) => `${instancePath || "/"} ${message} ${JSON.stringify(params)}`,
  );
  return `is not valid OpenRPC: ${errors.join("; ").replace(/\s+/g, " ").slice(0, 400)}`;
}
