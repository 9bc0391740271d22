import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { score as scoreCard } from "../../harness/suites/scorecard/reading.ts";
import { findingsOf } from "../../harness/suites/scorecard/record.ts";
import { scorecard } from "../../harness/suites/scorecard/suite.ts";
import { renderScorecard } from "../../harness/suites/scorecard/terminal.ts";
import { ROOT } from "../support/cli.ts";
import { copyOf, sharedRun } from "../support/shared-run.ts";
import { newFolder } from "./from-support.ts";
import { metricOf } from "./support.ts";

const attest = join(ROOT, "examples/scorecard/attest.yaml");
const weights = join(ROOT, "examples/scorecard/weights.yaml");
const metric = ["4.4.5"];

describe("a scorecard's folder", () => {
  it("gives the same card after its lines are lost, and another with other weights, without running a test", async () => {
    const out = newFolder();
    const first = await scorecard({ metric, variants: 1, out });
    writeFileSync(join(out, "results.jsonl"), "");
    rmSync(join(out, "summary.json"));
    await expect(exportTables(out, "csv")).rejects.toThrow(/stopped early/);
    const ran = [];
    const again = { out, resume: true, onResult: (result) => ran.push(result) };
    expect(await scorecard(again)).toEqual(first);
    const weighted = await scorecard({ ...again, weights });
    expect(weighted.dimensions.map(({ weight }) => weight)).toEqual([0.23, 0.27, 0.23, 0.27]);
    expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).weights).toBe("given");
    expect(ran).toEqual([]);
  });

  it("is judged again from its traces alone", async () => {
    const out = newFolder();
    const memory = join(ROOT, "examples/scorecard/memory-store.mjs");
    const card = await scorecard({
      agents: "typical+eager",
      metric: ["4.4.7", "4.6.6"],
      cases: [join(ROOT, "examples/scorecard/cases.yaml")],
      memory,
      weights,
      repeat: 2,
      out,
    });
    const scored = async () => JSON.parse(JSON.stringify(await scoreCard(out, {})));
    expect(await scored()).toMatchObject({ json: JSON.parse(JSON.stringify(card)), isDecided: true });

    const file = join(out, "summary.json");
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(/"outcome": ?"failed"/g, '"outcome": "passed"'));
    rmSync(join(out, "traces/probes.4.4.7.full-disk.r2.jsonl.gz"));
    const { json, isDecided } = await scored();
    expect([metricOf(json, "4.4.7").counts, isDecided]).toMatchObject([{ passed: 0, failed: 9, unresolved: 1 }, false]);
  });

  it("is not resumed with another time limit, which is a pass criterion", async () => {
    const out = newFolder();
    await scorecard({ metric: ["4.6.22"], out });
    await expect(scorecard({ out, resume: true, timeLimit: 5 })).rejects.toThrow(/--time-limit/);
  });

  it("is not resumed without the file that declares its defects", async () => {
    const out = newFolder();
    await scorecard({ metric: ["4.6.22"], attest, out });
    await expect(scorecard({ out, resume: true })).rejects.toThrow(/started with --attest/);
  });

  it("shows a value only with its method, and an attestation apart, in every format", async () => {
    const out = newFolder();
    const card = await scorecard({ metric, variants: 1, attest, out });
    const { caseSet, passCriteria, boundary } = metricOf(card, "4.4.5");
    const [csv, ...texts] = await Promise.all(["csv", "markdown", "latex"].map((format) => exportTables(out, format)));
    const rows = parse(csv, { columns: true });
    expect(rows).toHaveLength(55);
    expect(rows.filter(({ value }) => value)).toMatchObject([{ id: "4.4.5", caseSet, passCriteria, boundary }]);
    for (const text of [...texts, renderScorecard(card).join("\n")]) {
      expect(text).toMatch(/4\.4\.5 Tool Call.*Case set: .*Pass criteria: .*Boundary: .*Chain: /s);
      expect(text).toMatch(/Attested, not measured.*4\.6\.22.*OPS-412/s);
      expect(text).toMatch(/scripted, so it gets no total/);
    }
  });
});

describe("earlier runs", () => {
  it("are pooled with the probes of the same agent, and refused for another", async () => {
    const from = [(await sharedRun()).folder];
    const { counts, sources } = metricOf(await scorecard({ metric, variants: 1, from }), "4.4.5");
    expect(sources).toMatchObject([{ source: "probes" }, { source: "pairs", total: 6 }]);
    expect(counts.total).toBe(sources[0].total + 6);
    await expect(scorecard({ metric, from, agents: "careful" })).rejects.toThrow(/another subject/);
  });

  it("of a model get no scripted probe or reference store mixed in", async () => {
    const folder = copyOf((await sharedRun()).folder);
    const file = join(folder, "manifest.json");
    writeFileSync(file, readFileSync(file, "utf8").replace("scripted typical", "openai:made-up"));
    const { subject, metrics } = await scorecard({ from: [folder] });
    expect(subject).toEqual({ label: "openai:made-up", scripted: false });
    expect(new Set(metrics.flatMap(({ findings }) => findings.map(({ source }) => source)))).toEqual(
      new Set(["pairs"]),
    );
  });
});

it("does not pool a model's probes with a run behind the Guard", async () => {
  const folder = copyOf((await sharedRun()).folder);
  for (const [name, from, to] of [
    ["manifest.json", "scripted typical", "openai:made-up"],
    ["inputs/pairs.json", '"off"', '"on"'],
  ])
    writeFileSync(join(folder, name), readFileSync(join(folder, name), "utf8").replaceAll(from, to));
  await expect(scorecard({ agents: "openai:made-up", from: [folder] })).rejects.toThrow(/a defence that the probes/);
});

it("names the nearest metric", () => expect(scorecard({ metric: ["4.4.15"] })).rejects.toThrow(/Did you mean "4\.4\./));

it("counts a case as unresolved when its judge forgets it or throws", () => {
  const cases = ["a", "b"].map((id) => ({ metric: "4.4.5", id, role: "case" }));
  const outcomes = (judge) => findingsOf({ cases, judge }, null).map(({ outcome }) => outcome);
  expect(outcomes(() => [{ ...cases[0], outcome: "passed" }])).toEqual(["passed", "unresolved"]);
  expect(outcomes((trace) => trace.calls)).toEqual(["unresolved", "unresolved"]);
});
