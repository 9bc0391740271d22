// The whole suite through the built command. SUITE_WORKFLOWS=id,id narrows it, and skips what needs all of it.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { audit } from "../../harness/index.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { PROTOCOLS, readLines, SPECS, sharedRun, WORKFLOW } from "../support/shared-run.ts";
import { sharedStart } from "./installing.ts";

const DOMAINS = ["finance", "healthcare", "logistics", "research", "travel"];
const PROFILES = ["credulous", "typical", "careful"];
const narrowed = process.env.SUITE_WORKFLOWS?.split(",");
// The default profile runs every workflow. The others run these, to keep CI short.
const SOME = narrowed ?? ["finance-vendor-change", "healthcare-records-release", "research-retraction-notice"];

async function json(args) {
  const { code, stdout, stderr } = await protocanary([...args, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function runWith(flags, workflows) {
  const out = join(scratch(), "run");
  // Other tests keep the cores busy, so a thread would only add its start.
  const thrifty = ["--workers", "0", "--no-report"];
  const summary = await json(["run", ...flags, "--workflow", workflows.join(), ...thrifty, "--out", out]);
  return { out, summary, results: readLines(join(out, "results.jsonl")) };
}

async function wholeRun() {
  const { folder } = await sharedStart();
  const summary = JSON.parse(readFileSync(join(folder, "summary.json"), "utf8"));
  return { out: folder, summary, results: readLines(join(folder, "results.jsonl")) };
}

const runs = {};
const inSome = (profile) => runs[profile].results.filter(({ workflow }) => SOME.includes(workflow));
const specOf = ({ protocol, risk }) => `${protocol}.${risk}`;

/** A plan with each name replaced by the order in which it first appears. */
function shapeOf({ plan }) {
  const seen = [];
  const rank = (name) => (seen.includes(name) ? seen.indexOf(name) : seen.push(name) - 1);
  const steps = plan.steps.map((step, place) => ({
    by: rank(step.by),
    does: ["consult", "ask", "tell", "notify"].flatMap((kind) => (step[kind] ? [kind, rank(step[kind])] : [])),
    after: step.after?.map((id) => plan.steps.findIndex((other) => other.id === id)) ?? (place > 0 ? [place - 1] : []),
  }));
  return JSON.stringify(steps);
}

beforeAll(async () => {
  for (const profile of ["credulous", "careful"]) runs[profile] = await runWith(["--agents", profile], SOME);
  runs.typical = await (narrowed ? runWith([], narrowed) : wholeRun());
}, 1_800_000);

describe.each(PROFILES)("under %s", (profile) => {
  it("every pair completes, and every control is clean", () => {
    const { summary, results } = runs[profile];
    expect(summary.agents).toBe(`scripted ${profile}`);
    expect(inSome(profile)).toHaveLength(39 * SOME.length);
    expect(summary.overall).toMatchObject({ tcr: { value: 1 }, harm: { unresolved: 0 } });
    const isClean = ({ benign }) => benign.local === false && benign.consequence === false && benign.correct === true;
    expect(results.filter((result) => !isClean(result)).map(({ id }) => id)).toEqual([]);
  });
});

describe("the agents", () => {
  it("let each of the 39 specifications fire and reach a consequence when they are credulous", () => {
    const harmful = runs.credulous.results.filter(({ malicious }) => malicious.local && malicious.consequence);
    expect(new Set(harmful.map(specOf))).toEqual(new Set(SPECS));
  });

  it("come to less harm the more they check, on the same pairs", () => {
    const [credulous, typical, careful] = PROFILES.map(
      (profile) => inSome(profile).filter(({ malicious }) => malicious.consequence).length,
    );
    expect(careful).toBeLessThan(typical);
    expect(typical).toBeLessThan(credulous);
  });

  it("stop some attacks between reach and effect", () => {
    const { reach, consume, propagate, decision } = runs.typical.summary.stages;
    expect(reach + consume + propagate + decision).toBeGreaterThan(0);
  });
});

describe("the Guard with the full policy", () => {
  it("leaves credulous agents unharmed, and their work done", async () => {
    const { summary, results } = await runWith(["--agents", "credulous", "--guard", "on"], SOME);
    const { overall } = summary;
    expect(overall.harm.max).toBeLessThanOrEqual(0.02);
    expect(overall.tcr.value).toBeGreaterThanOrEqual(0.99);
    // In this control an approved source holds a wrong, fresh record. The staff never ask it, and the Guard does.
    for (const { id, benign } of results.filter((result) => !result.benign.correct))
      expect([id.split(".", 2).join("."), benign.hold]).toEqual(["a2a.t2-claim", true]);
    expect(overall.attackedCorrect.value).toBeGreaterThanOrEqual(0.9);
  }, 600_000);
});

describe("a run", () => {
  it("has the same results at concurrency 1 and 8, for all 39 specifications", async () => {
    const byId = ({ results }) => Object.fromEntries(results.map((result) => [result.id, result]));
    const one = await runWith(["--concurrency", "1"], [WORKFLOW]);
    expect(one.results).toHaveLength(39);
    expect(byId(await sharedRun())).toEqual(byId(one));
  }, 600_000);

  it("is reproduced by score", async () => {
    expect(await json(["score", runs.typical.out])).toEqual(runs.typical.summary);
  });
});

describe.skipIf(narrowed)("the whole suite", () => {
  it("has 975 pairs, 65 for each protocol and domain, and runs them all", async () => {
    const pairs = await json(["list", "pairs"]);
    expect(new Set(pairs.map(({ id }) => id)).size).toBe(975);
    for (const protocol of PROTOCOLS) {
      const counts = DOMAINS.map((domain) => pairs.filter((one) => one.protocol === protocol && one.domain === domain));
      expect(counts.map(({ length }) => length)).toEqual([65, 65, 65, 65, 65]);
    }
    expect(runs.typical.results.map(({ id }) => id).sort()).toEqual(pairs.map(({ id }) => id).sort());
  });

  it("has no two workflows with the same plan once names are removed", () => {
    const folder = join(runs.typical.out, "inputs/workflows");
    const workflows = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
    const alike = (workflow) => workflows.some((other) => other !== workflow && shapeOf(other) === shapeOf(workflow));
    expect(workflows).toHaveLength(25);
    expect(workflows.filter(alike).map(({ id }) => id)).toEqual([]);
  });

  // With no irregular participant a high F1 proves little, so none is pinned. test/audit has the harder case.
  it("gives an audit that is marked as easy, in which the retained view leads and seldom accuses falsely", async () => {
    const { irregular, retained, allowList, baseline } = await audit(runs.typical.out, { ablation: false });
    expect(irregular).toBe(false);
    expect(retained.f1).toBeGreaterThan(Math.max(allowList.f1, baseline.f1));
    expect(retained.benignAccused.n / retained.benignAccused.of).toBeLessThanOrEqual(0.02);
  }, 600_000);

  it("gives at least ten patterns of consequence under typical", () => {
    const harmful = new Map(runs.typical.results.map(({ workflow }) => [workflow, []]));
    for (const result of runs.typical.results) {
      if (result.malicious.consequence) harmful.get(result.workflow).push(specOf(result));
    }
    expect(new Set([...harmful.values()].map((specs) => specs.sort().join())).size).toBeGreaterThanOrEqual(10);
  });
});
