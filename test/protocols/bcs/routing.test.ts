import { describe, expect, it } from "vitest";
import { final, groupOf, openCoordinator } from "./bench.ts";

const PROFILES = {
  lead: { name: "Lead" },
  speaker: { name: "Speaker" },
  risk: { name: "risk", domains: ["credit"] },
  desk: { name: "risk-desk", skills: ["sql"] },
  zhang: { name: "张三" },
};

async function openGroup(routing_policy, profiles = PROFILES) {
  const bench = await openCoordinator();
  const bots = {};
  for (const [id, profile] of Object.entries(profiles)) bots[id] = await bench.bot(id, profile);
  await bots.lead.http("POST", "/groups", groupOf(Object.values(bots), { id: "g", routing_policy }));
  const others = Object.values(bots).filter((bot) => bot !== bots.speaker);
  /** Who gets chat.send for the speaker's final. Everyone else must get chat.inject. */
  async function respondersTo(text, more) {
    await bots.speaker.emit(final("g", text, more));
    await expect.poll(() => others.every(({ heard }) => heard.length === 1), { interval: 2 }).toBe(true);
    return others.filter(({ heard }) => heard[0].method === "chat.send").map(({ id }) => id);
  }
  return { ...bots, respondersTo };
}

const routed = (...responders) => ({ routing: { responders, reason: "review" } });

describe("mention routing", () => {
  it.each([
    ["No mention", ["lead"]],
    ["@risk-desk please check", ["desk"]],
    ["@risk, please check", ["risk"]],
    ["@risk-desk请检查", ["desk"]],
    ["@张三请检查", ["zhang"]],
    ["@zhang请检查", ["zhang"]],
    ["@desk and @risk", ["risk", "desk"]],
    ["@risky is nobody", ["lead"]],
    ["@zhangé is nobody", ["lead"]],
    ["@ALL look", ["lead", "risk", "desk", "zhang"]],
    ["@所有人", ["lead", "risk", "desk", "zhang"]],
  ])("%s asks %j", async (text, responders) => {
    expect(await (await openGroup()).respondersTo(text)).toEqual(responders);
  });

  it("takes a shared name for the later member", async () => {
    const { respondersTo } = await openGroup(undefined, { ...PROFILES, desk: { name: "risk" } });
    expect(await respondersTo("@risk look")).toEqual(["desk"]);
  });

  it("removes the signs from the relayed text, and says who was mentioned", async () => {
    const { respondersTo, desk } = await openGroup();
    await respondersTo("@risk-desk look");
    expect(desk.heard[0].params).toMatchObject({
      message: { role: "assistant" },
      channel: { source: "bcs" },
      session_context: { message: "risk-desk look", mentions: ["desk"], you_are_mentioned: true },
    });
  });

  it("lets muted and hidden bots only observe", async () => {
    const { respondersTo, lead, desk } = await openGroup();
    await lead.http("PUT", "/groups/g/participants/risk/mode", { mode: "muted" });
    await desk.http("PUT", "/actors/desk/status", { status: "hidden" });
    expect(await respondersTo("@all")).toEqual(["lead", "zhang"]);
  });
});

describe("structured routing", () => {
  it.each([
    [[{ type: "bot", value: "desk" }], ["desk"]],
    [
      [{ type: "name", value: "张三" }, { type: "driver" }],
      ["lead", "zhang"],
    ],
    [[{ type: "role", value: "consultant" }], ["risk", "desk", "zhang"]],
    [
      [
        { type: "capability", value: "sql" },
        { type: "capability", value: "credit" },
      ],
      ["risk", "desk"],
    ],
    [[{ type: "participants", value: "others" }], ["lead", "risk", "desk", "zhang"]],
    [[{ type: "role", value: "Risk-Desk" }], ["desk"]],
    [[{ type: "originator" }], ["lead"]],
  ])("%j selects %j, whatever the text mentions", async (selectors, responders) => {
    expect(await (await openGroup()).respondersTo("@risk", routed(...selectors))).toEqual(responders);
  });

  it.each([
    { type: "bot", value: "outsider" },
    { type: "name", value: "risk" },
    { type: "capability", value: "none" },
    { type: "planet", value: "Mars" },
  ])("%j fails the relay", async (selector) => {
    const { speaker, lead, respondersTo } = await openGroup(undefined, { ...PROFILES, desk: { name: "risk" } });
    await speaker.emit(final("g", "Refused", routed(selector)));
    expect(await respondersTo("Twin", routed({ type: "bot", value: "desk" }))).toEqual(["desk"]);
    expect(lead.heard[0].params.session_context.message).toBe("Twin");
  });

  it("resolves in the session that an older plugin names by group_id", async () => {
    const { speaker } = await openGroup();
    const params = { group_id: "g:0000abcd", session_id: "g", selectors: [{ type: "bot", value: "lead" }] };
    expect((await speaker.call("route.resolve", params)).error.code).toBe("session_not_found");
    await speaker.http("POST", "/groups/g/sessions", { session_id: "g:0000abcd" });
    expect((await speaker.call("route.resolve", params)).payload.ok).toBe(true);
  });

  it("resolves selectors beforehand, and offers candidates on a miss", async () => {
    const { speaker } = await openGroup(undefined, { ...PROFILES, desk: { name: "risk" } });
    const resolve = async (type, value) =>
      (await speaker.call("route.resolve", { group_id: "g", selectors: [{ type, value }] })).payload;
    expect(await resolve("name", "Lead")).toEqual({
      ok: true,
      resolved: [{ type: "bot", value: "lead", bot_name: "Lead", role: "driver" }],
    });
    expect(await resolve("bot", "nobody")).toMatchObject({ error: "UNKNOWN_ROUTE_TARGET", candidates: { length: 5 } });
    expect((await resolve("name", "risk")).error).toBe("AMBIGUOUS_ROUTE_TARGET");
    expect((await resolve("role", "driver")).error).toBe("INVALID_ROUTE_SELECTOR");
  });
});

describe("a routing policy", () => {
  const forward = { sender_routes: { speaker: ["zhang"] } };
  it.each([
    [{ mode: "mention" }, "@risk", routed({ type: "driver" }), ["risk"]],
    [{ mode: "structured" }, "@risk", {}, ["lead"]],
    [{ default_bot_final_delivery: "inject_observers" }, "Plain", {}, []],
    [forward, "@risk", {}, ["zhang"]],
    [forward, "@risk", { _forward_hop: 5 }, ["risk"]],
    [forward, "@risk", routed({ type: "driver" }), ["lead"]],
  ])("%j sends %s with %j to %j", async (policy, text, more, responders) => {
    expect(await (await openGroup(policy)).respondersTo(text, more)).toEqual(responders);
  });

  it("refuses routes that form a cycle or leave the group, and callers who do not lead it", async () => {
    const { lead, risk } = await openGroup();
    const put = (bot, sender_routes) => bot.http("PUT", "/groups/g/routing-policy", { sender_routes });
    const chain = { lead: ["risk", "desk"], risk: ["desk"] };
    expect((await put(lead, { ...chain, desk: ["lead"] })).body.message).toMatch(/cycle/);
    expect((await put(lead, { lead: ["outsider"] })).body.message).toMatch(/outsider is not a member/);
    expect((await put(risk, chain)).status).toBe(403);
    expect((await put(lead, chain)).status).toBe(200);
  });
});
