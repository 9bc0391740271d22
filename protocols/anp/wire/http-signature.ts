// RFC 9421 signatures in ANP's profile. The library signs and builds the signature base. Its verifier reads the wall
// clock, so time is checked by our own `Verifier` instead.
import { hash } from "node:crypto";
import { httpbis } from "http-message-signatures";
import { fingerprint, serialOf } from "../../../support/fingerprint.ts";
import { memo } from "../../../support/memo.ts";
import { AuthFailure } from "../codec/errors.ts";
import { type Signer, sha256, signBytes, verifyBytes } from "./crypto.ts";
import { type DidDocument, keyFor } from "./did-document.ts";

export interface Message {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string | Buffer;
}

/** Who claims to have signed, and when. Times are in seconds since 1970. */
interface Claim {
  keyId: string;
  /** What makes it unique: its nonce or, if it has none, a digest of what it signs. */
  nonce: string;
  created: number;
  expires?: number;
}

/** A claim that has been read but not yet believed. */
export interface Credential extends Claim {
  verify(document: DidDocument): void;
}

export interface Stamp {
  /** Milliseconds since 1970. */
  now: number;
  nonce: string;
}

const LIFETIME_MS = 300_000;
const SIGNATURE_INPUT = /^([a-z*][\w.*-]*)=(\(((?:"[^"\\]+" ?)*)\)((?:;[a-z*][\w.*-]*=(?:\d{1,15}|"[^"\\]*"))*))$/;
const PARAMETER = /;([^=]+)=(?:(\d+)|"([^"]*)")/g;
const MAX_INPUT_LENGTH = 16 * 1024;
const MAX_REMEMBERED_NONCE = 64;
const HASH_OF_DIGEST = new Map([
  ["sha-256", "sha256"],
  ["sha-512", "sha512"],
]);
/** The registered algorithms that fit our keys. RFC 9421 registers none for secp256k1. */
const ALGORITHM_OF_CURVE = new Map([
  ["Ed25519", "ed25519"],
  ["P-256", "ecdsa-p256-sha256"],
]);

const signatures = memo<Promise<Record<string, string>>>(2000);

export function contentDigest(body: string | Buffer): string {
  return `sha-256=:${hash("sha256", body, "base64")}:`;
}

/** An origin proof puts a JSON-RPC method here, whose case must not change. */
function methodAsGiven(message: Message): (name: string) => string[] | null {
  return (name) => (name === "@method" ? [message.method] : null);
}

/** The headers that sign a message. */
export async function signatureHeaders(
  message: Message,
  signer: Signer,
  stamp: Stamp,
  components: string[] = ["@method", "@target-uri", "@authority"],
): Promise<Record<string, string>> {
  const { method, url, headers, body } = message;
  const digest: Record<string, string> = body ? { "content-digest": contentDigest(body) } : {};
  const covered = { method, url, headers: { ...headers, ...digest } };
  const fields = [...components, ...Object.keys(digest)];
  const sign = (): Promise<Record<string, string>> => signFields(covered, fields, signer, stamp);
  // Only Ed25519 gives the same signature each time. A server's own nonce can be of any length.
  if (signer.privateKey.asymmetricKeyType !== "ed25519" || stamp.nonce.length > MAX_REMEMBERED_NONCE) {
    return { ...digest, ...(await sign()) };
  }
  const key = fingerprint(covered, fields, signer.keyId, serialOf(signer.privateKey), stamp);
  return { ...digest, ...(await signatures(key, sign)) };
}

async function signFields(
  message: Message,
  fields: string[],
  signer: Signer,
  { now, nonce }: Stamp,
): Promise<Record<string, string>> {
  const { headers } = await httpbis.signMessage(
    {
      name: "sig1",
      key: { id: signer.keyId, sign: async (data) => signBytes(signer.privateKey, data) },
      fields,
      // The official SDKs accept no other order, and no `alg`.
      params: ["created", "expires", "nonce", "keyid"],
      paramValues: { created: new Date(now), expires: new Date(now + LIFETIME_MS), nonce },
      componentParser: methodAsGiven(message),
    },
    message,
  );
  return { "signature-input": String(headers["Signature-Input"]), signature: String(headers.Signature) };
}

export function readSignature(message: Message): Credential & { label: string; components: string[] } {
  const given = message.headers["signature-input"] ?? "";
  if (given.length > MAX_INPUT_LENGTH) throw new AuthFailure("invalid_request", "Signature-Input is too long");
  const [, label, input, list = "", tail = ""] = SIGNATURE_INPUT.exec(given) ?? [];
  const [, signatureLabel, encoded] = /^([^=]+)=:([A-Za-z0-9+/=]+):$/.exec(message.headers.signature ?? "") ?? [];
  if (!label || !input || !encoded || signatureLabel !== label) {
    throw new AuthFailure("invalid_request", "Signature and Signature-Input must hold one signature, under one label");
  }
  const components = list.match(/[^" ]+/g) ?? [];
  const parameters = [...tail.matchAll(PARAMETER)].map(([, name, digits, text]) => [name, text ?? Number(digits)]);
  const { created, expires, nonce, alg, keyid: keyId }: Record<string, unknown> = Object.fromEntries(parameters);
  if (
    typeof keyId !== "string" ||
    typeof created !== "number" ||
    (expires !== undefined && typeof expires !== "number")
  ) {
    throw new AuthFailure("invalid_request", "The signature needs a keyid, and its times as integers");
  }
  if (nonce !== undefined && (typeof nonce !== "string" || !nonce)) {
    throw new AuthFailure("invalid_nonce", "The nonce is empty, or is not a string");
  }
  checkCoverage(message, components);
  const base = signatureBase(message, components, input);
  const verify = (document: DidDocument): void => {
    const key = keyFor(document, "authentication", keyId);
    if (alg !== undefined && alg !== (ALGORITHM_OF_CURVE.get(key.crv) ?? alg)) {
      throw new AuthFailure("invalid_signature", "The signature's alg is not that of its key");
    }
    if (!verifyBytes(key, base, Buffer.from(encoded, "base64"))) {
      throw new AuthFailure("invalid_signature", "The signature does not verify");
    }
  };
  return { label, components, keyId, nonce: nonce ?? sha256(base).toString("hex"), created, expires, verify };
}

function checkCoverage({ body = "", headers }: Message, components: string[]): void {
  const required = ["@method", "@target-uri", ...(body.length > 0 ? ["content-digest"] : [])];
  const missing = required.find((component) => !components.includes(component));
  if (missing) throw new AuthFailure("invalid_request", `The signature does not cover ${missing}`);
  if (new Set(components).size < components.length) throw new AuthFailure("invalid_request", "A component is repeated");
  if (components.includes("content-digest") && !isDigestOf(body, headers["content-digest"] ?? "")) {
    throw new AuthFailure("invalid_content_digest", "The content digest does not match the content");
  }
}

/** RFC 9530 allows several digests. Those of a known algorithm must all match, and there must be one. */
function isDigestOf(body: string | Buffer, header: string): boolean {
  const members = header.split(",").map((member) => member.trim());
  const verdicts = [...HASH_OF_DIGEST].flatMap(([name, algorithm]) => {
    const last = members.findLast((member) => member.startsWith(`${name}=`));
    return last ? [last === `${name}=:${hash(algorithm, body, "base64")}:`] : [];
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** The parameters go in as received, since any order is lawful. */
function signatureBase(message: Message, fields: string[], input: string): Buffer {
  try {
    const base = httpbis.createSignatureBase({ fields, componentParser: methodAsGiven(message) }, message);
    return Buffer.from(httpbis.formatSignatureBase([...base, ['"@signature-params"', [input]]]));
  } catch {
    throw new AuthFailure("invalid_request", "The signature covers a component that the request lacks");
  }
}
