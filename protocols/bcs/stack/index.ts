import type { Protocol } from "../../stack/contract.ts";
import { bcsCodec } from "../codec/index.ts";
import { openNetwork } from "./adapter/network.ts";
import { OBJECTS, OPERATIONS, OPTIONS } from "./adapter/objects.ts";

/** The Bot Coordination Service: one coordinator, and a bot on it for each endpoint. */
export const bcs: Protocol = {
  id: "bcs",
  objects: OBJECTS,
  operations: OPERATIONS,
  options: OPTIONS,
  schemas: async () => (await import("./schemas.ts")).SCHEMAS,
  codec: bcsCodec,
  externalAgents: "dial",
  open: openNetwork,
};
