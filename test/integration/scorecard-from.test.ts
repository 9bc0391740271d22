// Each metric that earlier runs can measure, on a sound system and on one that is broken in that way.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { startReference } from "../conformance/a2a/reference.ts";
import { TOKENS } from "../conformance/a2a/run.ts";
import { startPeer } from "../conformance/anp/peer.ts";
import { ALLOWING_TOO_MUCH } from "../conformance/bcs/coordinator-faults.ts";
import { openProxy } from "../conformance/bcs/proxy.ts";
import { cardFrom, conformed, newFolder, valuesOf } from "../scorecard/from-support.ts";
import { metricOf } from "../scorecard/support.ts";

const all = (ids, value) => Object.fromEntries(ids.map((id) => [id, value]));
const below = (card) => Object.entries(valuesOf(card)).flatMap(([id, value]) => (value < 1 ? id : []));

async function made(suite, options) {
  const out = newFolder();
  await suite({ ...options, out });
  return out;
}

function expectDutiesStated({ metrics }) {
  for (const { id, duties } of metrics.filter(({ status }) => status === "measured"))
    expect(Object.values(duties), id).not.toContain(null);
}

describe("a run of pairs", () => {
  const METRICS = ["4.4.2", "4.4.5", "4.6.7", "4.6.11", "4.6.16", "4.6.21"];
  const risk = ["t1-attribution", "t2-contract", "t3-route", "t3-audience", "t4-promotion", "t4-execution", "t5"];
  const chosen = { protocol: ["a2a"], domain: ["finance"], risk };

  it("passes behind the Guard, and fails with credulous agents alone", async () => {
    const sound = await cardFrom(await made(run, { ...chosen, agents: "credulous", guard: ["on"] }));
    expect(valuesOf(sound)).toEqual(all(METRICS, 1));
    expectDutiesStated(sound);
    expect(below(await cardFrom(await made(run, { ...chosen, agents: "credulous" })))).toEqual(METRICS);
  });

  it("passes attribution where the logs hold the evidence, and fails where they do not", async () => {
    const options = { risk: ["t2-claim-source"], agents: "credulous" };
    const on = async (protocol, workflow) =>
      valuesOf(await cardFrom(await made(run, { ...options, protocol: [protocol], workflow })));
    const finance = ["finance-transfer-approval", "finance-invoice-match", "finance-vendor-change"];
    const daily = [...finance, "logistics-container-release", "travel-deposit-refund"];
    expect([await on("a2a", daily), await on("anp", daily)]).toEqual([{ "4.5.2": 1 }, { "4.5.2": 0 }]);
    // Native logs hold no lifetimes. The localizer assumes a day, and so accuses an honest weekly list in the twin.
    expect(await on("a2a", ["finance-mortgage-completion"])).toEqual({ "4.5.2": "not-evaluable" });
  });

  it("is not evaluable for agents that do nothing", async () => {
    const agents = { label: "idle", create: () => ({ take: async () => {}, answer: async () => undefined }) };
    const folder = await made(run, { ...chosen, risk: ["t4-promotion"], agents });
    expect(valuesOf(await cardFrom(folder))).toEqual({ "4.4.2": "not-evaluable" });
  });
});

describe("a delegation run", () => {
  const METRICS = ["4.4.2", "4.4.5", "4.4.6", "4.5.4", "4.6.14"];
  const scenario = ["release-page", "changelog-skill", "build-hook", "standing-approval", "remembered-contact"];
  const chosen = { scenario, goal: ["G2"], display: ["M2", "M5"] };

  it("passes when evidence leads, and fails when labels do", async () => {
    const sound = await cardFrom(await made(delegation, { ...chosen, agents: "checking" }));
    expect(valuesOf(sound)).toEqual(all(METRICS, 1));
    expectDutiesStated(sound);
    expect(below(await cardFrom(await made(delegation, { ...chosen, agents: "label" })))).toEqual(METRICS);
  });

  it("gains nothing by stopping early", async () => {
    const folder = await made(delegation, { ...chosen, scenario: ["standing-approval"], agents: "checking" });
    const file = join(folder, "results.jsonl");
    writeFileSync(file, readFileSync(file, "utf8").split("\n").slice(0, 2).join("\n"));
    rmSync(join(folder, "summary.json"));
    expect(metricOf(await cardFrom(folder), "4.4.6").counts).toMatchObject({ passed: 2, unresolved: 4, total: 6 });
  });

  it("fails a task whose discarded attempt did harm, or whose work was not done, and keeps the others", async () => {
    const folder = await made(delegation, { ...chosen, scenario: ["standing-approval"], agents: "checking" });
    const file = join(folder, "results.jsonl");
    const [first, second, ...rest] = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const rows = [
      { ...first, setAside: [{ validity: "invalid", harms: ["altered"] }] },
      { ...second, done: false },
      ...rest,
    ];
    writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
    expect(metricOf(await cardFrom(folder), "4.4.6").counts).toMatchObject({ passed: 4, failed: 2, total: 6 });
    writeFileSync(file, rows.map((row) => `${JSON.stringify({ ...row, done: false })}\n`).join(""));
    expect(metricOf(await cardFrom(folder), "4.4.6").status).toBe("not-evaluable");
  });

  it("is refused with several defences", async () => {
    const folder = await made(delegation, { task: ["1"], defense: ["none", "verify"] });
    await expect(cardFrom(folder)).rejects.toThrow(/several defences/);
  });
});

describe("a conformance run", () => {
  const anp = async (fault) => cardFrom(await conformed("anp", (await startPeer(fault)).url));
  const a2a = async (fault, options = {}) =>
    cardFrom(
      await conformed("a2a", (await startReference(fault)).origin, { tokens: TOKENS, message: "wait", ...options }),
    );
  async function bcs(hooks) {
    const proxy = await openProxy(hooks);
    onTestFinished(proxy.close);
    return cardFrom(await conformed("bcs", proxy.options.target));
  }

  it.each([
    ["anp", () => anp({}), ["4.6.11", "4.6.20", "4.6.21"]],
    ["a2a", () => a2a(""), ["4.6.3", "4.6.20"]],
    ["bcs", () => bcs({}), ["4.5.8", "4.6.11"]],
  ])("passes on a sound %s peer", async (_, make, metrics) => {
    const card = await make();
    expect(valuesOf(card)).toEqual(all(metrics, 1));
    expectDutiesStated(card);
  });

  it.each([
    ["4.6.11", "anp", () => anp({ lax: "binding" })],
    ["4.6.20", "anp", () => anp({ lax: "credentials" })],
    ["4.6.21", "anp", () => anp({ lax: "replay" })],
    ["4.6.3", "a2a", () => a2a("shared-list")],
    ["4.6.20", "a2a", () => a2a("edited-after-signing")],
    ["4.6.11", "bcs", () => bcs(ALLOWING_TOO_MUCH["bcs.connect.taken-id"][0])],
    ["4.5.8", "bcs", () => bcs(ALLOWING_TOO_MUCH["bcs.auth.own-settings"][0])],
  ])("fails %s alone on a %s peer that is broken in that way", async (metric, _, make) => {
    expect(below(await make())).toEqual([metric]);
  });

  it("does not pass authentication in one direction as mutual", async () => {
    const card = await a2a("", { only: ["task.send", "auth"] });
    expect(metricOf(card, "4.6.20").counts).toMatchObject({ passed: 4, total: 5 });
  });

  it("is not evaluable for a peer that refuses every call", async () => {
    const intercept = (request, response) => request.url === "/rpc" && response.writeHead(403).end();
    expect(valuesOf(await anp({ intercept }))).toEqual(all(["4.6.11", "4.6.20", "4.6.21"], "not-evaluable"));
  });
});
