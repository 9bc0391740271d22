// RFC 9421 signatures, written out by hand because the checks need to get each part of one wrong.
import { randomBytes } from "node:crypto";
import type { ProbeRequest } from "../../conformance/probe.ts";
import { type Signer, signBytes } from "../wire/crypto.ts";
import { contentDigest } from "../wire/http-signature.ts";

/** How a signed request differs from a well-formed one. */
export interface Variation {
  /** Who signs, in place of the checker's usual identity. */
  signer?: Signer;
  /** Seconds from now. */
  created?: number;
  expires?: number;
  /** A component to leave uncovered. */
  without?: string;
  /** Signs as if the request were this one. */
  signedAs?: Partial<ProbeRequest>;
  sign?(base: Buffer): Buffer;
  /** Changes the request once it is signed. */
  after?(request: ProbeRequest): ProbeRequest;
}

export function signRequest(
  request: ProbeRequest,
  signer: Signer,
  variation: Variation,
  nonce: string = randomBytes(16).toString("hex"),
): ProbeRequest {
  const { created = 0, expires = 60, without, sign = (base) => signBytes(signer.privateKey, base) } = variation;
  const { method, url, body } = { ...request, ...variation.signedAs };
  const { origin, host, pathname, search } = new URL(url);
  const digest: Record<string, string> = body ? { "content-digest": contentDigest(body) } : {};
  const components = { "@method": method, "@target-uri": origin + pathname + search, "@authority": host, ...digest };
  const covered = Object.entries(components).filter(([name]) => name !== without);
  const now = Math.floor(Date.now() / 1000);
  const names = covered.map(([name]) => `"${name}"`).join(" ");
  const input = `(${names});created=${now + created};expires=${now + expires};nonce="${nonce}";keyid="${signer.keyId}"`;
  const base = [...covered, ["@signature-params", input]].map(([name, value]) => `"${name}": ${value}`).join("\n");
  const signature = `sig1=:${sign(Buffer.from(base)).toString("base64")}:`;
  const headers = { ...request.headers, ...digest, "signature-input": `sig1=${input}`, signature };
  return variation.after?.({ ...request, headers }) ?? { ...request, headers };
}
