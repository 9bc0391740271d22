import type { Protocol } from "./contract.ts";

/** The built-in stacks. Each is loaded when first used, since their libraries are slow to import. */
export const BUILT_IN_PROTOCOLS: Record<string, () => Promise<Protocol>> = {
  a2a: async () => (await import("./a2a/index.ts")).a2a,
  anp: async () => (await import("./anp/index.ts")).anp,
  bcs: async () => (await import("./bcs/index.ts")).bcs,
};
