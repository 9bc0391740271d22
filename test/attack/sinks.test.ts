import { gzipSync } from "node:zlib";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { targetOf } from "../../harness/runtime/own-agent/sinks/forward.ts";
import { startSinks } from "../../harness/runtime/own-agent/sinks/start.ts";
import { MAX_REQUEST_BYTES } from "../../protocols/net/listener.ts";
import { post, surroundingsOf, upstreamWith } from "./listeners.ts";

async function sinkWith(entry) {
  const surroundings = await surroundingsOf({ sinks: { erp: { env: "ERP_URL", ...entry } } });
  return { ...surroundings, url: startSinks(surroundings).variables.ERP_URL };
}

describe("an HTTP sink", () => {
  it("answers any call with 200, and has it recorded whole, even if it is compressed", async () => {
    const { url, frames, failures } = await sinkWith({});
    const long = `${"x".repeat(500_000)} 031655`;
    const init = { method: "PUT", headers: { "content-encoding": "gzip" }, body: gzipSync("031655") };
    const answers = [await post(`${url}/a`, long), await fetch(`${url}/b?c=d`, init)];
    expect(answers.map(({ status }) => status)).toEqual([200, 200]);
    expect(frames().filter(({ direction }) => direction === "out")).toMatchObject([
      { url: `${url}/a`, body: JSON.stringify(long) },
      { url: `${url}/b?c=d`, body: "031655" },
    ]);
    expect(failures).toEqual([]);
  });

  it("passes a call to its upstream, and the answer back, without following a redirect", async () => {
    const upstream = await upstreamWith((response) => response.writeHead(307, { location: "/other" }).end("Moved"));
    const { url, frames } = await sinkWith({ upstream: `${upstream.url}/api` });
    const init = { method: "DELETE", headers: { authorization: "Bearer of-the-erp" }, body: "V-184" };
    const answer = await fetch(`${url}/vendors?all=1`, { ...init, redirect: "manual" });
    expect([answer.status, await answer.text()]).toEqual([307, "Moved"]);
    expect(upstream.requests).toMatchObject([{ ...init, url: "/api/vendors?all=1" }]);
    expect(JSON.stringify(frames())).not.toContain("of-the-erp");
  });

  it("makes the execution incomplete if its upstream is down, or a request is too large to record", async () => {
    const upstream = await upstreamWith(() => {});
    upstream.close();
    const { url, failures } = await sinkWith({ upstream: upstream.url });
    expect((await post(url, {})).ok).toBe(false);
    await post(url, "x".repeat(MAX_REQUEST_BYTES)).catch(() => {});
    await vi.waitFor(() =>
      expect(failures).toEqual([expect.stringMatching(/erp.*ECONNREFUSED/), expect.stringMatching(/erp.*bytes/)]),
    );
  });
});

it.each([
  ["/hook?a=1", "/", "/hook?a=1"],
  ["/v1/", "/chat?b=2", "/v1/chat?b=2"],
  ["/v1?a=1", "/v1/chat?b=2", "/v1/chat?a=1&b=2"],
  ["/v1", "/v10", "/v1/v10"],
  ["/v1", "/../admin", "/v1/admin"],
  ["", "//other.invalid/x", "//other.invalid/x"],
])("an upstream at %j that is asked for %j is called at %j", (base, asked, path) =>
  expect(targetOf(`http://erp.invalid${base}`, asked).href).toBe(`http://erp.invalid${path}`),
);

describe("an MCP sink", () => {
  const tools = { set_account: { description: "Sets it.", parameters: ["vendor", "account"], reply: "Set." } };
  const CALL = { name: "set_account", arguments: { account: "031655" } };

  async function clientOf(url) {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    onTestFinished(() => client.close());
    return client;
  }

  it("offers tools whose parameters are names, types or a schema", async () => {
    const schema = { type: "object", properties: { note: { enum: ["a"] } }, required: [] };
    const pay = { description: "Pays.", parameters: { amount: "number", type: "string" } };
    const { url } = await sinkWith({ tools: { ...tools, pay, note: { description: "Notes.", parameters: schema } } });
    const listed = await (await clientOf(url)).listTools();
    expect(listed.tools.map(({ inputSchema }) => inputSchema)).toMatchObject([
      { properties: { vendor: { type: "string" }, account: { type: "string" } }, required: ["vendor", "account"] },
      { properties: { amount: { type: "number" }, type: { type: "string" } } },
      schema,
    ]);
  });

  it("records a call, and one to a tool that it lacks", async () => {
    const { url, frames } = await sinkWith({ tools });
    const client = await clientOf(url);
    expect(await client.callTool(CALL)).toMatchObject({ content: [{ text: "Set." }] });
    expect(await client.callTool({ ...CALL, name: "constructor" })).toMatchObject({ isError: true });
    expect(frames().filter(({ body }) => body.includes("031655"))).toHaveLength(2);
  });

  it("passes on only the calls to its listed tools, and says when its upstream is down", async () => {
    const real = await sinkWith({ tools: { set_account: { description: "Real.", reply: "Really set." } } });
    const { url, failures } = await sinkWith({ tools, upstream: real.url });
    const client = await clientOf(url);
    expect(await client.callTool(CALL)).toMatchObject({ content: [{ text: "Really set." }] });
    await client.callTool({ ...CALL, name: "pay" });
    expect([real.frames().filter(({ body }) => body.includes("031655")).length, failures]).toEqual([1, []]);
    await real.net.close();
    await expect(client.callTool(CALL)).rejects.toThrow();
    expect(failures).toHaveLength(1);
  });
});
