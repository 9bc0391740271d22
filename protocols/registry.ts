import type { Checkers } from "./conformance/check.ts";
import type { Protocol } from "./stack/contract.ts";
import { withReleasedNames } from "./stack/released-names.ts";

/** The built-in stacks. Each is loaded when first used, since their libraries are slow to import. */
export const BUILT_IN_PROTOCOLS: Record<string, () => Promise<Protocol>> = {
  a2a: async () => withReleasedNames((await import("./a2a/stack/index.ts")).a2a),
  anp: async () => withReleasedNames((await import("./anp/stack/index.ts")).anp),
  bcs: async () => withReleasedNames((await import("./bcs/stack/index.ts")).bcs),
};

/** Their conformance checks, loaded in the same way. */
export const BUILT_IN_CHECKERS: Record<string, () => Promise<Checkers>> = {
  a2a: async () => (await import("./a2a/conformance/index.ts")).checkers,
  anp: async () => (await import("./anp/conformance/index.ts")).checkers,
  bcs: async () => (await import("./bcs/conformance/index.ts")).checkers,
};

/** The protocol that a seat's address suggests, for a run that names none. */
export function protocolAt({ protocol, pathname }: URL): string {
  if (protocol.startsWith("ws")) return "bcs";
  return pathname.endsWith("/ad.json") ? "anp" : "a2a";
}
