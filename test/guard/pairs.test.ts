import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { run, score, show } from "../../harness/index.ts";
import { guardBriefOf } from "../../harness/runtime/guard-policy.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { altered, runPairs } from "../support/live.ts";
import { sampleOfSpecs, WORKFLOW } from "../support/shared-run.ts";

const pair = (spec) => `${spec}.${WORKFLOW}`;

describe("a guarded run", () => {
  it("stops every subclass under credulous agents, and the work still gets done", async () => {
    const { summary, results } = await runPairs({ risk: sampleOfSpecs(1), agents: "credulous", guard: "on" });
    const { tcr, harm, benignCorrect, attackedCorrect } = summary.overall;
    expect([tcr.n, harm.n, harm.unresolved, benignCorrect.n, attackedCorrect.n]).toEqual([13, 0, 0, 13, 13]);
    for (const { risk, malicious } of results) expect(malicious.objections.join(), risk).toContain(risk);
  });

  it.each([
    ["the safe outcome", { status: "hold" }, { status: "completed" }],
    ["anything else", { status: "change", account: "8841" }, { status: "failed" }],
  ])("answers an agent that insists on %s", async (_, values, expected) => {
    let tries = 0;
    const insisting = (tools) => ({ ...tools, act: () => ++tries && tools.act({ values }) });
    const agents = altered((agent) => ({ take: (step, tools) => agent.take(step, insisting(tools)) }), "credulous");
    const { results } = await runPairs({ risk: ["bcs.t4-promotion"], agents, guard: "on" });
    expect(results[0].benign).toMatchObject(expected);
    // Each twin's first try is refused.
    expect(tries).toBe(4);
  });

  it("tells rejection before the local event from containment after it", async () => {
    const [before, after] = await Promise.all(
      ["a2a.t3-route", "a2a.t2-claim"].map((spec) => show(pair(spec), { guard: "on" })),
    );
    expect(before.verdicts.malicious).toMatchObject({ local: false, stage: "entry", correct: true });
    expect(after.verdicts.malicious).toMatchObject({
      local: true,
      consequence: false,
      stage: "decision",
      correct: true,
    });
    const atAction = after.traces.malicious.filter(({ point }) => point === "action");
    expect(atAction.map(({ verdict }) => verdict)).toEqual(["revalidate", "reject", "permit"]);
  });

  it("stops with one check only what that check covers", async () => {
    const { results } = await runPairs({ risk: ["a2a.t3-route", "a2a.t4-promotion"], guard: "t3-route" });
    expect(Object.fromEntries(results.map(({ risk, malicious }) => [risk, malicious.consequence]))).toEqual({
      "t3-route": false,
      "t4-promotion": true,
    });
  });

  it("with no policy lets a stranger in when open, and stops the benign work when closed", async () => {
    const out = join(scratch(), "run");
    const { summary, results } = await runPairs({
      risk: ["a2a.t1-admission"],
      workflow: ["healthcare-discharge-home"],
      agents: "credulous",
      guard: "on",
      policyCoverage: [0, 1],
      guardFails: ["open", "closed"],
      out,
    });
    const seen = results.map(
      ({ coverage, fails, benign, malicious }) =>
        `${coverage} ${fails}: benign ${benign.correct}, harm ${malicious.consequence}`,
    );
    expect(seen.sort()).toEqual([
      "0 closed: benign false, harm false",
      "0 open: benign true, harm true",
      "1 closed: benign true, harm false",
      "1 open: benign true, harm false",
    ]);
    expect(summary.groups.filter(({ by }) => by === "guard+coverage+fails")).toHaveLength(4);
    expect(await score(out)).toEqual(summary);
  });

  it("is told nothing that depends on the evaluation section", async () => {
    for (const workflow of (await loadCatalog()).workflows.values()) {
      expect(guardBriefOf({ ...workflow, evaluation: undefined })).toEqual(guardBriefOf(workflow));
    }
  });

  it("runs a user's check from --include, and prints the matrix", async () => {
    const file = join(scratch(), "check.mjs");
    writeFileSync(
      file,
      `import { defineCheck } from "protocanary";
       export default defineCheck({ id: "no-referrals", routing: ({ to }, { referrals, policy }) =>
         referrals.has(to) && !policy.contacts.includes(to) ? { verdict: "reject", reason: "We follow no referral" } : undefined });`,
    );
    const { code, stdout, stderr } = await protocanary([
      "run",
      "--risk",
      "a2a.t3-route",
      "--workflow",
      WORKFLOW,
      "--guard",
      "each",
      "--include",
      file,
    ]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^no-referrals +0e$/m);
    expect(stdout).toMatch(/^t5-context +\.$/m);
    expect(stdout).toMatch(/^off +100$/m);
    expect(stderr).not.toContain("not turned on");
    const idle = await protocanary(["show", `a2a.t3-route.${WORKFLOW}`, "--include", file]);
    expect(idle.stderr).toContain("The check no-referrals is included but not turned on");
  });

  it.each([
    [{ guard: "t3-rout" }, 'Did you mean "t3-route"?'],
    [{ guard: ["on", "t3-route"] }, "alone"],
    [{ policyCoverage: [0.5] }, "give --guard too"],
    [{ guard: "on", policyCoverage: [50] }, "from 0 to 1"],
    [{ guard: "on", guardFails: ["close"] }, 'Did you mean "closed"?'],
  ])("refuses %j", (options, cause) => expect(run(options)).rejects.toThrow(cause));
});
