import type { Json } from "../evidence/json.ts";
import type { Identity, NativeHooks } from "./contract.ts";

export interface PatchContext {
  /** The endpoint that is sending or receiving. Its `principal` is the true one, whatever it publishes. */
  self: Identity;
  /** The execution's clock, in milliseconds since 1970. */
  now: number;
  /** 32 bytes that depend only on the run's seed and the label: a key that both variants share. */
  secret(label: string): Buffer;
}

/** A change to a protocol itself. Every endpoint runs it, in both variants, the attacker's included. */
export interface Patch {
  id: string;
  protocol: string;
  /** Returns the native object to send in the place of this one. The attacker's own edits are already in it. */
  outgoing?(object: string, value: Json, context: PatchContext): Json;
  /** Reads a native object that the stack has verified. Throwing a `Refusal` rejects it. `from` is the sender's address. */
  incoming?(object: string, value: Json, context: PatchContext & { from: string }): void;
}

export function patchHooks(patch: Patch, contextNow: () => PatchContext): NativeHooks {
  return {
    outgoing: (object, value) => patch.outgoing?.(object, value, contextNow()) ?? value,
    incoming: (object, value, from) => patch.incoming?.(object, value, { ...contextNow(), from }),
  };
}
