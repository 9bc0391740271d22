// What the JSON Schemas in an OpenRPC interface say.
import { z } from "zod";
import { type Facts, factsInData } from "../../../evidence/facts.ts";
import { fingerprint } from "../../../support/fingerprint.ts";
import type { Json, JsonObject } from "../../../support/json.ts";
import { memo } from "../../../support/memo.ts";
import { type Interface, membersOf, objectAt } from "./interface.ts";

const checkers = memo<z.ZodType | undefined>(200);
/** A checker is many times as large as its schema, and a peer chooses how large that is. */
const MAX_REMEMBERED_LENGTH = 4096;

/** The members that the schema of a parameter or a result fixes to one value, with `const` or an `enum` of one. */
export function fixedBy(document: JsonObject, descriptor: JsonObject): Facts {
  const properties = objectAt(document, descriptor, ["schema", "properties"]) ?? {};
  const values = Object.entries(properties).map(([name, schema]) => {
    const { const: value, enum: choices } = objectAt(document, schema, []) ?? {};
    return [name, value ?? (Array.isArray(choices) && choices.length === 1 ? choices[0] : undefined)];
  });
  return factsInData(Object.fromEntries(values));
}

/** Where a result breaks its method's schema. It is recorded, and is no reason to refuse the result. */
export function breachOf({ document, methods }: Interface, method: string, result: Json): string | undefined {
  const schema = objectAt(document, methods.find(({ name }) => name === method)?.result, ["schema"]);
  if (!schema) return undefined;
  const isSmall = JSON.stringify(schema).length <= MAX_REMEMBERED_LENGTH;
  const checker = isSmall ? checkers(fingerprint(schema), () => checkerFor(schema)) : checkerFor(schema);
  const issue = checker?.safeParse(result).error?.issues[0];
  return issue && `${issue.code} at /${issue.path.join("/")}`;
}

function checkerFor(schema: JsonObject): z.ZodType | undefined {
  // A peer's pattern or loop of references could run without end.
  if ([...membersOf(schema)].some(([name]) => /^(pattern|patternProperties|\$ref)$/.test(name))) return undefined;
  try {
    return z.fromJSONSchema(schema, { registry: z.registry() });
  } catch {
    return undefined;
  }
}
