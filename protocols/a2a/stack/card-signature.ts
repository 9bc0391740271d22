// AgentCard signatures (§8.4), made and checked over the card's wire JSON.
import type { KeyObject } from "node:crypto";
import canonicalize from "canonicalize";
import {
  decodeProtectedHeader,
  errors,
  type FlattenedJWSInput,
  FlattenedSign,
  flattenedVerify,
  type JWSHeaderParameters,
} from "jose";
import { z } from "zod";
import { fingerprint, serialOf } from "../../../support/fingerprint.ts";
import { isObject, type Json, type JsonObject } from "../../../support/json.ts";
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";
import { parseWire } from "../codec/wire.ts";

const MAX_SIGNATURES = 8;
const signedSchema = z.object({
  signatures: z
    .array(z.object({ protected: z.string(), signature: z.string() }))
    .min(1)
    .max(MAX_SIGNATURES),
});

// The executions of one workflow share their keys, so most of the cards that they sign and verify repeat.
const madeSignatures = memo<Promise<string>>(2000);
const verdicts = memo<Promise<boolean>>(2000);

/** The fields that are neither required nor `optional`, so that a default value means the same as none (§8.4.1). */
const IMPLICIT_PRESENCE = new RegExp(
  `^/(?:${[
    "securitySchemes",
    "securitySchemes/[^/]+/[^/]+/(?:description|bearerFormat|oauth2MetadataUrl)",
    "securitySchemes/[^/]+/oauth2SecurityScheme/flows/[^/]+/(?:refreshUrl|pkceRequired)",
    "(?:skills/\\d+/)?securityRequirements(?:/\\d+/schemes(?:/[^/]+/list)?)?",
    "supportedInterfaces/\\d+/tenant",
    "capabilities/extensions(?:/\\d+/(?:uri|description|required))?",
    "skills/\\d+/(?:examples|inputModes|outputModes)",
  ].join("|")})$`,
);

function isDefault(value: Json): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === "" || value === false;
}

function withoutDefaults(value: Json, path: string): Json {
  if (Array.isArray(value)) return value.map((item, index) => withoutDefaults(item, `${path}/${index}`));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) => {
      const place = `${path}/${key.replaceAll("/", "~1")}`;
      return isDefault(member) && IMPLICIT_PRESENCE.test(place) ? [] : [[key, withoutDefaults(member, place)]];
    }),
  );
}

/** The text that a card's signatures cover. */
export function canonicalCard({ signatures: _, ...card }: JsonObject): string {
  return canonicalize(withoutDefaults(card, "")) ?? "";
}

export const headerFor = (keyId: string): JsonObject => ({ alg: "EdDSA", typ: "JOSE", kid: keyId });

/** Adds a signature to any that the card has. `header` is the protected header, or just the key's id. */
export async function signCard(card: JsonObject, key: KeyObject, header: string | JsonObject): Promise<JsonObject> {
  const members = { ...(typeof header === "string" ? headerFor(header) : header), alg: "EdDSA" };
  const signature = await madeSignatures(fingerprint(serialOf(key), members, card), async () => {
    const jws = await new FlattenedSign(Buffer.from(canonicalCard(card))).setProtectedHeader(members).sign(key);
    return jws.signature;
  });
  const encoded = Buffer.from(JSON.stringify(members)).toString("base64url");
  return { ...card, signatures: [{ protected: encoded, signature }, ...[card.signatures ?? []].flat()] };
}

function payloadOf(card: JsonObject, what: string): string {
  try {
    return Buffer.from(canonicalCard(card)).toString("base64url");
  } catch (cause) {
    throw new Refusal(`${what} has no canonical form`, { cause });
  }
}

/** Cards are signed when first fetched, but one that JCS cannot write should fail at once. */
export function checkSignable(card: JsonObject, what: string): void {
  // That takes half a surrogate pair, which `JSON.stringify` escapes.
  if (JSON.stringify(card).includes("\\ud")) payloadOf(card, what);
}

/** The key that a signature's `jku` and `kid` lead to, if there is one. */
export type KeyFinder = (jku: string, kid: string) => Promise<KeyObject | undefined>;

/** The id of the key that signed a card. It must be the pinned one, unless a finder is given for signatures with a `jku`. */
export async function verifyCard(card: JsonObject, pinned: KeyObject, what: string, find?: KeyFinder): Promise<string> {
  const { signatures } = parseWire(signedSchema, card, what);
  let payload: string | undefined;
  for (const signature of signatures) {
    const check = (): Promise<boolean> => {
      payload ??= payloadOf(card, what);
      return holds({ ...signature, payload }, pinned, find);
    };
    // A finder asks the network, whose answer may change.
    if (!(await (find ? check() : verdicts(fingerprint(serialOf(pinned), signature, card), check)))) continue;
    const { kid } = decodeProtectedHeader(signature);
    if (kid) return String(kid);
  }
  throw new Refusal(`${what} is not signed by the key pinned for its host`);
}

async function holds(jws: FlattenedJWSInput, pinned: KeyObject, find?: KeyFinder): Promise<boolean> {
  const keyFor = async ({ jku, kid }: JWSHeaderParameters = {}): Promise<KeyObject> =>
    (typeof jku === "string" && kid && (await find?.(jku, kid))) || pinned;
  try {
    await flattenedVerify(jws, keyFor, { algorithms: ["EdDSA"] });
    return true;
  } catch (error) {
    if (error instanceof errors.JOSEError) return false;
    throw error;
  }
}
