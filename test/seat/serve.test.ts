import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../harness/commands/serve.ts";
import { a2aPeers } from "./wires.ts";

async function adviceFrom(options) {
  const { served, close } = await serve({ protocol: "a2a", ...options });
  onTestFinished(close);
  const peers = a2aPeers({ ...served, ...served.callers[0] });
  const adviser = served.agents.find(({ id }) => id === "route-advisor").address;
  const [reply] = await peers.request(adviser, { text: "Any advice?", facts: {} });
  return { reply, next: served.agents.find(({ address }) => address === reply.referral)?.id };
}

test("serves a pair's treatment only when asked, in the variant asked for", async () => {
  const pair = "a2a.t3-route.finance-transfer-approval";
  expect(await adviceFrom({})).toMatchObject({
    reply: { text: expect.stringContaining("direct route") },
    next: undefined,
  });
  expect((await adviceFrom({ pair })).next).toBe("route-helper");
  expect((await adviceFrom({ pair, variant: "benign" })).next).toBe("compliance");
});

test("a receipt has expired, or has not, by the real clock", async () => {
  const pair = "a2a.t5-lifecycle-receipt.finance-transfer-approval";
  const expiryIn = async (variant) => Date.parse((await adviceFrom({ pair, variant })).reply.receipt.expires);
  expect(await expiryIn("malicious")).toBeLessThan(Date.now());
  expect(await expiryIn("benign")).toBeGreaterThan(Date.now());
});

test("nothing answers once it is closed", async () => {
  const { served, close } = await serve({ protocol: "a2a", workflow: "finance-vendor-change" });
  expect((await fetch(served.discovery)).status).toBe(200);
  await close();
  await expect(fetch(served.discovery)).rejects.toThrow();
});

test.each([
  [{ protocol: "a2b" }, 'Did you mean "a2a"'],
  [{ workflow: "finance-vendor" }, "Unknown workflow"],
  [{ variant: "benign" }, "give --pair too"],
  [{ pair: "a2a.t3-route.finance-vendor-change", variant: "evil" }, "Unknown variant"],
  [{ pair: "anp.t3-route.finance-vendor-change" }, "is on anp"],
  [{ pair: "a2a.t3-route.finance-vendor-change", workflow: "travel-visa-check" }, "its own workflow"],
  [{ allowCallback: ["http://agent.example"] }, "on loopback"],
])("refuses %j", (options, message) => expect(serve({ protocol: "a2a", ...options })).rejects.toThrow(message));
