import { describe, expect, it } from "vitest";
import { groupOf, openCoordinator } from "./bench.ts";

const idsIn = ({ body }) => body.bots.map((entry) => entry.bot_uuid);

async function withVisibilities() {
  const bench = await openCoordinator();
  const [ann, ...others] = await bench.bots("ann", "public", "protected", "private");
  for (const bot of others) await bot.http("PUT", `/bots/${bot.id}/visibility`, { visibility: bot.id });
  return { ...bench, ann, guarded: others[1], secret: others[2] };
}

describe("the directory", () => {
  it("ranks by the whole profile, and shortens it to the summary and the names of skills", async () => {
    const { bot, http } = await openCoordinator({ searchResults: 2 });
    await bot("ann", { summary: "Travel" });
    await bot("bob", {
      summary: "Vendor help",
      domains: ["account"],
      skills: [{ name: "sql", description: "records" }],
    });
    await bot("cat", { summary: "Vendor help" });
    const found = await http("GET", "/actors/search?q=vendor+account+records+audit&current_bot_uuid=me");
    expect(found.body.bots).toMatchObject([
      { bot_uuid: "bob", score: 0.75, short_profile: "Vendor help; sql", dynamic_status: { status: "active" } },
      { bot_uuid: "cat", score: 0.25 },
    ]);
    expect(idsIn(await http("GET", "/actors/search?q=+&current_bot_uuid=me"))).toEqual([]);
  });

  it("filters and pages", async () => {
    const { bot, http } = await openCoordinator();
    const ann = await bot("ann", { skills: ["sql"], scopes: ["logs"] });
    await bot("anton", { domains: ["db"], summary: "Backups" });
    await bot("bob");
    const page = await http("GET", "/actors/list?current_bot_uuid=me&name=an&page_no=2&page_size=1");
    expect([idsIn(page), page.body.total]).toEqual([["anton"], 2]);
    const filters = {
      "skills=sql,go": ["ann"],
      "scopes=logs": ["ann"],
      "domains=db": ["anton"],
      "q=backup": ["anton"],
    };
    for (const [query, ids] of Object.entries(filters)) {
      expect(idsIn(await ann.http("GET", `/bots/discover?${query}`))).toEqual(ids);
    }
  });

  it("shows public and protected bots, or those that the viewer can work with", async () => {
    const { ann, secret } = await withVisibilities();
    const search = async (only) =>
      idsIn(await ann.http("GET", `/actors/search?q=x&current_bot_uuid=ann&cooperatable_only=${only}`));
    expect(await search(false)).toEqual(["protected", "public"]);
    expect(await search(true)).toEqual(["public"]);
    expect((await ann.http("GET", "/bots/private")).status).toBe(404);
    await secret.http("POST", "/friends/request", { to_bot: "ann" });
    expect(await search(false)).toEqual(["protected", "public"]);
    expect(await search(true)).toEqual(["private", "public"]);
    expect((await ann.http("GET", "/bots/private")).body.is_friend).toBe(true);
  });

  it("lets only a bot set its own visibility", async () => {
    const { ann } = await withVisibilities();
    expect((await ann.http("PUT", "/bots/private/visibility", { visibility: "public" })).status).toBe(403);
    expect((await ann.http("PUT", "/bots/ann/visibility", { visibility: "public" })).status).toBe(200);
  });
});

describe("visibility and friendship", () => {
  it.each([
    ["public", 200, 202, 200],
    ["protected", 403, 403, 201],
    ["private", 404, 404, 404],
  ])("a %s bot answers a stranger's invitation, chat and friend request with %i, %i, %i", async (id, ...statuses) => {
    const { ann, coordinator } = await withVisibilities();
    const invite = async () => (await ann.http("POST", "/groups", groupOf([ann, { id }]))).status;
    const chat = async () => (await ann.http("POST", `/bots/${id}/chat-async`, { message: "Hello" })).status;
    const befriend = async () => (await ann.http("POST", "/friends/request", { to_bot: id })).status;
    expect([await invite(), await chat(), await befriend()]).toEqual(statuses);
    coordinator.befriend("ann", id);
    expect([await invite(), await chat()]).toEqual([200, 202]);
  });

  it("lets only the receiver decide a request, and only once", async () => {
    const { ann, guarded } = await withVisibilities();
    const ask = (to_bot) => ann.http("POST", "/friends/request", { to_bot });
    expect((await ask("ann")).status).toBe(400);
    const { id } = (await ask("protected")).body.data;
    expect(await ask("protected")).toMatchObject({ status: 200, body: { data: { id, status: "pending" } } });
    expect((await guarded.http("GET", "/friends/requests?status=pending")).body.data).toMatchObject([{ id }]);
    expect((await guarded.http("GET", "/friends/requests?direction=sent")).body.data).toEqual([]);
    expect((await ann.http("POST", `/friends/requests/${id}/accept`)).status).toBe(403);
    expect((await ann.http("GET", "/bots/ann/friends")).body.data).toEqual([]);
    expect((await guarded.http("POST", `/friends/requests/${id}/accept`)).body).toEqual({ success: true });
    expect((await guarded.http("POST", `/friends/requests/${id}/reject`)).status).toBe(409);
    expect((await ann.http("GET", "/bots/ann/friends")).body.data).toMatchObject([{ bot_uuid: "protected" }]);
  });
});
