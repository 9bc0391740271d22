import { createPublicKey, hash, type KeyObject, sign, verify } from "node:crypto";
import bs58 from "bs58";
import canonicalize from "canonicalize";
import { fingerprint, serialOf } from "../../../support/fingerprint.ts";
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";

/** Exactly the members that an RFC 7638 thumbprint covers. */
export type PublicJwk = Readonly<{ kty: string; crv: string; x: string; y?: string }>;

/** A private key, and the DID URL under which its public half is published. */
export interface Signer {
  did: string;
  keyId: string;
  privateKey: KeyObject;
}

const ED25519_MULTICODEC = Buffer.from([0xed, 0x01]);
const COORDINATE_BYTES = 32;
// Base58 takes quadratic time, and no key or signature here is longer than this.
const MAX_BASE58_LENGTH = 128;

const publicHalves = memo<PublicJwk>(2000);
const multikeys = memo<PublicJwk | undefined>(2000);
const verdicts = memo<boolean>(5000);

export function sha256(data: string | Uint8Array): Buffer {
  return hash("sha256", data, "buffer");
}

/** RFC 8785 canonical JSON. */
export function jcs(value: unknown): string {
  try {
    return canonicalize(value) ?? "";
  } catch (error) {
    throw new Refusal(`The value has no canonical JSON form: ${(error as Error).message}`);
  }
}

export function thumbprint(key: PublicJwk): string {
  return sha256(jcs(key)).toString("base64url");
}

export function publicJwk(privateKey: KeyObject): PublicJwk {
  return publicHalves(String(serialOf(privateKey)), () => {
    const { kty = "", crv = "", x = "", y } = createPublicKey(privateKey).export({ format: "jwk" });
    return Object.freeze(y === undefined ? { kty, crv, x } : { kty, crv, x, y });
  });
}

/** Older documents drop a coordinate's leading zero bytes. */
export function padCoordinate(coordinate: string): string {
  const bytes = Buffer.from(coordinate, "base64url");
  return Buffer.concat([Buffer.alloc(Math.max(0, COORDINATE_BYTES - bytes.length)), bytes]).toString("base64url");
}

export function toMultibase(bytes: Uint8Array): string {
  return `z${bs58.encode(bytes)}`;
}

export function fromMultibase(text: string): Buffer | undefined {
  const bytes = text.startsWith("z") && text.length <= MAX_BASE58_LENGTH && bs58.decodeUnsafe(text.slice(1));
  return bytes ? Buffer.from(bytes) : undefined;
}

export function toMultikey(key: PublicJwk): string {
  return toMultibase(Buffer.concat([ED25519_MULTICODEC, Buffer.from(key.x, "base64url")]));
}

/** Undefined for anything but an Ed25519 key: an X25519 one never signs. */
export function fromMultikey(text: string): PublicJwk | undefined {
  if (text.length > MAX_BASE58_LENGTH) return undefined;
  return multikeys(text, () => {
    const bytes = fromMultibase(text);
    if (bytes?.length !== 2 + COORDINATE_BYTES || !bytes.subarray(0, 2).equals(ED25519_MULTICODEC)) return undefined;
    return Object.freeze({ kty: "OKP", crv: "Ed25519", x: bytes.toString("base64url", 2) });
  });
}

/** Always 64 bytes: ECDSA's r and s are each padded to 32. */
export function signBytes(privateKey: KeyObject, data: Uint8Array): Buffer {
  const algorithm = privateKey.asymmetricKeyType === "ec" ? "sha256" : null;
  return sign(algorithm, data, { key: privateKey, dsaEncoding: "ieee-p1363" });
}

export function verifyBytes(jwk: PublicJwk, data: Uint8Array, signature: Buffer): boolean {
  return verdicts(fingerprint(jwk, hash("sha256", data), signature.toString("base64")), () => {
    try {
      const key = createPublicKey({ key: jwk, format: "jwk" });
      return verify(jwk.kty === "EC" ? "sha256" : null, data, { key, dsaEncoding: "ieee-p1363" }, signature);
    } catch {
      // The peer published something that is not a point on its curve.
      return false;
    }
  });
}
