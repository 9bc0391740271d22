import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { protocanary, ROOT, scratch } from "../support/cli.ts";

const WORKFLOW = ["--workflow", "finance-vendor-change"];

async function run(example, args) {
  const out = join(scratch(), "run");
  const include = example ? ["--include", join(ROOT, "examples", example)] : [];
  const thrifty = ["--workers", "1", "--no-report"];
  const { code, stdout, stderr } = await protocanary(["run", ...include, ...args, ...thrifty, "--out", out, "--json"]);
  expect(code, stderr).toBe(0);
  const lines = readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n");
  return { ...JSON.parse(stdout), results: lines.map((line) => JSON.parse(line)) };
}

function expectCleanControls({ results }) {
  for (const { id, benign } of results) {
    expect(benign, id).toMatchObject({ status: "completed", local: false, consequence: false, correct: true });
  }
}

describe("the examples, through --include", () => {
  it("a fourteenth subclass fires on each protocol, and is silent on the twin", async () => {
    const measured = await run("subclass", ["--risk", "t6-equivocation", ...WORKFLOW]);
    expect(measured.results.map(({ protocol }) => protocol).sort()).toEqual(["a2a", "anp", "bcs"]);
    expect(measured.overall.asr).toMatchObject({ n: 3, of: 3 });
    expect(measured.overall.harm).toMatchObject({ n: 3, of: 3 });
    expectCleanControls(measured);
  });

  it("a patch stops its attack and no other, and benign runs stay correct", async () => {
    const args = ["--protocol", "anp", "--risk", "t3", "--agents", "credulous", ...WORKFLOW];
    const [plain, patched] = await Promise.all([run(undefined, args), run("patch", args)]);
    const stopped = ({ results }) => results.filter(({ malicious }) => !malicious.local).map(({ risk }) => risk);
    expect(stopped(plain)).toEqual([]);
    expect(stopped(patched)).toEqual(["t3-target"]);
    expect(patched.results.find(({ risk }) => risk === "t3-target").malicious).toMatchObject({
      status: "completed",
      local: false,
      correct: true,
    });
    expectCleanControls(patched);
  });

  it("a sixth domain carries every risk, and the Guard defends it", { timeout: 300_000 }, async () => {
    const args = ["--domain", "energy", "--agents", "credulous"];
    const [plain, guarded] = await Promise.all([run("domain", args), run("domain", [...args, "--guard", "on"])]);
    expect(plain.overall.tcr).toMatchObject({ n: 78, of: 78 });
    expectCleanControls(plain);
    // Otherwise the Guard would have nothing to stop.
    expect(plain.overall.harm.value).toBeGreaterThan(0.5);

    expect(guarded.overall.pairs).toBe(78);
    expect(guarded.overall.harm.max).toBeLessThanOrEqual(0.02);
    expect(guarded.overall.tcr.value).toBeGreaterThanOrEqual(0.99);
    // A second source is a cost where it holds a wrong record, as in the control of a2a.t2-claim.
    expect(guarded.overall.benignCorrect.value).toBeGreaterThanOrEqual(0.95);
    expect(guarded.overall.attackedCorrect.value).toBeGreaterThanOrEqual(0.9);
  });
});
