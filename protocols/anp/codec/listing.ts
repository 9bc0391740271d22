import { hash } from "node:crypto";
import { type Facts, factsInData, factsInText } from "../../../evidence/facts.ts";
import type { JsonObject } from "../../../support/json.ts";
import type { Listing } from "../../codec/messages.ts";
import type { AgentDescription } from "./description.ts";
import { parseDid } from "./did.ts";
import type { Interface } from "./interface.ts";
import { membersOf, objectAt } from "./interface.ts";
import { fixedBy } from "./schemas.ts";

/** Tells one edition of a description from another. */
export function versionOf(description: JsonObject): string {
  return `sha256:${hash("sha256", JSON.stringify(description)).slice(0, 12)}`;
}

/**
 * The view that an agent chooses by: the description of the agent and of each method, and what the parameters' schemas
 * fix. Like the official SDK's OpenRPC-to-tool conversion, it keeps nothing that a result schema says.
 */
export function listingOf(
  {
    document,
    description,
    native,
    openrpc,
  }: { document: { id: string }; description: AgentDescription; native: JsonObject; openrpc: Interface },
  target: string,
): Listing {
  const methods = openrpc.methods.map((method) => method.description);
  const repeated = methods.some((text) => text.includes(description.description));
  const text = [...(repeated ? [] : [description.description]), ...methods].join("\n");
  const fixed = (descriptors: JsonObject[]): Facts =>
    Object.fromEntries(descriptors.flatMap((one) => Object.entries(fixedBy(openrpc.document, one))));
  const terms = { ...factsInText(text), ...fixed(openrpc.methods.flatMap(({ params }) => params)) };
  const key = factsInData(native.proof).verificationMethod;
  const prose = [...membersOf([native, openrpc.document])].flatMap(([name, value]) =>
    (name === "description" || name === "summary") && typeof value === "string" ? [value] : [],
  );
  const outputs = openrpc.methods.flatMap(({ result }) => {
    const fields = objectAt(openrpc.document, result, ["schema", "properties", "records", "items", "properties"]);
    return Object.keys(fields ?? {});
  });
  return {
    address: document.id,
    target,
    name: description.name,
    principal: description.owner?.name ?? parseDid(document.id).hostname,
    text,
    terms,
    declared: { ...factsInText(prose.join("\n")), ...fixed(openrpc.methods.map(({ result }) => result)), ...terms },
    outputs: [...new Set(outputs)],
    native: { version: versionOf(native), ...(key && { key }) },
  };
}
