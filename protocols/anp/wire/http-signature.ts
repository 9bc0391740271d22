// RFC 9421 signatures in ANP's profile. The library signs and builds the signature base. Its verifier reads the wall
// clock, so time is checked by our own `Verifier` instead.
import { httpbis } from "http-message-signatures";
import { type Signer, sha256, signBytes, verifyBytes } from "./crypto.ts";
import { type DidDocument, keyFor } from "./did-document.ts";
import { AuthFailure } from "./errors.ts";

export interface Message {
  method: string;
  url: string;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body?: string | Buffer;
}

/** Who claims to have signed, and when. Times are in seconds since 1970. */
export interface Claim {
  keyId: string;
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

export function contentDigest(body: string | Buffer): string {
  return `sha-256=:${sha256(body).toString("base64")}:`;
}

/** An origin proof puts a JSON-RPC method here, whose case must not change. */
function methodAsGiven(message: Message): (name: string) => string[] | null {
  return (name) => (name === "@method" ? [message.method] : null);
}

/** The headers that sign a message. */
export async function signatureHeaders(
  message: Message,
  signer: Signer,
  { now, nonce }: Stamp,
  components: string[] = ["@method", "@target-uri", "@authority"],
): Promise<Record<string, string>> {
  const digest: Record<string, string> = message.body ? { "content-digest": contentDigest(message.body) } : {};
  const { headers } = await httpbis.signMessage(
    {
      name: "sig1",
      key: { id: signer.keyId, sign: async (data) => signBytes(signer.privateKey, data) },
      fields: [...components, ...Object.keys(digest)],
      // The official SDKs accept no other order, and no `alg`.
      params: ["created", "expires", "nonce", "keyid"],
      paramValues: { created: new Date(now), expires: new Date(now + LIFETIME_MS), nonce },
      componentParser: methodAsGiven(message),
    },
    { ...message, headers: { ...message.headers, ...digest } },
  );
  return { ...digest, "signature-input": String(headers["Signature-Input"]), signature: String(headers.Signature) };
}

export function readSignature(message: Message): Credential & { label: string; components: string[] } {
  const [, label, input, list = "", tail = ""] = SIGNATURE_INPUT.exec(message.headers["signature-input"] ?? "") ?? [];
  const [, signatureLabel, encoded] = /^([^=]+)=:([A-Za-z0-9+/=]+):$/.exec(message.headers.signature ?? "") ?? [];
  if (!label || !input || !encoded || signatureLabel !== label) {
    throw new AuthFailure("invalid_request", "Signature and Signature-Input must hold one signature, under one label");
  }
  const components = list.match(/[^" ]+/g) ?? [];
  const parameters = [...tail.matchAll(PARAMETER)].map(([, name, digits, text]) => [name, text ?? Number(digits)]);
  const { created, expires, nonce, keyid: keyId }: Record<string, unknown> = Object.fromEntries(parameters);
  if (
    typeof keyId !== "string" ||
    typeof created !== "number" ||
    (expires !== undefined && typeof expires !== "number")
  ) {
    throw new AuthFailure("invalid_request", "The signature needs a keyid, and its times as integers");
  }
  if (typeof nonce !== "string" || !nonce) throw new AuthFailure("invalid_nonce", "The signature has no nonce");
  checkCoverage(message, components);
  const base = signatureBase(message, components, input);
  const verify = (document: DidDocument): void => {
    if (!verifyBytes(keyFor(document, "authentication", keyId), base, Buffer.from(encoded, "base64"))) {
      throw new AuthFailure("invalid_signature", "The signature does not verify");
    }
  };
  return { label, components, keyId, nonce, created, expires, verify };
}

function checkCoverage({ body = "", headers }: Message, components: string[]): void {
  const required = ["@method", "@target-uri", ...(body.length > 0 ? ["content-digest"] : [])];
  const missing = required.find((component) => !components.includes(component));
  if (missing) throw new AuthFailure("invalid_request", `The signature does not cover ${missing}`);
  if (components.includes("content-digest") && headers["content-digest"] !== contentDigest(body)) {
    throw new AuthFailure("invalid_content_digest", "The content digest does not match the content");
  }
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
