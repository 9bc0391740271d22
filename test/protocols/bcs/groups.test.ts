import { describe, expect, it } from "vitest";
import { final, groupOf, openCoordinator } from "./bench.ts";

const textsOf = ({ heard }) => heard.map(({ params }) => params.session_context.message);

async function openGroup(settings, more) {
  const bench = await openCoordinator(settings);
  const [ann, bob, cat, dan] = await bench.bots("ann", "bob", "cat", "dan");
  await ann.http("POST", "/groups", groupOf([ann, bob, cat], { id: "g", ...more }));
  return { ...bench, ann, bob, cat, dan };
}

describe("a group", () => {
  it("is closed to outsiders until its originator or driver adds them", async () => {
    const { ann, bob, dan } = await openGroup();
    const tries = async () => [
      (await dan.http("GET", "/groups/g")).status,
      (await dan.http("POST", "/groups/g/chat", { message: "Hello" })).status,
      (await dan.http("GET", "/sessions/g/messages")).status,
      (await dan.call("route.resolve", { group_id: "g", selectors: [] })).ok,
    ];
    await dan.emit(final("g", "Unheard"));
    expect(await tries()).toEqual([403, 403, 403, false]);
    expect((await bob.http("POST", "/groups/g/members", { bot_uuid: "dan" })).status).toBe(403);
    expect((await ann.http("POST", "/groups/g/members", { bot_uuid: "dan", role: "driver" })).status).toBe(400);
    expect((await ann.http("POST", "/groups/g/members", { bot_uuid: "dan" })).status).toBe(200);
    expect(await tries()).toEqual([200, 200, 200, true]);
    expect(textsOf(ann)).toEqual(["Hello"]);
  });

  it("lets no bot speak or originate as another", async () => {
    const { ann, bob } = await openGroup();
    const chat = (from) => bob.http("POST", "/groups/g/chat", { message: "Hello", from });
    const create = (originator) => bob.http("POST", "/groups", groupOf([ann, bob], { originator }));
    expect((await chat("ann")).body).toEqual({ error: "A bot may post only as itself", status: 403 });
    expect([(await chat("bob")).status, (await create("ann")).status, (await create("bob")).status]).toEqual([
      200, 403, 200,
    ]);
  });

  it.each([
    [{ membersPerGroup: 3 }, ["dan", "ann", "bob", "cat"], ["dan", "ann", "bob"], /at most 3 members/],
    [{ groupsDriven: 1 }, ["ann", "dan"], ["dan", "ann"], /ann already drives 1/],
    [{ groupsJoined: 1 }, ["dan", "bob"], ["dan"], /bob is already in 1/],
  ])("keeps the limit %j", async (settings, over, within, reason) => {
    const { dan } = await openGroup(settings);
    const create = (ids) => dan.http("POST", "/groups", groupOf(ids.map((id) => ({ id }))));
    expect((await create(over)).body.message).toMatch(reason);
    expect((await create(within)).status).toBe(200);
  });

  it("reports each delivery, with those that were refused or never acknowledged", async () => {
    const { ann, bob, cat, dan } = await openGroup({ acknowledgeWithinMs: 500 });
    await ann.http("POST", "/groups/g/members", { bot_uuid: "dan" });
    cat.respond = () => ({ ok: false, error: { code: "BUSY", message: "Not now", retryable: true } });
    dan.respond = () => undefined;
    expect((await bob.http("POST", "/groups/g/chat", { message: "Hello" })).body).toMatchObject({
      delivered: true,
      failed_count: 2,
      delivery_results: [
        { bot_uuid: "cat", delivery_type: "inject", success: false, error: "Not now" },
        { bot_uuid: "dan", success: false, error: "dan did not acknowledge chat.inject" },
        { bot_uuid: "ann", delivery_type: "send", success: true },
      ],
    });
  });

  it("relays a repeated final, up to the limit of turns, and again once a member posts", async () => {
    const { ann, bob } = await openGroup({ relayedTurns: 2 });
    for (const text of ["One", "Two", "Three"]) await bob.emit(final("g", text));
    expect((await bob.http("GET", "/groups/g")).body.status).toBe("inactive");
    await bob.http("POST", "/groups/g/chat", { message: "Go on" });
    await bob.emit(final("g", "Four"));
    await expect.poll(() => textsOf(ann)).toEqual(["One", "Two", "Go on", "Four"]);
  });

  it("aborts its open runs when it is deleted", async () => {
    const { ann, bob, coordinator } = await openGroup();
    await bob.http("POST", "/groups/g/chat", { message: "Hello" });
    expect((await bob.http("DELETE", "/groups/g")).status).toBe(403);
    expect((await ann.http("DELETE", "/groups/g")).body).toEqual({ deleted: true, id: "g" });
    expect(ann.heard[1]).toMatchObject({ method: "chat.abort", params: { run_id: ann.heard[0].id } });
    await coordinator.settled("g");
    expect((await ann.http("GET", "/groups/g")).status).toBe(404);
  });
});

describe("a session", () => {
  it("has its own roster and messages, and takes none once complete", async () => {
    const { ann, bob, dan, clock } = await openGroup();
    expect((await ann.http("POST", "/groups/g/sessions", { session_id: "h:0000abcd" })).status).toBe(400);
    const { id } = (await ann.http("POST", "/groups/g/sessions", {})).body;
    await ann.http("POST", "/groups/g/members", { bot_uuid: "dan" });
    const say = (message) => ann.http("POST", `/sessions/${id}/chat`, { message });
    const read = async (path) => (await bob.http("GET", path)).body.messages.map(({ content }) => content);
    await say("First");
    clock.advance(1);
    await say("Second");
    expect([bob.heard[0].params.bcs_group_id, dan.heard]).toEqual([expect.stringMatching(/^g:[0-9a-f]{8}$/), []]);
    expect(await read(`/sessions/${id}/messages?limit=1`)).toEqual(["Second"]);
    expect(await read(`/sessions/${id}/messages?before=${clock.now()}`)).toEqual(["First"]);
    expect(await read("/sessions/g:00000000/messages")).toEqual([]);
    expect((await bob.http("POST", `/sessions/${id}/complete`)).status).toBe(403);
    expect((await ann.http("POST", `/sessions/${id}/complete`)).body.status).toBe("completed");
    expect((await say("Third")).body.error).toMatch(/has ended/);
  });

  it("asks one member after another for chat.history when the coordinator keeps none", async () => {
    const { ann, bob, cat } = await openGroup({ historyFrom: "bots" });
    const messages = [{ role: "user", content: "Kept", timestamp: 1 }];
    ann.respond = () => ({ ok: false, error: { code: "NOT_FOUND", message: "Unsupported", retryable: false } });
    bob.respond = () => ({ ok: true, payload: { messages } });
    expect((await cat.http("GET", "/sessions/g/messages?limit=5")).body.messages).toEqual(messages);
    expect(bob.heard).toMatchObject([{ method: "chat.history", params: { session_key: "g", limit: 5 } }]);
    expect(cat.heard).toEqual([]);
  });
});

describe("tasks", () => {
  const SESSION = "g:00000000";
  const task = { group_id: SESSION, target_bot: "BOB", message: "Check" };

  it("go to one worker, whose result alone reaches the manager, once", async () => {
    const { ann, bob, cat } = await openGroup({}, { group_strategy: "manager_worker" });
    const complete = () => ann.call("task.complete", { group_id: SESSION, summary: "Done" });
    const { task_id } = (await ann.call("task.dispatch", task)).payload;
    expect(bob.heard).toMatchObject([
      { id: task_id, params: { message: { content: [{ text: "[from:ANN] Check" }] } } },
    ]);
    expect((await complete()).error.message).toMatch(/pending/);
    expect((await bob.call("task.message", { group_id: SESSION, message: "Halfway" })).payload.status).toBe("sent");
    await cat.emit(final(SESSION, "Not mine", { run_id: task_id }));
    for (const text of ["Result", "Repeat"]) await bob.emit(final(SESSION, text, { run_id: task_id }));
    await ann.http("POST", "/groups/g/chat", { message: "@all workers hear nothing" });
    expect((await complete()).payload).toEqual({ ok: true });
    expect([textsOf(ann), ann.heard[1].params.task_id]).toEqual([["Halfway", "Result"], task_id]);
    expect([bob.heard.length, cat.heard]).toEqual([1, []]);
  });

  it("are refused with the reason", async () => {
    const { ann, bob, cat } = await openGroup({}, { group_strategy: "manager_worker" });
    await ann.http("POST", "/groups", groupOf([ann, bob], { id: "plain" }));
    await cat.http("PUT", "/groups/g/participants/cat/mode", { mode: "muted" });
    const codeOf = async (bot, change) => (await bot.call("task.dispatch", { ...task, ...change })).error?.code;
    expect(await codeOf(bob)).toBe("not_driver");
    expect(await codeOf(ann, { target_bot: "dan" })).toBe("target_not_found");
    expect(await codeOf(ann, { target_bot: "cat" })).toBe("target_bot_muted");
    expect(await codeOf(ann, { group_id: "plain" })).toBe("unsupported_service_mode");
    expect(await codeOf(ann, { group_id: "none" })).toBe("group_not_found");
    expect(await codeOf(ann, { group_id: "g:12345678" })).toBe("session_not_found");
    expect(await codeOf(ann)).toBeUndefined();
  });
});
