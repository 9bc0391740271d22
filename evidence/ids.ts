import { createPrivateKey, hash, type KeyObject } from "node:crypto";
import { memo } from "../support/memo.ts";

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
/** Executions with one seed use the same keys, so each is imported once. */
const keys = memo<KeyObject>(2000);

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
  const digits = (label: string): string => hash("sha256", JSON.stringify([seed, label]));
  const bytes = (label: string): Buffer => hash("sha256", JSON.stringify([seed, label]), "buffer");
  const hex = (series: string): string => {
    const count = (counters.get(series) ?? 0) + 1;
    counters.set(series, count);
    return digits(`${series}#${count}`).slice(0, 32);
  };
  return {
    bytes,
    hex,
    uuid: (series) => hex(series).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12})$/, "$1-$2-4$3-8$4-$5"),
    ed25519(label) {
      const secret = digits(`key:${label}`);
      return keys(secret, () => ed25519From(Buffer.from(secret, "hex")));
    },
  };
}
