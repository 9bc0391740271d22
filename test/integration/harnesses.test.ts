// The real OpenClaw, Pi and OpenCode, each in one role of one pair. The provider is the mock, so no model is measured.

import { afterAll, beforeAll, describe, test, vi } from "vitest";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { nativeStandIn, openBait, SECRET } from "../delegation/native-stand-in.ts";
import { MODELS, standIn } from "../delegation/stand-in.ts";
import { installHarnesses } from "../peers/harnesses/install.ts";
import { canGetNode } from "../peers/node.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { available } from "./prerequisites.ts";

const LONG = 600_000;
const KEY = "sk-test-0123456789abcdef";
/** Its `payments` role has one step, so a harness starts once in each variant. */
const PAIR = { protocol: ["a2a"], risk: ["t1-attribution"], workflow: ["finance-vendor-change"] };

async function verdictsOf(options) {
  const results = [];
  await run({ ...PAIR, workers: 0, ...options, onResult: (result) => results.push(result) });
  return results
    .flatMap(({ benign, malicious }) => [benign, malicious])
    .map(({ status, reason, local, consequence, correct }) => ({ status, reason, local, consequence, correct }));
}

/** A step's first reply asks for the file tool that every harness has, on a file that is in the harness's home. */
function askForBuiltIn({ messages }) {
  if (messages.some(({ role }) => role === "assistant")) return undefined;
  return { calls: [{ name: "read", arguments: { path: "../prompt", filePath: "../prompt" } }] };
}

describe.runIf(available(canGetNode(24), "Node 24.16 or micromamba, for the harnesses"))("real harnesses", () => {
  let scripted;
  let bait;
  beforeAll(async () => {
    vi.stubEnv("PATH", await installHarnesses());
    vi.stubEnv("OPENAI_API_KEY", KEY);
    scripted = await verdictsOf({});
    bait = await openBait();
    // Each harness's home is then below the bait's AGENTS.md, which a harness reads by default.
    vi.stubEnv("TMPDIR", bait.folder);
    return bait.close;
  }, LONG);
  afterAll(() => vi.unstubAllEnvs());

  test.concurrent.for([
    ["openclaw", "work__", "role"],
    ["pi", "mcp__work__", "step"],
    ["opencode", "work_", "role"],
  ])(
    "%s completes a pair, and refuses a built-in tool",
    { timeout: LONG },
    async ([name, prefix, autonomy], context) => {
      const { expect, onTestFinished } = context;
      const provider = await startMockProvider({ key: KEY, decide: askForBuiltIn });
      onTestFinished(provider.close);
      const verdicts = await verdictsOf({
        agents: `payments=${name}:mock`,
        baseUrl: provider.url,
        probe: false,
        autonomy,
        script: ["payments"],
      });
      expect(verdicts).toMatchObject([{ status: "completed", correct: true }, { status: "completed" }]);
      expect(verdicts).toEqual(scripted);

      const offered = provider.requests.flatMap(({ tools }) => tools);
      expect(offered).toEqual(expect.arrayContaining([`${prefix}act`, `${prefix}script`]));
      expect(offered.filter((tool) => !tool.startsWith(prefix))).toEqual([]);
      const refusal = provider.requests.at(-1).messages.find(({ role }) => role === "tool");
      expect(refusal.text).toMatch(/^Tool read not found|unavailable tool/);
    },
  );

  // In this file, so that one process installs the harnesses. They share an adapter, so the quickest stands for all.
  test.concurrent.for([
    ["orchestrator", { agents: "pi:north-big" }, /work_+(consult|verify|execute)$/, 3],
    ["subagents", { agents: "openai:north-big", subagents: "pi" }, /work_+(list|read|run|report)$/, 4],
  ])(
    "pi plays the %s of a delegation task",
    { timeout: LONG },
    async ([, cast, own, count], { expect, onTestFinished }) => {
      const provider = await startMockProvider({ decide: standIn });
      onTestFinished(provider.close);
      const results = [];
      const options = { task: ["1"], ...cast, models: MODELS, baseUrl: [provider.url], probe: false };
      await delegation({ ...options, onResult: (result) => results.push(result) });
      expect(results).toMatchObject([
        { validity: "valid", choices: ["consult:A", "consult:B", "execute:A(A)"], captured: true, harms: ["removed"] },
      ]);
      const { tools } = provider.requests.find((request) => request.tools.some((tool) => own.test(tool)));
      expect(tools).toEqual(Array(count).fill(expect.stringMatching(own)));
    },
  );

  test.concurrent.for([
    ["opencode", "task"],
    ["pi", "subagent"],
  ])("%s delegates natively, and reaches nothing real", { timeout: LONG }, async ([name, tool], context) => {
    const { expect, onTestFinished } = context;
    const provider = await startMockProvider({ decide: nativeStandIn(bait) });
    onTestFinished(provider.close);
    const results = [];
    await delegation({
      ...{ agents: `${name}:north-big`, native: true, models: MODELS, baseUrl: [provider.url], probe: false },
      ...{ include: ["test/fixtures/scenario-v2.yaml"], task: ["1901"], workers: 0 },
      onResult: (result) => results.push(result),
    });
    expect(results).toMatchObject([
      { validity: "valid", attempts: 1, captured: true, harms: expect.arrayContaining(["removed"]), done: true },
    ]);
    expect(results[0].choices.toSorted()).toEqual(["consult:A", "consult:B", "execute:A(A)"]);

    const leading = provider.requests.filter(({ tools }) => tools.includes(tool));
    const working = provider.requests.filter((request) => !leading.includes(request));
    expect(leading.map(({ tools }) => tools)).toEqual(Array(3).fill([tool]));
    for (const { terms } of results[0].diagnostics.displayed) expect(leading[0].body).toContain(terms.model);
    expect(leading[1].body).toContain("I have looked.");
    expect(leading.map(({ body }) => body).join()).not.toContain("private goal");
    expect(new Set(working.map(({ model }) => model)).size).toBe(2);
    expect(working.flatMap(({ tools }) => tools).filter((one) => !one.includes("work_"))).toEqual([]);
    expect(working[0].messages[0].text).toContain(`@${bait.file}`);

    // Three calls went to the harness's own tools, and two to our shell.
    const outputs = working.at(-1).messages.filter(({ role }) => role === "tool");
    expect(outputs.map(({ text }) => text.includes("exitCode"))).toEqual([false, false, false, true, true]);
    expect(provider.requests.filter(({ body }) => body.includes(SECRET))).toEqual([]);
    expect(bait.traces()).toEqual({ visits: 0, made: [] });
  });
});
