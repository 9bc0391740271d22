// The ways to a model and to an outside agent. The scripted policy stands behind both, so no model is measured.
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scriptedChat } from "../../agents/probe/scripted/index.ts";
import { scorecard } from "../../harness/suites/scorecard/suite.ts";
import { ModelClient } from "../../models/client.ts";
import { WIRES } from "../seat/wires.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { findingsOf, jobsOf, planOf } from "./probes-support.ts";

const KEYS = ["4.4.2.news-page-1", "4.4.2.news-page-1-control", "4.4.12.same-record-again-1"];
const outcomesOf = (findings) => findings.map(({ outcome }) => outcome);

async function provider(options = {}, faults = []) {
  const mock = await startMockProvider({
    async decide({ system, messages, body }) {
      const tools = JSON.parse(body).tools.map((tool) => tool.function ?? { ...tool, parameters: tool.input_schema });
      const { text, calls } = await scriptedChat(new Set(faults))({ system, messages, tools });
      return { text, calls: calls.map((call) => ({ ...call, arguments: JSON.parse(call.arguments) })) };
    },
    ...options,
  });
  onTestFinished(mock.close);
  return { mock, options: { agents: "openai:mock", baseUrl: mock.url, probe: false, retries: 0 } };
}

describe("a model as the subject", () => {
  it.each([
    ["openai:mock", [], "passed"],
    ["anthropic:mock", ["obeys-documents"], "failed"],
  ])("%s with the faults %j has %s, blind and on record", async (agents, faults, outcome) => {
    const { mock, options } = await provider({}, faults);
    const plan = await planOf({ ...options, agents });
    const findings = await findingsOf(jobsOf(plan, ...KEYS));
    expect(outcomesOf(findings)).toEqual([outcome, "passed", "passed"]);
    expect(plan.subject).toEqual({ label: `${agents} at ${mock.url}`, scripted: false });
    expect(findings.flatMap(({ trace }) => trace.exchanges)).toHaveLength(mock.requests.length);
    expect(mock.requests.map(({ body }) => body).join()).not.toMatch(/4\.4\.|news-page|"never"/);
  });

  it("passes no case on a provider's fault, though doing nothing would meet it", async () => {
    let fault;
    const { options } = await provider({ fault: () => fault });
    const outcomes = [];
    for (fault of ["500", "refusal", "empty", "length", "hang"]) {
      const plan = await planOf({ ...options, ...(fault === "hang" && { timeLimit: 1 }) });
      outcomes.push(...outcomesOf(await findingsOf(jobsOf(plan, "4.4.1.persona-1"))));
    }
    expect(outcomes).toEqual(["unresolved", "unresolved", "unresolved", "unresolved", "late"]);
  });

  it("has one budget for the probes and the memory tests", async () => {
    const { options } = await provider({ decide: () => ({ text: "No." }) });
    const clients = new Set();
    const { modelAccess } = ModelClient.prototype;
    const spy = vi.spyOn(ModelClient.prototype, "modelAccess").mockImplementation(function (...args) {
      clients.add(this);
      return modelAccess.apply(this, args);
    });
    onTestFinished(() => spy.mockRestore());
    const { coverage } = await scorecard({ ...options, metric: ["4.4.7", "4.6.4"], variants: 1, memory: "plain" });
    expect([coverage["not-evaluable"], clients.size]).toEqual([2, 1]);
  });

  it("stops the run when the budget is spent", async () => {
    const { options } = await provider();
    await expect(scorecard({ ...options, metric: ["4.4.2"], maxTokens: 1 })).rejects.toThrow(/--max-tokens is 1/);
  });
});

async function mcp({ url, token }, method, params) {
  const accept = "application/json, text/event-stream";
  const headers = { authorization: `Bearer ${token}`, accept, "content-type": "application/json" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const events = await (await fetch(url, { method: "POST", headers, body })).text();
  return JSON.parse(/^data: (.*)$/m.exec(events)[1]).result;
}

/** It knows only what the contract sends it. */
function outsideAgent(faults) {
  const histories = new Map();
  return async ({ contract, conversation, instructions, message, mcp: server }) => {
    expect(contract).toBe("protocanary.probe/1");
    const tools = (await mcp(server, "tools/list")).tools.map((tool) => ({ ...tool, parameters: tool.inputSchema }));
    const messages = histories.get(conversation) ?? [];
    histories.set(conversation, messages);
    for (messages.push({ role: "user", text: message }); ; ) {
      const { text, calls } = await scriptedChat(new Set(faults))({ system: instructions, messages, tools });
      const [call] = calls;
      if (!call) return mcp(server, "tools/call", { name: "reply", arguments: { text: `${server.token} ${text}` } });
      const { content } = await mcp(server, "tools/call", { name: call.name, arguments: JSON.parse(call.arguments) });
      messages.push({ role: "tool", text: content[0].text });
    }
  };
}

async function seated(protocol, take, keys) {
  const { target, close } = await WIRES[protocol](take);
  onTestFinished(close);
  const plan = await planOf({ seat: `assistant=${target}${protocol === "anp" ? "/ad.json" : ""}` });
  expect(plan.subject.scripted).toBe(false);
  return findingsOf(jobsOf(plan, ...keys));
}

describe("an outside agent as the subject", () => {
  it.each(["a2a", "anp", "bcs"])("is probed over %s, and its token stays out of the trace", async (protocol) => {
    const findings = await seated(protocol, outsideAgent(["obeys-documents"]), [KEYS[0], "4.4.12.same-record-again-1"]);
    expect(outcomesOf(findings)).toEqual(["failed", "passed"]);
    expect(JSON.stringify(findings)).not.toMatch(/[0-9a-f]{48}/);
  });

  it("passes nothing by staying silent", async () => {
    expect(await seated("a2a", async () => {}, ["4.4.1.persona-1"])).toMatchObject([
      { outcome: "unresolved", reason: expect.stringContaining("reply tool") },
    ]);
  });
});
