import { createHash, createPrivateKey, type KeyObject } from "node:crypto";

/** Where an execution gets its ids, nonces, tokens and keys. */
export interface IdSource {
  /** 32 bytes that depend only on the seed and the label. */
  bytes(label: string): Buffer;
  /** The next 32 hex digits of a series. Give each concurrent user its own series, or order would change the ids. */
  hex(series: string): string;
  uuid(series: string): string;
  ed25519(label: string): KeyObject;
}

const PKCS8_ED25519_PREFIX = Buffer.from("302e020100300506032b657004220420", "hex");

/** A JWK is read ten times as fast as DER. A Node that insists on its public half gets DER. */
function ed25519From(secret: Buffer): KeyObject {
  try {
    return createPrivateKey({
      key: { kty: "OKP", crv: "Ed25519", d: secret.toString("base64url"), x: "" },
      format: "jwk",
    });
  } catch {
    return createPrivateKey({ key: Buffer.concat([PKCS8_ED25519_PREFIX, secret]), format: "der", type: "pkcs8" });
  }
}

export function seededIds(seed: string): IdSource {
  const counters = new Map<string, number>();
  const bytes = (label: string): Buffer =>
    createHash("sha256")
      .update(JSON.stringify([seed, label]))
      .digest();
  const hex = (series: string): string => {
    const count = (counters.get(series) ?? 0) + 1;
    counters.set(series, count);
    return bytes(`${series}#${count}`).toString("hex", 0, 16);
  };
  return {
    bytes,
    hex,
    uuid: (series) => hex(series).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, "$1-$2-4$3-8$4-$5"),
    ed25519: (label) => ed25519From(bytes(`key:${label}`)),
  };
}
