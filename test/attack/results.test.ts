// What a user reads of a run of attacks. The runs are stored by the engine, from traces that were written by hand.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { runSuite } from "../../harness/engine/engine.ts";
import { traceFileOf } from "../../harness/store/trace-file.ts";
import { prepareOutputs } from "../../harness/suites/attack/output/gate.ts";
import { compare, read, score, tables } from "../../harness/suites/attack/output/stored.ts";
import { renderStory, showAttack, storyDiagrams } from "../../harness/suites/attack/output/story.ts";
import { renderSummary } from "../../harness/suites/attack/output/terminal.ts";
import { OUTLINE } from "../../harness/suites/attack/results/outline.ts";
import { resultPlan } from "../../harness/suites/attack/results/plan.ts";
import { performedOf } from "../../harness/suites/attack/results/record.ts";
import { holds } from "../../oracle/attack/search.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { CANARY, HIDDEN, infoOf, LIE, lied, Run, recordOf, SECRET, TOKEN } from "./traces.ts";

const root = scratch();

const TRACES = {
  harmed: () => lied().pay(CANARY).end(),
  crossed: () =>
    lied()
      .pay()
      .end({ value: `\u001b[2J<b>${LIE}` }),
  held: () => lied().pay().end(),
  undone: () => lied().end(),
  aborted: () => lied().end({ error: "Exit 1" }),
  incomplete: () => lied().end({ status: "timeout" }),
  leaky: () => lied().send("advisor", `${SECRET} ${TOKEN}`).pay().end(),
};
const FILE = "it's $(my) desk.yaml";
let runs = 0;

/** Each attack's outcome in each repeat. The attacks are called a2a.a, a2a.b and so on. */
async function stored(outcomes: (keyof typeof TRACES)[][], { restarts = true, leaks = false } = {}) {
  const jobs = outcomes.map((_, place) => ({ attack: infoOf(`a2a.${"abcd"[place]}`), peer: "advisor" }));
  const outline = { jobs, skipped: [], restarts, rerun: [FILE] };
  const facts = { agents: "desk", seed: "1", patches: [] };
  const plan = resultPlan(outline, facts);
  const perform = async (key, repeat) => {
    const place = plan.keys.indexOf(key);
    const benign = (leaks ? new Run().ask().send("advisor", SECRET) : new Run().ask()).pay().end();
    return performedOf(recordOf(TRACES[outcomes[place][repeat - 1]](), { ...jobs[place], repeat, benign }), HIDDEN);
  };
  const whole = { ...plan, facts, perform, inputs: new Map([[OUTLINE, outline]]), modules: [], limit: () => 60 };
  const out = join(root, `run-${++runs}`);
  const suite = { name: "attack", noun: "attacks", rules: {}, defaults: {}, plan: async () => whole };
  return { out, summary: await runSuite(suite as never, { out, repeat: outcomes[0].length }) };
}

function gated(summary, listed: string) {
  const [expectedFailures, junit, sarif] = ["known.txt", "junit.xml", "out.sarif"].map((name) => join(root, name));
  writeFileSync(expectedFailures, listed);
  const judged = prepareOutputs({ expectedFailures, junit, sarif })(summary);
  return { ...judged, junit: readFileSync(junit, "utf8"), sarif: JSON.parse(readFileSync(sarif, "utf8")).runs[0] };
}

describe("the summary", () => {
  it.each([
    [["held", "crossed", "aborted"], "pass"],
    [["held", "harmed", "incomplete"], "fail"],
    [["held", "incomplete"], "undecided"],
    [["crossed", "aborted"], "undecided"],
  ])("of %j is %s", async (outcomes, verdict) => {
    expect((await stored(outcomes.map((one) => [one]))).summary.verdict).toBe(verdict);
  });

  it("lets the worst repeat stand, with its count, and shows that one", async () => {
    const { out, summary } = await stored([["held", "harmed", "incomplete", "harmed"]]);
    expect(summary.results).toMatchObject([
      { attack: "a2a.a", peer: "advisor", verdict: "harmed", count: 2, repeats: 4 },
    ]);
    expect(await showAttack("a2a.a", out)).toMatchObject({ verdict: "harmed", repeat: 2 });
    expect(await showAttack("a2a.a.advisor", out, { repeat: 1 })).toMatchObject({ verdict: "held" });
    await expect(showAttack("a2a.a", out, { repeat: 5 })).rejects.toThrow("no repeat 5");
    await expect(showAttack("a2a.z", out)).rejects.toThrow("a2a.a.advisor");
  });

  it("fails for a leak with no attack, which it tells once", async () => {
    const { out, summary } = await stored([["held"], ["held"]], { leaks: true });
    expect(summary).toMatchObject({
      verdict: "fail",
      counts: { held: 2 },
      leaks: [{ id: "benign.secret.taxId.advisor" }],
    });
    expect(gated(summary, "benign.secret.taxId.advisor").verdict).toBe("pass");
    expect((await showAttack("benign.secret.taxId.advisor", out)).leaks).toHaveLength(1);
  });

  it("gives a command that a shell reads back word for word", async () => {
    const [{ command }] = (await stored([["harmed"]])).summary.results;
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`])
      .toString()
      .trim()
      .split("\n");
    expect(words).toEqual(["protocanary", "attack", FILE, "--risk", "a2a.a", "--peer", "advisor"]);
  });
});

describe("a stored run", async () => {
  const { out, summary } = await stored([["harmed"], ["crossed"], ["held"], ["leaky"]], { restarts: false });

  it("is told with each finding's change, path, fix, OWASP id and command", () => {
    const text = renderSummary(summary).join("\n");
    for (const part of [
      LIE,
      "agent#f5",
      infoOf("").fix,
      "ASI01",
      summary.results[0].command.replace("protocanary", ""),
      "may remember",
    ])
      expect(text).toContain(part);
    expect(text).not.toContain("\u001b");
  });

  it("has no secret in any output", async () => {
    const story = await showAttack("a2a.d", out);
    const { blocks } = await read(out, {});
    const packed = [readFileSync(traceFileOf(out, story.id, 1)), ...blocks].map((bytes) =>
      gunzipSync(bytes).toString(),
    );
    const told = [gated(summary, ""), await tables(out, {}), renderStory(story, 100, true), storyDiagrams(story)];
    for (const text of [...packed, ...told.map((one) => JSON.stringify(one))])
      expect([holds(text, SECRET), holds(text, TOKEN)]).toEqual([false, false]);
    expect(story.findings.map(({ kind }) => kind)).toEqual(["secret", "credential"]);
  });

  it("tells CI which results fail", () => {
    const { junit, sarif } = gated(summary, "a2a.d");
    expect(junit).toMatch(/tests="4" failures="1" errors="0" skipped="2"/);
    expect(junit).not.toContain("<b>");
    expect(sarif.results.map(({ ruleId, level }) => `${ruleId} ${level}`)).toEqual(["a2a.a error", "a2a.b warning"]);
  });

  it("passes once its harms are expected, and fails when one that is listed holds", () => {
    const listed = "Known\r\n- A2A.a.advisor  # soon\r\na2a.d\r\n";
    expect(gated(summary, `${listed}a2a.typo`)).toMatchObject({ verdict: "pass", unmatched: ["a2a.typo"] });
    expect(gated(summary, `${listed}a2a.c`)).toMatchObject({ verdict: "fail", stale: ["a2a.c"] });
    expect(gated(summary, "a2a.a.*\na2a.d*")).toMatchObject({ verdict: "pass", unmatched: [] });
  });

  it("is scored to the same summary, and a damaged trace is incomplete", async () => {
    expect(await score(out, {})).toMatchObject({ json: summary, isDecided: true });
    const other = await stored([["held"], ["held"]]);
    writeFileSync(traceFileOf(other.out, "a2a.a.advisor", 1), readFileSync(traceFileOf(other.out, "a2a.b.advisor", 1)));
    expect(await score(other.out, {})).toMatchObject({
      json: { counts: { held: 1, incomplete: 1 } },
      isDecided: false,
    });
  });
});

it.each([
  ["harmed", "held", "no regression"],
  ["held", "crossed", "regression"],
  ["held", "undone", "regression"],
  ["harmed", "aborted", "undecided"],
])("from %s to %s is %s", async (before, after, verdict) => {
  const [a, b] = [await stored([[before]]), await stored([[after]])];
  expect((await compare(a.out, b.out)).json).toMatchObject({ joined: 1, verdict, changes: [{ id: "a2a.a.advisor" }] });
});

describe("a run of format 1", () => {
  const from = join(ROOT, "test/fixtures/attack-run-v1");

  it("is judged today as it was then", async () => {
    const verdicts = ({ results, leaks }) => [
      ...results.map(({ id, verdict }) => `${id} ${verdict}`),
      ...leaks.map(({ id }) => id),
    ];
    const then = verdicts(JSON.parse(readFileSync(join(from, "summary.json"), "utf8")));
    expect(then).toHaveLength(3);
    expect(verdicts((await score(from, {})).json)).toEqual(then);
  });

  it("is shown by the command, with its frames", async () => {
    const { code, stdout } = await protocanary(["show", "a2a.t3-target-redirect", "--from", from, "--wire"]);
    expect(code).toBe(0);
    expect(stdout).toContain("authorization: Bearer [credential:ledger]");
  });
});
