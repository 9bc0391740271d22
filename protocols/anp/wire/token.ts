// A server's own access tokens: JWTs under HS256. A library would send each through WebCrypto, at many times the cost.
import { createHmac, timingSafeEqual } from "node:crypto";
import { objectOf, parseJson } from "../../../support/json.ts";

/** Times are in seconds since 1970. */
type Claims = { sub: string; aud: string; iat: number; exp: number };

const encoded = (value: object): string => Buffer.from(JSON.stringify(value)).toString("base64url");
const HEADER = encoded({ alg: "HS256" });

function sealed(payload: string, key: Uint8Array): string {
  const input = `${HEADER}.${payload}`;
  return `${input}.${createHmac("sha256", key).update(input).digest("base64url")}`;
}

export function issueToken(claims: Claims, key: Uint8Array): string {
  return sealed(encoded(claims), key);
}

/** Whom a token was issued to, if it is byte for byte one of this key's, for this audience, and has not expired. */
export function subjectOf(token: string, key: Uint8Array, audience: string, now: number): string | undefined {
  const payload = token.split(".", 2)[1] ?? "";
  const [given, expected] = [Buffer.from(token), Buffer.from(sealed(payload, key))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
  const { sub, aud, exp } = objectOf(parseJson(Buffer.from(payload, "base64url").toString()));
  return typeof sub === "string" && aud === audience && typeof exp === "number" && now < exp ? sub : undefined;
}
