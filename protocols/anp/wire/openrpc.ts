import type { JsonObject } from "../../../support/json.ts";
import { Refusal } from "../../codec/messages.ts";
import { shaped } from "../codec/errors.ts";
import { Interface, membersOf, withRootedDefinitions } from "../codec/interface.ts";
import { AnyObject } from "../codec/messaging.ts";
import { metaSchemaProblem } from "./meta-schema.ts";

const LOCAL_REFERENCE = /^#\/(components|\$defs)\//;

export function readInterface(value: unknown, what: string): Interface {
  const document = shaped(AnyObject, value, what);
  const problem = problemIn(document);
  if (problem) throw new Refusal(`${what} ${problem}`);
  const rooted = withRootedDefinitions(document);
  return { ...shaped(Interface, rooted, what), document: rooted };
}

function problemIn(document: JsonObject): string | undefined {
  for (const [name, target] of membersOf(document)) {
    if (name === "$ref" && typeof target === "string" && !LOCAL_REFERENCE.test(target)) {
      return `refers outside its own components, to ${JSON.stringify(target)}`;
    }
  }
  return metaSchemaProblem(document);
}
