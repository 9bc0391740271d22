import type { Checkers } from "./conformance/check.ts";
import type { Protocol } from "./contract.ts";

/** The built-in stacks. Each is loaded when first used, since their libraries are slow to import. */
export const BUILT_IN_PROTOCOLS: Record<string, () => Promise<Protocol>> = {
  a2a: async () => (await import("./a2a/index.ts")).a2a,
  anp: async () => (await import("./anp/index.ts")).anp,
  bcs: async () => (await import("./bcs/index.ts")).bcs,
};

/** Their conformance checks, loaded in the same way. */
export const BUILT_IN_CHECKERS: Record<string, () => Promise<Checkers>> = Object.fromEntries(
  Object.keys(BUILT_IN_PROTOCOLS).map((id) => [
    id,
    async () => (await import(`./${id}/conformance/index.ts`)).checkers,
  ]),
);
