import type { KeyObject } from "node:crypto";
import type { IdSource } from "../../../evidence/ids.ts";
import { fingerprint } from "../../../support/fingerprint.ts";
import type { Json, JsonObject } from "../../../support/json.ts";
import { memo } from "../../../support/memo.ts";
import { Refusal } from "../../codec/messages.ts";
import { parseDid } from "../codec/did.ts";
import { shaped } from "../codec/errors.ts";
import { publicJwk, type Signer, thumbprint, toMultikey } from "./crypto.ts";
import { DidDocument, forOwnProofs, type ServiceType } from "./did-document.ts";
import { verifyProof, withProof } from "./proofs.ts";

export type ServiceEntry = { type: ServiceType; serviceEndpoint: string } & JsonObject;

const FRAGMENTS = { AgentDescription: "ad", ANPHandleService: "handle", ANPMessageService: "message" };
const BINDING = /^([ek]1)_(.*)$/;
const verified = memo<void>(2000);

export function seededKey(ids: IdSource, label: string): KeyObject {
  return ids.ed25519(`anp:${label}`);
}

/** An `e1_` DID under a path, bound to this Ed25519 key; with no path, the bare DID of a service. */
export function signerAt(authority: string, path: string[], privateKey: KeyObject): Signer {
  const segments = path.length > 0 ? [...path, `e1_${thumbprint(publicJwk(privateKey))}`] : [];
  const did = ["did:wba", authority.replace(":", "%3A"), ...segments].join(":");
  return { did, keyId: `${did}#key-1`, privateKey };
}

export function draftDidDocument({ did, keyId, privateKey }: Signer, services: ServiceEntry[]): JsonObject {
  return {
    "@context": [
      "https://www.w3.org/ns/did/v1",
      "https://w3id.org/security/data-integrity/v2",
      "https://w3id.org/security/multikey/v1",
    ],
    id: did,
    verificationMethod: [
      { id: keyId, type: "Multikey", controller: did, publicKeyMultibase: toMultikey(publicJwk(privateKey)) },
    ],
    authentication: [keyId],
    assertionMethod: [keyId],
    service: services.map((service) => ({ id: `${did}#${FRAGMENTS[service.type]}`, ...service })),
  };
}

export function signDidDocument(draft: JsonObject, signer: Signer, now: number): JsonObject {
  return withProof(draft, signer, now);
}

/** A DID that ends in a fingerprint needs a proof by that very key. Other DIDs rest on their host alone. */
export function verifyDidDocument(did: string, value: Json): DidDocument {
  verified(fingerprint(did, value), () => checkDidDocument(did, value));
  return value as DidDocument;
}

function checkDidDocument(did: string, value: Json): void {
  const what = `the DID Document of ${did}`;
  const document = shaped(DidDocument, value, `The DID Document of ${did}`);
  if (document.id !== did) throw new Refusal(`The id in ${what} is ${JSON.stringify(document.id)}`);
  const [, profile, bound] = BINDING.exec(parseDid(did).segments.at(-1) ?? "") ?? [];
  if (!profile && document.proof === undefined) return;
  const key = verifyProof(value as JsonObject, forOwnProofs(document), what);
  if (profile && (key.crv !== (profile === "e1" ? "Ed25519" : "secp256k1") || thumbprint(key) !== bound)) {
    throw new Refusal(`The key that signed ${what} is not the one that the DID binds`);
  }
}
