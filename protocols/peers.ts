import { a2aPeers } from "./a2a/peer/index.ts";
import { anpPeers } from "./anp/peer/index.ts";
import { bcsPeers } from "./bcs/peer/index.ts";
import type { PeerKit } from "./peer/contract.ts";

/** The peers that `attack` can play. Each loads its server when it is started. */
export const BUILT_IN_PEERS: Record<string, PeerKit> = { a2a: a2aPeers, anp: anpPeers, bcs: bcsPeers };
