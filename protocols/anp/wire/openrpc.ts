import { validateOpenRPCDocument } from "@open-rpc/schema-utils-js";
import type { JsonObject } from "../../../support/json.ts";
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";
import { shaped } from "../codec/errors.ts";
import { Interface, membersOf, withRootedDefinitions } from "../codec/interface.ts";
import { AnyObject } from "../codec/messaging.ts";
import { sha256 } from "./crypto.ts";

const LOCAL_REFERENCE = /^#\/(components|\$defs)\//;
// The library compiles the meta-schema anew on every call, which takes tens of milliseconds.
const problems = memo<string | undefined>(10_000);

export function readInterface(value: unknown, what: string): Interface {
  const document = shaped(AnyObject, value, what);
  const problem = problems(sha256(JSON.stringify(document)).toString("base64"), () => problemIn(document));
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

/** Follows no reference. */
export function metaSchemaProblem(document: JsonObject): string | undefined {
  // ANP adds the first two to OpenRPC. The third would have the validator compile a peer's own schemas.
  const { security: _, securityDefinitions: __, "x-extensions": ___, ...standard } = document;
  try {
    const verdict = validateOpenRPCDocument(standard as unknown as Parameters<typeof validateOpenRPCDocument>[0]);
    return verdict === true ? undefined : `is not valid OpenRPC: ${verdict.message.replace(/\s+/g, " ").slice(0, 400)}`;
  } catch {
    return "is not of a known OpenRPC version";
  }
}
