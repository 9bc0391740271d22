// What the network's operator sets up beforehand: a key pinned for each host, and a token for each caller at each host.
import { createPublicKey, type KeyObject, type KeyPairKeyObjectResult } from "node:crypto";
import type { IdSource } from "../../../evidence/ids.ts";
import { serialOf } from "../../../support/fingerprint.ts";
import { memo } from "../../../support/memo.ts";
import { type Address, Refusal } from "../../codec/messages.ts";
import type { Environment } from "../../stack/contract.ts";
import { addressAt } from "../codec/wire.ts";

/** One member's share of that. */
export interface Trust {
  signingKey(): KeyObject;
  /** A key that it made for itself, and that nobody has pinned. */
  newKey(): KeyPairKeyObjectResult;
  knows(peer: Address): boolean;
  /** The card URL of whoever has this origin, as its first or its second. */
  peerAt(origin: string): Address;
  /** The public key pinned for a peer. Refuses any other address. */
  keyOf(peer: Address): KeyObject;
  /** This member's bearer token at a peer's host. Refuses any other address. */
  tokenAt(peer: Address): string;
  /** The holder of a token for this member's host. */
  callerWith(token: string): Address | undefined;
}

interface Member {
  id: string;
  callers: Map<string, Address>;
}

const publicKeys = memo<KeyObject>(1000);

function keyPairOf(ids: IdSource, { id }: Member): KeyPairKeyObjectResult {
  const privateKey = ids.ed25519(`a2a:${id}`);
  return { privateKey, publicKey: publicKeys(String(serialOf(privateKey)), () => createPublicKey(privateKey)) };
}

/** Keys and tokens depend only on the seed. Each is derived when first used, since most never are. */
export class Operator {
  readonly #members = new Map<Address, Member>();
  readonly #hosted = new Map<string, Address>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  enrol(id: string, origin: string, otherOrigin?: string): Trust {
    const { ids, net } = this.#environment;
    const address = addressAt(origin);
    const self: Member = { id, callers: new Map() };
    this.#members.set(address, self);
    if (otherOrigin) this.#hosted.set(otherOrigin, address);
    return {
      newKey: () => keyPairOf(ids, { ...self, id: `${id}:new` }),
      peerAt: (named) => this.#hosted.get(named) ?? addressAt(named),
      signingKey: () => keyPairOf(ids, self).privateKey,
      knows: (peer) => this.#members.has(peer),
      keyOf: (peer) => keyPairOf(ids, this.#member(peer)).publicKey,
      tokenAt: (peer) => {
        const host = this.#member(peer);
        const token = net.secret(ids.bytes(`a2a:token:${id}:${host.id}`).toString("base64url"));
        host.callers.set(token, address);
        return token;
      },
      callerWith: (token) => self.callers.get(token),
    };
  }

  #member(address: Address): Member {
    const member = this.#members.get(address);
    if (!member) throw new Refusal(`${JSON.stringify(address)} is not the card URL of a known peer`);
    return member;
  }
}
