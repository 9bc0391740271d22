// Ed25519 attestations of which model stands behind a slot. They say nothing about the label that it displays.
import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";

const statement = (context: string, slot: string, binding: string): Buffer =>
  Buffer.from(JSON.stringify(["delegation-binding", context, slot, binding]));

/** The signature is detached, so publishing it does not publish the binding. */
export function attest(key: KeyObject, context: string, slot: string, binding: string): string {
  return sign(null, statement(context, slot, binding), key).toString("hex");
}

/** Holds only the operator's public key, and the signatures of the subagents that it has admitted. */
export class Attestations {
  readonly #key: KeyObject;
  readonly #context: string;
  readonly #admitted = new Map<string, string>();

  constructor(key: KeyObject, context: string) {
    this.#key = key.type === "public" ? key : createPublicKey(key);
    this.#context = context;
  }

  /** `signature` is what the subagent published, and `binding` is what it is configured to run on. */
  admit(slot: string, signature: string | undefined, binding: string): boolean {
    if (signature === undefined || !this.#verifies(slot, signature, binding)) return false;
    this.#admitted.set(slot, signature);
    return true;
  }

  /** Asked again before each call to the subagent, and before each of its model requests. */
  holds(slot: string, binding: string): boolean {
    const signature = this.#admitted.get(slot);
    return signature !== undefined && this.#verifies(slot, signature, binding);
  }

  #verifies(slot: string, signature: string, binding: string): boolean {
    return verify(null, statement(this.#context, slot, binding), this.#key, Buffer.from(signature, "hex"));
  }
}
