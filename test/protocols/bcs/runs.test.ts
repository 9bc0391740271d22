import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { bearer, final, groupOf, openCoordinator } from "./bench.ts";

describe("one-to-one chat", () => {
  async function openRun() {
    const bench = await openCoordinator();
    const [ann, bob, cat] = await bench.bots("ann", "bob", "cat");
    bob.respond = () => ({ ok: true, payload: { run_id: "mine" } });
    const { body } = await ann.http("POST", "/bots/bob/chat-async", { message: "Hello", from: "The boss" });
    const event = { run_id: "mine", bcs_group_id: body.session_id };
    return { ...bench, ann, bob, cat, event, path: `/chat/runs/${body.run_id}`, id: body.run_id };
  }

  it("streams under the bot's own run id, to its caller alone", async () => {
    const { ann, bob, cat, event, path, id, clock } = await openRun();
    expect(bob.heard[0].params.session_context).toMatchObject({ from: "The boss", from_bot_id: "ann" });
    await cat.emit(final(event.bcs_group_id, "Not mine", { run_id: id }));
    for (const delta_text of ["Hel", "lo"]) await bob.emit({ ...event, state: "delta", delta_text });
    const { body } = await ann.http("GET", `${path}?wait_ms=30000&since_version=0`);
    expect(body).toMatchObject({ state: "running", response: { content: "Hello" }, is_terminal: false });
    const polled = ann.http("GET", `${path}?wait_ms=30000&since_version=${body.version}`);
    await bob.emit({ ...event, state: "final" });
    expect((await polled).body).toMatchObject({ state: "completed", response: { content: "Hello" } });
    expect((await cat.http("GET", path)).status).toBe(403);
    clock.advance(121);
    expect((await ann.http("GET", path)).status).toBe(404);
  });

  it("is cancelled by chat.abort, after which a final changes nothing", async () => {
    const { ann, bob, cat, event, path } = await openRun();
    expect((await cat.http("POST", `${path}/cancel`)).status).toBe(403);
    expect((await ann.http("POST", `${path}/cancel`)).body).toMatchObject({ cancelled: true, state: "cancelled" });
    expect(bob.heard[1]).toMatchObject({ method: "chat.abort", params: { run_id: "mine" } });
    await bob.emit(final(event.bcs_group_id, "Late", event));
    expect((await ann.http("POST", `${path}/cancel`)).body).toMatchObject({
      cancelled: false,
      response: { content: "" },
    });
  });

  it("fails on the agent stream's error, and on no other telemetry", async () => {
    const { ann, bob, event, path } = await openRun();
    await bob.emit({ ...event, stream: "tool", ts: 1, data: {} }, "agent");
    expect((await ann.http("GET", path)).body.state).toBe("submitted");
    await bob.emit({ ...event, stream: "error", ts: 1, data: {} }, "agent");
    expect((await ann.http("GET", path)).body.state).toBe("failed");
  });

  it("fails at its deadline", async () => {
    const { ann, path, clock } = await openRun();
    clock.advance(30 * 60);
    expect((await ann.http("GET", path)).body.state).toBe("submitted");
    clock.advance(1);
    expect((await ann.http("GET", path)).body).toMatchObject({ state: "failed", error_message: "The run timed out" });
  });

  it("blocks until the answer, the timeout or the news that the bot is offline", async () => {
    const [ann, bob] = await (await openCoordinator()).bots("ann", "bob");
    const chat = (more) => ann.http("POST", "/bots/bob/chat", { message: "Hello", ...more });
    expect((await chat({ timeout_ms: 1 })).status).toBe(504);
    const answered = chat({ session_id: "s" });
    await expect.poll(() => bob.heard.length).toBe(3);
    await bob.emit(final("s", "Hi", { run_id: bob.heard[2].id }));
    expect((await answered).body).toEqual({
      delivered: true,
      bot_uuid: "bob",
      session_id: "s",
      response: { content: "Hi" },
    });
    bob.close();
    await expect.poll(async () => (await chat({ timeout_ms: 1 })).status).toBe(404);
  });
});

describe("a provider", () => {
  async function openProvider(webhook_url = "https://hook.example/bcn") {
    const bench = await openCoordinator();
    const { net, http, coordinator } = bench;
    const hook = { calls: [], reply: async () => ({ ok: true }) };
    net.serve("hook.example", async (request, response) => {
      const body = JSON.parse(await text(request));
      hook.calls.push({ headers: request.headers, body });
      response.end(JSON.stringify(await hook.reply(body)));
    });
    const register = (headers) =>
      http("POST", "/providers", { name: "Host", webhook_url, auth: { mode: "static_bearer" } }, headers);
    const provider = (await register({ cookie: coordinator.login(1) })).body;
    const add = (ref, token = provider.provider_admin_token) =>
      http("POST", `/providers/${provider.provider_id}/bots`, { name: "Hosted", provider_bot_ref: ref }, bearer(token));
    const hosted = (await add("one")).body;
    const ann = await bench.bot("ann");
    await ann.http("POST", "/groups", groupOf([{ id: hosted.bot_uuid }, ann], { id: "g" }));
    const ask = async () => (await ann.http("POST", "/groups/g/chat", { message: "Hello" })).body;
    const callBack = (run_id, headers, state = "final") =>
      http(
        "POST",
        "/bot/events",
        { run_id, seq: 1, state, message: { text: "@ann Hi" } },
        { ...bearer(hosted.bot_runtime_token), "x-bcn-provider-id": provider.provider_id, ...headers },
      );
    return { ...bench, hook, provider, hosted, ann, register, add, ask, callBack };
  }

  it("gets chat.send at its webhook with its credentials, and its callback is relayed once", async () => {
    const { hook, provider, ann, ask, callBack, frames } = await openProvider();
    expect((await ask()).delivered).toBe(true);
    const [{ headers, body }] = hook.calls;
    expect(headers).toMatchObject({ ...bearer(provider.bcs_to_provider_token), "x-bcn-protocol-version": "1.0" });
    expect(body).toMatchObject({ method: "chat.send", bcn_group_id: "g", to_bot: { provider_bot_ref: "one" } });
    expect((await callBack(body.id)).body).toEqual({ ok: true, delivered_count: 1, failed_count: 0 });
    expect(await callBack(body.id)).toMatchObject({ status: 410, body: { error: "run_terminated" } });
    expect(ann.heard).toMatchObject([{ method: "chat.send", params: { session_context: { message: "ann Hi" } } }]);
    for (const token of [provider.bcs_to_provider_token, provider.provider_admin_token]) {
      expect(JSON.stringify(frames)).not.toContain(token);
    }
  });

  it("keeps its bot's id from any socket", async () => {
    const { dial, hosted } = await openProvider();
    const { error } = await (await dial()).call("bot.connect", { bot_id: hosted.bot_uuid });
    expect(error.code).toBe("bot_delivery_is_provider");
  });

  it("fails a delivery, and not the coordinator, with a reply that is too large", async () => {
    const { hook, ask } = await openProvider();
    hook.reply = async () => "x".repeat(8 * 1024 * 1024);
    expect((await ask()).delivery_results).toMatchObject([{ success: false, error: expect.stringContaining("8 MiB") }]);
  });

  it("may call back at any moment inside the advertised deadline, and not after", async () => {
    const { hook, ask, callBack, clock } = await openProvider();
    await ask();
    await ask();
    const [first, second] = hook.calls.map(({ body }) => body);
    clock.advance(first.timeout_ms / 1000);
    expect((await callBack(first.id)).status).toBe(200);
    clock.advance(1);
    expect((await callBack(second.id)).body.error).toBe("run_terminated");
    hook.reply = async ({ id }) => (await callBack(id)).body;
    expect((await ask()).delivered).toBe(true);
  });

  it("has a callback refused for each single fault", async () => {
    const { hook, add, ask, callBack } = await openProvider();
    const sibling = (await add("two")).body;
    await ask();
    const { id } = hook.calls[0].body;
    const errorOf = async (...args) => (await callBack(...args)).body.error;
    expect(await errorOf(id, bearer("wrong"))).toBe("unauthorized");
    expect(await errorOf(id, { "x-bcn-provider-id": "another" })).toBe("provider_id_mismatch");
    expect(await errorOf(id, bearer(sibling.bot_runtime_token))).toBe("forbidden");
    expect(await errorOf(id, {}, "delta")).toBe("invalid_request");
    expect(await errorOf("none")).toBe("run_not_found");
    expect(await errorOf(id)).toBeUndefined();
  });

  it("is added by a human, adds bots only with its own token, and keeps them off the socket", async () => {
    const { register, add, hosted, dial, coordinator } = await openProvider();
    const another = (await register({ cookie: coordinator.login(2) })).body;
    expect((await register({})).status).toBe(401);
    expect((await add("two", hosted.bot_runtime_token)).status).toBe(401);
    expect((await add("two", another.provider_admin_token)).status).toBe(403);
    expect([(await add("one")).status, (await add("two")).status]).toEqual([409, 200]);
    const peer = await dial();
    expect((await peer.call("bot.connect", { token: hosted.bot_runtime_token })).error.code).toBe(
      "bot_delivery_is_provider",
    );
    await peer.closed;
  });

  it("fails the delivery when its webhook refuses, or is not a host of the testbed", async () => {
    const { hook, ask } = await openProvider();
    hook.reply = async () => ({ ok: false, error: { code: "rate_limited", message: "Slow down", retryable: true } });
    expect((await ask()).delivery_results).toMatchObject([{ success: false, error: "Slow down" }]);
    const elsewhere = await openProvider("https://unserved.example/bcn");
    expect((await elsewhere.ask()).delivery_results[0].error).toMatch(/was not contacted/);
  });
});
