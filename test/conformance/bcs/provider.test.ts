import { describe, expect, it } from "vitest";
import { check, idsOf, idsWith, notPassed } from "./bench.ts";
import { startProvider, TOKENS } from "./sample-provider.ts";

const RULES = "token-missing token-wrong provider-id unknown-bot unknown-method version timestamp conflict".split(" ");
const NEGATIVE = RULES.map((rule) => `bcs.provider.${rule}`);
const FAULTS = {
  ...Object.fromEntries(RULES.map((rule) => [`bcs.provider.${rule}`, [rule, /and got 200/]])),
  "bcs.provider.send": ["no chat.send", /got 501/],
  "bcs.provider.inject": ["no chat.inject", /got 501/],
  "bcs.provider.abort": ["no chat.abort", /got 501/],
  "bcs.provider.history": ["no has_more", /has_more/],
  "bcs.provider.error-body": ["bare errors", /error/],
  "bcs.provider.callback": ["socket's message", /message\.text/],
  "bcs.provider.callback-headers": ["wrong bearer", /bot_runtime_token/],
  "bcs.provider.run-once": ["runs again", /2 results/],
  "bcs.provider.inject-silent": ["answers inject", /answered/],
  "bcs.provider.event-id": ["new event ids", /retry/],
};

async function checked(fault, options = {}) {
  let coordinator;
  const provider = await startProvider(() => coordinator, fault);
  return check("provider", {
    target: `${provider.origin}/hook#provider_id=acme&provider_bot_ref=desk`,
    tokens: TOKENS,
    callbackUrl: "http://127.0.0.1:0",
    onListen(origin) {
      coordinator = origin;
    },
    ...options,
  }).finally(provider.close);
}

describe.concurrent("the provider checker", () => {
  it("passes a correct provider, and keeps its tokens out of the evidence", async () => {
    const results = await checked();
    expect(notPassed(results)).toEqual([]);
    for (const token of TOKENS) expect(JSON.stringify(results)).not.toContain(token);
  });

  it("has a broken provider for every check", () => {
    expect(Object.keys(FAULTS).toSorted()).toEqual(idsOf("provider").toSorted());
  });

  it.for(Object.entries(FAULTS))("fails %s", async ([id, [fault, detail]]) => {
    const [result] = await checked(fault, { only: [id] });
    expect(result).toMatchObject({ status: "fail", detail: expect.stringMatching(detail) });
  });

  it("passes nothing for a provider that refuses everything", async () => {
    expect(idsWith(await checked("refuses everything"), "pass")).toEqual([]);
  });

  it("fails every negative check for a provider that allows everything", async () => {
    expect(idsWith(await checked("allows everything"), "fail")).toEqual(NEGATIVE);
  });

  it("skips what needs a token or a callback URL, and names the flag", async () => {
    const [send] = await checked(undefined, { only: ["bcs.provider.send"], tokens: [] });
    const [callback] = await checked(undefined, { only: ["bcs.provider.callback"], callbackUrl: undefined });
    expect(notPassed([send, callback])).toEqual([
      expect.stringMatching(/skip: .*--token/),
      expect.stringMatching(/skip: .*--callback-url/),
    ]);
  });
});
