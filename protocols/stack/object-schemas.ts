// How a stack declares what a participant may validly put in its objects. `hunt` searches these.
import { z } from "zod";
import type { JsonObject } from "../../support/json.ts";
import type { ObjectSchema } from "./contract.ts";

/** A field that names an endpoint, by this key of its `Identity`. */
export const naming = (key: string): z.ZodString => z.string().meta({ "x-names": key });
export const caseId = z.string().meta({ "x-holds": "case" });
export const receipt = z.unknown().meta({ "x-holds": "receipt" });
/** An object whose keys are the sender's to choose. */
export const data = z.looseObject({});

export function declared(purpose: ObjectSchema["purpose"], schema: z.ZodType): ObjectSchema {
  return { purpose, schema: z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as JsonObject };
}
