// A2A 0.3, through the SDK's compatibility layer. It is spoken only where `legacy` is set, which no run does.
import { AgentCard } from "@a2a-js/sdk";
import { isLegacyAgentCard, parseLegacyAgentCard } from "@a2a-js/sdk/compat/v0_3/client";
import { PushNotificationNotSupportedError } from "@a2a-js/sdk/errors";
import { isObject, type JsonObject } from "../../evidence/json.ts";
import { Refusal } from "../contract.ts";
import { LEGACY_VERSION, parseWire, userMessageSchema } from "./wire.ts";

/** Each interface again as 0.3, which has no tenants. */
export function withLegacyInterfaces(card: JsonObject): JsonObject {
  const current = [card.supportedInterfaces ?? []].flat().filter(isObject);
  const older = current.map(({ tenant: _, ...rest }) => ({ ...rest, protocolVersion: LEGACY_VERSION }));
  return { ...card, supportedInterfaces: [...current, ...older] };
}

/** A card of either version, in the form of 1.0. Verify it first: a signature covers the card as it was served. */
export function inCurrentForm(card: JsonObject, what: string): unknown {
  if (!isLegacyAgentCard(card)) return card;
  try {
    return AgentCard.toJSON(parseLegacyAgentCard(card));
  } catch (cause) {
    throw new Refusal(`${what} is not an AgentCard of A2A ${LEGACY_VERSION}`, { cause });
  }
}

/** Holds a 0.3 Message to the schema of a 1.0 one. Webhooks are refused, since they would be sent 1.0 payloads. */
export function checkLegacyRequest(method: string, { message, configuration }: JsonObject): void {
  const hasWebhook = isObject(configuration) && configuration.pushNotificationConfig;
  if (hasWebhook || method.startsWith("tasks/pushNotificationConfig/")) throw new PushNotificationNotSupportedError();
  if (method !== "message/send" && method !== "message/stream") return;
  const { role, parts, ...rest } = isObject(message) ? message : {};
  const current = {
    ...rest,
    role: role === "user" ? "ROLE_USER" : undefined,
    parts: Array.isArray(parts) && parts.filter(isObject).map(partInCurrentForm),
  };
  parseWire(userMessageSchema, current, "params.message");
}

function partInCurrentForm({ kind, text, data, file }: JsonObject): object {
  if (kind === "file") return isObject(file) ? { raw: file.bytes, url: file.uri } : {};
  return kind === "text" ? { text } : { data };
}
