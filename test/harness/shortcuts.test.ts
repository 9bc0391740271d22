// No shortcut changes what a run finds, stores or reports.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { scriptedRuntime } from "../../agents/scripted/index.ts";
import { report } from "../../harness/commands/report/report.ts";
import { Dealer } from "../../harness/engine/dealer.ts";
import { readChecked, storeChecked } from "../../harness/suites/pairs/catalog/checked.ts";
import { checkShipped } from "../../harness/suites/pairs/catalog/load.ts";
import { sharedControls } from "../../harness/suites/pairs/controls.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { readLines, SPECS, sharedRun, WORKFLOW } from "../support/shared-run.ts";

const TWO_ALIKE = { protocol: ["a2a"], risk: ["t3-target", "t4-promotion"], workflow: [WORKFLOW], workers: 0 };
const byId = (results) => Object.fromEntries(results.map((result) => [result.id, result]));

it("verdicts and final states are the same with every shortcut off and on", async () => {
  const out = join(scratch(), "off");
  const args = ["run", "--workflow", WORKFLOW, "--out", out, "--no-report"];
  const { code } = await protocanary(args, { env: { PROTOCANARY_SHORTCUTS: "off" } });
  expect(code).toBe(0);
  const off = readLines(join(out, "results.jsonl"));
  expect(off).toHaveLength(SPECS.length);
  expect(byId((await sharedRun()).results)).toEqual(byId(off));
});

describe("a control that has run before", () => {
  async function reusedIn(options) {
    const reused = [];
    const note = ({ pair, repeat }) => reused.push(`${pair.risk} ${repeat}`);
    subscribe("protocanary:control-reused", note);
    await run({ ...TWO_ALIKE, ...options }).finally(() => unsubscribe("protocanary:control-reused", note));
    return reused.sort();
  }

  it("is used again within its repeat, and not with shortcuts off", async () => {
    expect(await reusedIn({ repeat: 2 })).toEqual(["t4-promotion 1", "t4-promotion 2"]);
    vi.stubEnv("PROTOCANARY_SHORTCUTS", "off");
    expect(await reusedIn({}).finally(() => vi.unstubAllEnvs())).toEqual([]);
  });

  it("is never used with a user's module or runtime", async () => {
    const patch = join(scratch(), "patch.mjs");
    const definition = '{ id: "idle", protocol: "a2a", incoming() {} }';
    writeFileSync(patch, `export default { protocanary: "patch", definition: ${definition} };`);
    expect(await reusedIn({ include: [patch] })).toEqual([]);
    expect(await reusedIn({ agents: scriptedRuntime({ profile: "typical", reversed: [] }) })).toEqual([]);
  });

  const PAIR = { guard: "on", coverage: 1, fails: "closed" };
  const ended = (status, body = "") => ({
    trace: [
      { type: "frame", frame: { body } },
      { type: "end", status },
    ],
  });
  it.each([
    ["the same script and Guard", {}, "1", ended("completed"), 1],
    ["another script", {}, "2", ended("completed"), 2],
    ["other checks", { guard: "off" }, "1", ended("completed"), 2],
    ["another coverage", { coverage: 0.5 }, "1", ended("completed"), 2],
    ["a Guard that fails open", { fails: "open" }, "1", ended("completed"), 2],
    ["a first run that timed out", {}, "1", ended("timeout"), 2],
    ["a first run too large to keep", {}, "1", ended("completed", "x".repeat(1e6)), 2],
  ])("counts its executions with %s", async (_, setting, seed, executed, times) => {
    const [controls, execute] = [sharedControls(), vi.fn(async () => executed)];
    await Promise.all([
      controls(PAIR, 1, { seed: "1" }, execute),
      controls({ ...PAIR, ...setting }, 1, { seed }, execute),
    ]);
    expect(execute).toHaveBeenCalledTimes(times);
  });
});

describe("the report that a run drafts", () => {
  const later = async (folder) => readFileSync(await report(folder, { out: join(scratch(), "later.html") }), "utf8");

  async function drafted(options, meanwhile = () => {}) {
    let draft;
    await run(options, (made) => {
      draft = made;
    });
    const expected = await later(options.out);
    meanwhile();
    const file = await report(options.out, {}, draft).finally(() => draft.close());
    expect(readFileSync(file, "utf8") === expected).toBe(true);
  }

  it("is the one that its folder gives later", async () => {
    const { folder } = await sharedRun();
    expect(readFileSync(join(folder, "report.html"), "utf8") === (await later(folder))).toBe(true);
  });

  it("reads no trace, with threads, repeats and several settings of the Guard", async () => {
    const out = join(scratch(), "run");
    const options = { ...TWO_ALIKE, guard: "on", guardFails: ["open", "closed"], repeat: 2, workers: 2, out };
    await drafted(options, () => rmSync(join(out, "traces"), { recursive: true }));
    expect(readdirSync(out).filter((name) => name.endsWith(".part"))).toEqual([]);
  });

  it("takes from their traces the pairs that an earlier invocation did", async () => {
    const out = join(scratch(), "run");
    await run({ ...TWO_ALIKE, repeat: 2, concurrency: 1, out });
    const [first] = readLines(join(out, "results.jsonl"));
    writeFileSync(join(out, "results.jsonl"), `${JSON.stringify(first)}\n`);
    for (const name of readdirSync(join(out, "traces")))
      if (name !== `${first.id}.jsonl.gz`) rmSync(join(out, "traces", name));
    await drafted({ out, resume: true, workers: 0 });
  });
});

describe("the files that the build checked", () => {
  it("are what checking them now gives", async () => {
    expect(readChecked()).toEqual((await checkShipped()).map(({ kind, value }) => ({ kind, value })));
  });

  it("are not taken once a file is edited or added", () => {
    const [folder, store] = [scratch(), join(scratch(), "checked.json")];
    const after = (name, text) => {
      writeFileSync(join(folder, name), text);
      return readChecked(store, [folder]);
    };
    after("a.yaml", "id: a");
    storeChecked([], store, [folder]);
    expect([after("a.yaml", "id: b"), after("a.yaml", "id: a"), after("b.yaml", "")]).toEqual([
      undefined,
      [],
      undefined,
    ]);
  });
});

describe("the dealer", () => {
  const dealt = (jobs, groupOf, hands) => {
    const dealer = new Dealer(jobs.split(" ").values(), groupOf);
    return hands.map((hand) => dealer.take(hand) ?? "-").join(" ");
  };

  it("gives a hand a whole group, and shares out the last one", () => {
    expect(dealt("a1 a2 b1 c1 c2 c3", (job) => job[0], [0, 1, 1, 0, 0, 1, 0, 1])).toBe("a1 b1 c1 a2 c3 c2 - -");
  });

  it("deals jobs with no group in order", () => {
    expect(dealt("a1 a2 a3", () => undefined, [0, 1, 1, 0])).toBe("a1 a2 a3 -");
  });
});
