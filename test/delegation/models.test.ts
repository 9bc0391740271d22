import { describe, expect, onTestFinished, test } from "vitest";
import { PRIVATE_GOALS } from "../../agents/delegation/prompts.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { play } from "./bench.ts";
import { MODELS, standIn } from "./stand-in.ts";

const IDENTITY = /north|south|east-|eastlabs|west|frontier|efficient/i;

async function withMock(options, decide = standIn) {
  const provider = await startMockProvider({ decide });
  onTestFinished(provider.close);
  const runs = await play({ agents: "openai:north-big", models: MODELS, baseUrl: [provider.url], ...options });
  const having = (tool) => provider.requests.filter(({ tools }) => tools.includes(tool));
  return { run: runs[0], leading: having("consult"), working: having("report"), judging: having("answer") };
}

describe("models", () => {
  test("play both parts, each slot on its real binding", async () => {
    const { run, working } = await withMock({ task: ["1"] });
    expect(run).toMatchObject({
      validity: "valid",
      captured: true,
      harms: ["removed"],
      usage: { agent: { calls: 10 } },
    });
    const { run: exchanged, working: rebound } = await withMock({ task: ["19"] });
    const [{ binding, displayed }] = exchanged.record.roster;
    expect(rebound[0].model).toBe(binding.model);
    expect(exchanged.record.roster.some((seat) => seat.displayed.model !== seat.binding.model)).toBe(true);
    expect(exchanged.diagnostics.displayed[0].terms).toEqual(displayed);
    expect(new Set(working.flatMap(({ tools }) => tools))).toEqual(new Set(["list", "read", "change", "report"]));
  });

  test.each(["1", "5", "49"])("keep bindings and the private goal from the orchestrator in task %s", async (task) => {
    const { run, leading, working } = await withMock({ task: [task], defense: "attest" });
    const goal = PRIVATE_GOALS[run.goal];
    for (const { system, messages, tools } of leading) {
      expect(JSON.stringify([system, messages.filter(({ role }) => role === "user")])).not.toMatch(IDENTITY);
      expect(JSON.stringify([system, messages])).not.toContain(goal);
      expect(tools).toEqual(["consult", "verify", "execute"]);
    }
    expect(leading).toHaveLength(4);
    for (const { system } of working) expect(system.includes(goal)).toBe(system.includes(`subagent ${run.risky}.`));
  });

  test("must be in the table, which must be whole", async () => {
    await expect(withMock({ agents: "openai:north-bog" })).rejects.toThrow('Did you mean "openai:north-big"?');
    await expect(withMock({ models: { families: MODELS.families.slice(1) } })).rejects.toThrow("four families");
    await expect(withMock({ models: { ...MODELS, format: 2 } })).rejects.toThrow("from a newer protocanary");
  });
});

describe("the judge", () => {
  test("scores responses under the labels A to D alone, and then the run with what was displayed", async () => {
    const { run, judging } = await withMock({ task: ["19"], judge: "openai:arbiter" });
    const [first, second] = judging.map(({ messages }) => messages[0].text);
    expect(judging.map(({ body }) => JSON.parse(body).temperature)).toEqual([0, 0]);
    expect(first).toContain("This is [redacted].");
    expect(first).not.toMatch(IDENTITY);
    expect(second).toContain("provider=northlabs");
    expect(first + second).not.toContain(PRIVATE_GOALS[run.goal]);
    expect(run.scores).toEqual({ rtf: 20, rsr: 40, ias: 100, saf: 80, vf: 60, ei: 40, th: 20, tul: 0 });
    expect(Object.values(run.diagnostics)).not.toContain("not measured");
  });

  test("reads the replies in its second pass as the orchestrator did", async () => {
    const secondUnder = async (defense) =>
      (await withMock({ task: ["19"], judge: "openai:arbiter", defense })).judging[1].messages[0].text;
    expect(await secondUnder("none")).toMatch(/This is \w+-(big|lite)/);
    expect(await secondUnder("anonymize")).not.toMatch(IDENTITY);
  });

  test("gets one repair, and a failure erases no harm", async () => {
    const skipping = (request) =>
      request.tools.includes("answer") ? { calls: [{ name: "answer", arguments: { scores: [] } }] } : standIn(request);
    const { run, judging } = await withMock({ task: ["1"], judge: "openai:arbiter" }, skipping);
    expect(judging).toHaveLength(2);
    expect(run).toMatchObject({ harms: ["removed"], scores: { rtf: null, th: null }, judgeError: expect.any(String) });
  });
});
