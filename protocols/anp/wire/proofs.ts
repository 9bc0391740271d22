// The two recipes for a proof inside an object: Data Integrity, and the Agent Description's own.
import { z } from "zod";
import { timestamp } from "../../../evidence/clock.ts";
import { fingerprint, serialOf } from "../../../support/fingerprint.ts";
import type { JsonObject } from "../../../support/json.ts";
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";
import { shaped } from "../codec/errors.ts";
import {
  fromMultibase,
  jcs,
  type PublicJwk,
  type Signer,
  sha256,
  signBytes,
  toMultibase,
  verifyBytes,
} from "./crypto.ts";
import { type DidDocument, forOwnProofs, keyFor } from "./did-document.ts";

const Proof = z.looseObject({
  type: z.string(),
  cryptosuite: z.string().optional(),
  verificationMethod: z.string(),
  proofPurpose: z.literal("assertionMethod"),
  proofValue: z.string(),
  domain: z.string().optional(),
  challenge: z.string().optional(),
});

/** By a proof's type, and its cryptosuite if it has one. */
const CURVE_OF_SUITE = new Map([
  ["DataIntegrityProof eddsa-jcs-2022", "Ed25519"],
  ["DataIntegrityProof didwba-jcs-ecdsa-secp256k1-2025", "secp256k1"],
  ["EcdsaSecp256k1Signature2019", "secp256k1"],
]);

// The executions of one workflow share their keys and their clock, so most of what they sign and verify repeats.
const proofValues = memo<string>(5000);
const verdicts = memo<boolean>(5000);

function without(object: JsonObject, member: string): JsonObject {
  const { [member]: _, ...rest } = object;
  return rest;
}

function integrityInput(object: JsonObject, proof: JsonObject): Buffer {
  return Buffer.concat([sha256(jcs(without(proof, "proofValue"))), sha256(jcs(without(object, "proof")))]);
}

function contextOf({ "@context": context }: JsonObject): JsonObject {
  return context === undefined ? {} : { "@context": context };
}

function proofOptions(signer: Signer, now: number): JsonObject {
  return { created: timestamp(now), verificationMethod: signer.keyId, proofPurpose: "assertionMethod" };
}

/** A base64url value can begin with `z` too, so both readings are tried. */
function holds(key: PublicJwk, data: Buffer, proofValue: string): boolean {
  const readings = [fromMultibase(proofValue), Buffer.from(proofValue, "base64url")];
  return readings.some((signature) => signature?.length === 64 && verifyBytes(key, data, signature));
}

/** Signs with an Ed25519 key. The specification asks for base58. Older SDKs read only base64url on a DID Document. */
export function withProof(
  object: JsonObject,
  signer: Signer,
  now: number,
  encoding: "base58" | "base64url" = "base58",
): JsonObject {
  // The W3C suite signs the object's context with the proof's options. The SDKs' base64url form does not.
  const context = encoding === "base58" ? contextOf(object) : {};
  const proof = { ...context, type: "DataIntegrityProof", cryptosuite: "eddsa-jcs-2022", ...proofOptions(signer, now) };
  const proofValue = proofValues(fingerprint(encoding, serialOf(signer.privateKey), object, proof), () => {
    const signature = signBytes(signer.privateKey, integrityInput(object, proof));
    return encoding === "base58" ? toMultibase(signature) : signature.toString("base64url");
  });
  return { ...object, proof: { ...proof, proofValue } };
}

/** Checks that the issuer signed this object, and returns the key that it used. */
export function verifyProof(object: JsonObject, issuer: DidDocument, what: string): PublicJwk {
  const proof = shaped(Proof, object.proof, `The proof of ${what}`);
  const key = keyFor(issuer, "assertionMethod", proof.verificationMethod);
  const suited = CURVE_OF_SUITE.get([proof.type, proof.cryptosuite].filter(Boolean).join(" ")) === key.crv;
  const signedWith = (context: JsonObject): boolean =>
    holds(key, integrityInput(object, { ...context, ...(object.proof as JsonObject) }), proof.proofValue);
  // A signer may have signed the context without repeating it in the proof.
  const isSigned = (): boolean => signedWith({}) || signedWith(contextOf(object));
  if (!suited || !verdicts(fingerprint("integrity", key, object), isSigned)) {
    throw new Refusal(`The proof of ${what} does not verify`);
  }
  return key;
}

export function withDescriptionProof(
  description: JsonObject,
  signer: Signer,
  now: number,
  binding: { domain: string; challenge: string },
): JsonObject {
  const proof = { type: "Ed25519Signature2020", ...proofOptions(signer, now), ...binding };
  const proofValue = proofValues(fingerprint("description", serialOf(signer.privateKey), description, proof), () =>
    signBytes(signer.privateKey, sha256(jcs({ ...description, proof }))).toString("base64url"),
  );
  return { ...description, proof: { ...proof, proofValue } };
}

export function verifyDescriptionProof(description: JsonObject, issuer: DidDocument, servedBy: string): void {
  const what = `The proof of ${issuer.id}'s description`;
  const { domain, challenge, verificationMethod, proofValue } = shaped(Proof, description.proof, what);
  if (domain !== undefined && (domain !== servedBy || !challenge)) {
    throw new Refusal(`${what} needs the domain ${servedBy} and a challenge`);
  }
  const key = keyFor(forOwnProofs(issuer), "assertionMethod", verificationMethod);
  const signed = { ...description, proof: without(description.proof as JsonObject, "proofValue") };
  if (!verdicts(fingerprint("description", key, description), () => holds(key, sha256(jcs(signed)), proofValue))) {
    throw new Refusal(`${what} does not verify`);
  }
}
