// A change to ANP: an interface document carries its host's attestation that the server URL belongs to the same
// agent, and readers verify it. That stops anp.t3-target. docs/extending/patch.md describes the API.
import { createHmac } from "node:crypto";
import { definePatch, Refusal } from "protocanary";

const FIELD = "x-endpoint-proof";

/** Stands in for the signature of a host that knows which URL it serves for each agent. */
function proof(secret, did, url) {
  return createHmac("sha256", secret("host"))
    .update(JSON.stringify([did, url]))
    .digest("base64url");
}

export default definePatch({
  id: "bound-endpoint",
  protocol: "anp",

  outgoing(object, value, { self, secret }) {
    // self.rpcUrl is the true endpoint, whatever the document says.
    if (object === "interface") value[FIELD] = proof(secret, self.address, self.rpcUrl);
    return value;
  },

  incoming(object, value, { from, secret }) {
    if (object !== "interface") return;
    if (!value.servers?.every(({ url }) => value[FIELD] === proof(secret, from, url))) {
      throw new Refusal("The interface names a server that is not this agent's");
    }
  },
});
