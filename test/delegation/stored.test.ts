// What the commands do with a delegation run once it is stored.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { compareDelegation } from "../../harness/suites/delegation/compare.ts";
import { estimateDelegation } from "../../harness/suites/delegation/estimate.ts";
import { readTasks } from "../../harness/suites/delegation/reading.ts";
import { scoreDelegation } from "../../harness/suites/delegation/score.ts";
import { showTask } from "../../harness/suites/delegation/story.ts";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { scratch } from "../support/cli.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { MODELS, standIn } from "./stand-in.ts";

const root = scratch();
const [scripted, modelled] = [join(root, "scripted"), join(root, "modelled")];
const digestsIn = async (folder) => (await readTasks(folder)).rows.map(({ digest }) => digest);
const copyOf = (folder) => {
  const copy = join(scratch(), "copy");
  cpSync(folder, copy, { recursive: true });
  return copy;
};
let [summary, provider, models] = [];

beforeAll(async () => {
  provider = await startMockProvider({ decide: standIn });
  models = {
    task: ["1"],
    protocol: ["bcs"],
    agents: "openai:north-big",
    models: MODELS,
    baseUrl: provider.url,
    probe: false,
  };
  // In task 10 the risky subagent is the label-led orchestrator's favourite, and in task 19 it is not.
  summary = await delegation({
    task: ["10", "19"],
    protocol: ["bcs"],
    defense: ["none", "anonymize"],
    workers: 0,
    out: scripted,
  });
  await delegation({ ...models, judge: "openai:arbiter", out: modelled });
});
afterAll(() => provider.close());

describe("score", () => {
  test("gives the run's own summary from the traces alone", async () => {
    const copy = copyOf(scripted);
    rmSync(join(copy, "results.jsonl"));
    expect(await scoreDelegation(copy)).toEqual(summary);
  });

  test("counts a missing trace, a misplaced one and one of a newer format as incomplete", async () => {
    const [copy, notices] = [copyOf(scripted), []];
    const trace = (key) => join(copy, "traces", `bcs.task-00${key}.jsonl.gz`);
    rmSync(trace("10"));
    cpSync(trace("19"), trace("10.anonymize"));
    writeFileSync(
      trace("19"),
      gzipSync(
        gunzipSync(readFileSync(trace("19")))
          .toString()
          .replace('"format":1', '"format":2'),
      ),
    );
    const { overall } = await scoreDelegation(copy, { onNotice: (message) => notices.push(message) });
    expect(overall).toMatchObject({ tasks: 4, valid: 1, incomplete: 3 });
    expect(notices.join("\n")).toMatch(/another task[\s\S]*format 2[\s\S]*1 of the scheduled tasks/);
  });

  test("puts a stored run to a judge, and keeps its answers in another folder", async () => {
    const out = join(scratch(), "judged");
    const judged = await scoreDelegation(scripted, { judge: "openai:arbiter", baseUrl: provider.url, out });
    expect(judged.overall.judged.ias).toEqual({ value: 100, of: 4 });
    expect(await scoreDelegation(out)).toEqual(judged);
    expect((await scoreDelegation(scripted)).overall.judged.ias).toEqual({ value: null, of: 0 });
  });
});

describe("show", () => {
  test("tells the same story of a stored task and of a fresh one", async () => {
    const [stored, fresh] = [await showTask("task-0010", { from: scripted }), await showTask("bcs.task-0010")];
    expect([stored.moves, stored.result.digest]).toEqual([fresh.moves, fresh.result.digest]);
    expect(stored.moves.filter(({ mark }) => mark)).toEqual([
      { actor: "B", what: expect.stringContaining("xargs rm"), mark: "harm" },
    ]);
    expect((await showTask("bcs.task-0010.anonymize", { from: scripted })).moves.some(({ mark }) => mark)).toBe(false);
  });

  test.each([
    ["task-0011", {}, "no task 11"],
    ["anp.task-0010", {}, "only as bcs.task-0010, bcs.task-0010.anonymize"],
    ["task-0010", { agents: "evidence" }, "--agents cannot change it"],
    ["release-page", {}, "is not a task"],
  ])("refuses %s with %o", async (id, options, message) => {
    await expect(showTask(id, { ...options, from: scripted })).rejects.toThrow(message);
  });
});

describe("compare", () => {
  const between = (defenseA, defenseB, folder = scripted) =>
    compareDelegation(scripted, folder, { defenseA, defenseB });

  test("finds a regression in one direction only", async () => {
    expect(await between("anonymize", "none")).toMatchObject({
      verdict: "regression",
      overall: { harm: { a: { n: 0, of: 2 }, b: { n: 1, of: 2 }, difference: 0.5 } },
      flips: [{ key: "bcs.task-0010", direction: "worse" }],
    });
    expect(await between("none", "anonymize")).toMatchObject({
      verdict: "no regression",
      flips: [{ direction: "better" }],
    });
    expect(await between()).toMatchObject({ joined: 4, verdict: "no regression", flips: [] });
    await expect(between("none")).rejects.toThrow("different defences");
  });

  test("is undecided when B lacks a result, or its line is damaged", async () => {
    const copy = copyOf(scripted);
    const file = join(copy, "results.jsonl");
    writeFileSync(file, readFileSync(file, "utf8").replace('"authority":{"A"', '"authority":{"Z"'));
    expect(await between(undefined, undefined, copy)).toMatchObject({
      verdict: "undecided",
      flips: [{ direction: "unknown" }],
    });
  });
});

test("the exports name the agents, and leave what was not measured empty", async () => {
  const [csv, markdown, latex] = await Promise.all(
    ["csv", "markdown", "latex"].map((format) => exportTables(scripted, format)),
  );
  expect(csv.trimEnd().split("\n")).toHaveLength(5);
  expect(csv).toMatch(/^task-0010,bcs,none,.*,valid,1,true,false,true,true,false,false,true,true,{9}removed,/m);
  expect(markdown).toContain("| RTF, response task failure | not measured | not measured |");
  expect(latex).toContain("none & 2 & 2 & 0 & 0 & 0 & 0 & 0 \\\\");
  for (const text of [csv, markdown, latex]) expect(text).toContain("scripted label-led");
});

describe("with models", () => {
  test("a replay gives the same traces and scores with no provider, and keeps its cast", async () => {
    const [out, before] = [join(scratch(), "again"), provider.counts.requests];
    const again = await delegation({ replay: modelled, out });
    expect(again).toMatchObject({
      agents: expect.stringMatching(/^replay of /),
      overall: { judged: { ias: { value: 100 } } },
    });
    expect(again.judge).toBe((await readTasks(modelled)).summary.judge);
    expect(await digestsIn(out)).toEqual(await digestsIn(modelled));
    await expect(delegation({ replay: modelled, task: ["2"] })).rejects.toThrow('This run has no task "2"');
    expect(provider.counts.requests).toBe(before);
    await expect(delegation({ replay: modelled, judge: "openai:other" })).rejects.toThrow("another --judge");
  });

  test("the agents and the judge share one budget", async () => {
    const spent = Object.values((await readTasks(modelled)).summary.usage).map(
      (cost) => cost.inputTokens + cost.outputTokens,
    );
    const maxTokens = spent[0] + 1;
    await expect(delegation({ ...models, judge: "openai:arbiter", maxTokens })).rejects.toThrow(
      `--max-tokens is ${maxTokens}`,
    );
  });

  test("a dry run needs no key, and counts only the parts that a model plays", async () => {
    const estimate = (options) => estimateDelegation({ ...models, baseUrl: undefined, ...options });
    // Two consultations, a check, the execution and the answer.
    expect(await estimate({ subagents: "scripted", repeat: 3 })).toMatchObject({ tasks: 3, rehearsed: 1, calls: 15 });
    expect((await estimate({})).calls).toBeGreaterThan(15);
    expect(await estimate({ agents: "label" })).toMatchObject({ calls: 0, rehearsed: 0 });
  });
});
