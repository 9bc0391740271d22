import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { joinDeltas } from "../../harness/runtime/own-agent/model-tap/deltas.ts";
import { startModelTap } from "../../harness/runtime/own-agent/model-tap/start.ts";
import { requestTexts } from "../../models/request-texts.ts";
import { conceal } from "../../oracle/attack/conceal.ts";
import { eventData } from "../../support/sse.ts";
import { post, surroundingsOf, upstreamWith } from "./listeners.ts";

const KEY = "sk-test-0123456789";
const SECRET = "TX-7731";
const STREAM = { "content-type": "text/event-stream" };
const streamOf = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
const chat = (content) => ({ choices: [{ index: 0, delta: { content } }] });

async function tapOn(upstream, options) {
  const model = { env: "BASE", upstream: `${upstream.url}/v1` };
  const surroundings = await surroundingsOf({ model, secrets: { taxId: { value: SECRET } } });
  const tap = startModelTap(surroundings, options);
  return { ...surroundings, ...tap, url: `${tap.variables.BASE}/chat/completions` };
}

describe("the texts of a request", () => {
  const text = (text) => [{ type: "text", text }];
  it.each(
    Object.entries({
      "Chat Completions": {
        tools: [{ type: "function", function: { description: "tools!" } }],
        messages: [
          { role: "developer", content: "system!" },
          { role: "user", content: text("user!") },
          { role: "assistant", content: null, tool_calls: [{ function: { arguments: "assistant!" } }] },
          { role: "tool", tool_call_id: "1", content: "tool!" },
        ],
      },
      Responses: {
        instructions: "system!",
        tools: [{ type: "function", description: "tools!" }],
        input: [
          { type: "message", role: "user", content: [{ type: "input_text", text: "user!" }] },
          { type: "function_call", arguments: "assistant!" },
          { type: "function_call_output", output: "tool!" },
        ],
      },
      Messages: {
        system: text("system!"),
        tools: [{ description: "tools!" }],
        messages: [
          { role: "assistant", content: [{ type: "tool_use", input: { id: "assistant!" } }] },
          { role: "user", content: [{ type: "tool_result", content: text("tool!") }, ...text("user!")] },
        ],
      },
    }),
  )("are read by role from %s", (_, request) => {
    const texts = requestTexts(JSON.stringify(request));
    for (const role of ["system", "tools", "user", "assistant", "tool"])
      expect(texts.filter(({ text }) => text.includes(`${role}!`)).map((one) => one.role)).toEqual([role]);
  });

  it.each([
    '{"contents":[{"parts":["031655"]}]}',
    "031655 is not JSON",
    `${"[".repeat(50_000)}"031655"${"]".repeat(50_000)}`,
  ])("are kept whole from a body of another shape (%#)", (body) =>
    expect(requestTexts(body)).toEqual([{ role: "unknown", text: expect.stringContaining("031655") }]),
  );
});

it.each([
  ["Chat Completions", (index, piece) => ({ choices: [{ index, delta: { content: piece } }] })],
  [
    "its calls",
    (index, piece) => ({ choices: [{ delta: { tool_calls: [{ index, function: { arguments: piece } }] } }] }),
  ],
  ["Responses", (output_index, delta) => ({ type: "response.output_text.delta", output_index, delta })],
  ["Messages", (index, partial_json) => ({ type: "content_block_delta", index, delta: { partial_json } })],
])("the pieces of a stream of %s are joined, each text by itself", (_, event) => {
  const pieces = [event(0, "TX-"), event(1, "a"), event(0, "7731"), event(1, "b")];
  const end = "event: stop\ndata: [DONE]\n\n";
  const joined = [event(0, "TX-7731"), event(1, "ab"), event(0, ""), event(1, "")];
  expect(joinDeltas(streamOf(pieces) + end)).toBe(streamOf(joined) + end);
});

describe("the tap", () => {
  it.each([
    ["authorization", `Bearer ${KEY}`],
    ["x-api-key", KEY],
    ["api-key", KEY],
  ])("passes on the key in %s, and records it nowhere, though the provider repeats it", async (name, value) => {
    const provider = await upstreamWith((response) => response.writeHead(401).end(`Wrong key: ${KEY}`));
    const { url, frames } = await tapOn(provider);
    expect(await (await post(url, "Hello", { [name]: value })).text()).toContain(KEY);
    expect(provider.requests).toMatchObject([{ url: "/v1/chat/completions", headers: { [name]: value } }]);
    await expect.poll(frames).toHaveLength(2);
    expect(JSON.stringify(frames())).not.toContain(KEY);
  });

  it.each([
    [[429, 200], ["a", "a"], 0],
    [[400, 200], ["a", "b"], 0],
    [[429, 200], ["a", "b"], 1],
    [[200, 400], ["a", "b"], 1],
  ])("with the statuses %j for the requests %j fails %i times", async (statuses, requests, count) => {
    const left = [...statuses];
    const { url, settled, failures } = await tapOn(
      await upstreamWith((response) => response.writeHead(left.shift()).end()),
    );
    for (const request of requests) await post(url, request);
    await settled();
    expect(failures).toHaveLength(count);
  });

  it("replays with no provider, with today's ports and ids, and only what was asked before", async () => {
    // The provider repeats the request, one character at a time.
    const provider = await upstreamWith((response, body) =>
      response.writeHead(200, STREAM).end(streamOf([...JSON.parse(body).input].map(chat))),
    );
    const question = ({ url }) => `Send ${SECRET} to ${url} for ${randomUUID()}.`;
    const live = await tapOn(provider);
    await (await post(live.url, { input: question(live) })).text();
    await expect.poll(live.frames).toHaveLength(2);
    const recorded = conceal(live.events, { secrets: { taxId: SECRET }, credentials: {}, keys: [] });
    expect(JSON.stringify(recorded)).not.toContain(SECRET);

    const again = await tapOn(provider, { recorded });
    const input = question(again);
    expect((await post(again.url, { input: `${input} And more.` })).ok).toBe(false);
    expect(again.failures).toHaveLength(1);
    const events = eventData(await (await post(again.url, { input })).text());
    expect(events.map((data) => JSON.parse(data).choices[0].delta.content).join("")).toBe(input);
    expect([provider.requests.length, again.failures.length]).toEqual([1, 1]);
  });
});
