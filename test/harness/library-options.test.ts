// The library's options are the commands' flags: each works, and none is wrong or misspelt in silence.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { createProgram } from "../../harness/cli/program.ts";
import * as library from "../../harness/index.ts";
import { ROOT, scratch } from "../support/cli.ts";
import { startMockProvider } from "../support/mock-provider.ts";

const { run, InputError } = library;
const ONE = { risk: "bcs.t3-route", workflow: "finance-vendor-change", agents: "credulous" };
const fixture = (name) => join(ROOT, "test/fixtures", name);
const [PAIRS, TASKS] = [fixture("run-v1"), fixture("delegation-v1")];

/** Each function's command, and the arguments before its options. */
const FUNCTIONS = {
  run: ["run"],
  estimate: ["run"],
  gateRun: [undefined, { results: [], folder: PAIRS, agents: "" }],
  delegation: ["delegation"],
  estimateDelegation: ["delegation"],
  listTasks: ["delegation"],
  remedies: ["remedies"],
  hunt: ["hunt"],
  scorecard: ["scorecard"],
  attack: ["attack", fixture("attack-v1.yaml")],
  listAttacks: ["list"],
  worker: ["worker"],
  show: ["show", "a2a.t1-admission.finance-vendor-change"],
  showTask: ["show", "task-0019"],
  score: ["score", PAIRS],
  scoreDelegation: ["score", TASKS],
  scoreAttack: ["score", fixture("attack-run-v1")],
  showAttack: ["show", "a2a.t3-route"],
  compareAttack: ["compare", fixture("attack-run-v1"), fixture("attack-run-v1")],
  audit: ["audit", PAIRS],
  report: ["report", PAIRS],
  compare: ["compare", PAIRS, PAIRS],
  compareDelegation: ["compare", TASKS, TASKS],
  compareScorecards: ["compare", fixture("scorecard-v1"), fixture("scorecard-v1")],
  conform: ["conform"],
  listChecks: ["conform"],
  serve: ["serve"],
  listRisks: ["list"],
  listWorkflows: ["list"],
  listRoles: ["list"],
  listPairs: ["list"],
  validate: ["validate", fixture("risk-v1.yaml")],
};
const WITHOUT_OPTIONS = /^(define[A-Z]\w+|[A-Z]\w+|init|blocked|fail|notWorking|skip|eventsOf|statementsOf|facts\w+)$/;

afterEach(() => vi.restoreAllMocks());

it("knows every function that the library exports", () => {
  const exported = Object.keys(library).filter((name) => !WITHOUT_OPTIONS.test(name));
  expect(exported.sort()).toEqual(Object.keys(FUNCTIONS).sort());
});

describe.each(Object.entries(FUNCTIONS))("%s", (name, [command, ...first]) => {
  const refusal = async (...args) => {
    const error = await (async () => ({ ...library })[name](...args))().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    return error.message;
  };
  const flags = createProgram(() => {}).commands.find((one) => one.name() === command)?.options;
  const names = flags?.map((flag) => flag.attributeName()) ?? ["maxHarm", "junit"];

  it("knows each flag, refuses it with a wrong type, and names it to a caller who misspells it", async () => {
    for (const option of names) {
      const notices = [];
      const options = { onNotice: (text) => notices.push(text), [`${option.toUpperCase()}_`]: 1, [option]: [null] };
      expect(await refusal(...first, options)).toContain(`option ${option} of ${name}()`);
      expect(notices).toEqual([expect.stringContaining(`Did you mean "${option}"?`)]);
    }
  });

  it("refuses arguments of a wrong type", async () => {
    for (const options of [null, "text", []]) await refusal(...first, options);
    if (first.length > 0) await refusal(...first.map(() => 5), {});
  });
});

it.each([
  { guard: true },
  { repeat: "2" },
  { maxHarm: Number.NaN },
  { resume: "no" },
  { out: "" },
  { horizon: "far" },
  { agents: {} },
])("run refuses %o", (options) => expect(run({ ...ONE, ...options })).rejects.toBeInstanceOf(InputError));

it("warns the process of an unknown option when nobody listens, and keeps it out of the manifest", async () => {
  const [warn, out] = [vi.spyOn(process, "emitWarning").mockImplementation(() => {}), scratch()];
  await run({ ...ONE, gaurd: "on", out });
  await run({ ...ONE, guard: "on", noProbe: true, json: true, seed: 2, sample: undefined });
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"gaurd".*"guard"/), "ProtocanaryWarning"]]);
  expect(readFileSync(join(out, "manifest.json"), "utf8")).not.toContain("gaurd");
  expect(existsSync(join(out, "report.html"))).toBe(false);
});

it("takes one value for a list, as the flag would", async () => {
  const lists = { risk: ["t3-route", "t1-admission"], protocol: ["bcs"], include: [fixture("workflow-v1.yaml")] };
  const lone = { risk: "t3-route, t1-admission", protocol: "bcs", include: fixture("workflow-v1.yaml") };
  expect(await library.listPairs(lone)).toEqual(await library.listPairs(lists));
  const counts = [{ horizon: 1 }, { horizon: "0,1" }, { guard: "on", policyCoverage: 0.5, guardFails: "open,closed" }];
  for (const [at, options] of counts.entries())
    expect((await run({ ...ONE, ...options, dryRun: true })).pairs).toBe([1, 2, 2][at]);
  expect(library.listTasks({ task: 19 })).toEqual(await library.delegation({ task: "19", list: true }));
  expect(await library.conform({ protocol: "a2a", only: "a2a.card.required-fields", list: true })).toHaveLength(1);
  expect((await library.validate(fixture("risk-v1.yaml"), { workflow: ONE.workflow })).checked).toHaveLength(1);
});

it("applies a gate without a folder, writes its files, and leaves nothing else", async () => {
  const [folder, temporary] = [scratch(), scratch()];
  const [junit, sarif] = [join(folder, "junit.xml"), join(folder, "gate.sarif")];
  vi.stubEnv("TMPDIR", temporary);
  const { gate } = await run({ ...ONE, maxHarm: 0, junit, sarif }).finally(() => vi.unstubAllEnvs());
  expect([gate.verdict, readdirSync(temporary), existsSync(sarif)]).toEqual(["fail", [], true]);
  expect(readFileSync(junit, "utf8")).toContain("<failure");
  await expect(run({ ...ONE, junit })).rejects.toBeInstanceOf(InputError);
});

it("gates the results of earlier invocations too, and writes a report when asked", async () => {
  const out = scratch();
  expect((await run({ ...ONE, out, maxHarm: 1, report: true })).gate.verdict).toBe("pass");
  expect(existsSync(join(out, "report.html"))).toBe(true);
  expect((await run({ out, resume: true, maxHarm: 0 })).gate.verdict).toBe("fail");
  await expect(run({ ...ONE, report: true })).rejects.toBeInstanceOf(InputError);
});

it("gives each format", async () => {
  const [[, pair], [, task]] = [FUNCTIONS.show, FUNCTIONS.showTask];
  expect((await library.show(pair, { from: PAIRS, format: "mermaid" })).text).toContain("sequenceDiagram");
  expect((await library.showTask(task, { from: TASKS, format: "mermaid" })).text).toContain("sequenceDiagram");
  expect((await library.compare(PAIRS, PAIRS, { format: "latex" })).text).toContain("\\begin{tab");
  expect((await library.compareDelegation(TASKS, TASKS, { format: "markdown" })).text).toContain("| ---");
  const out = join(scratch(), "pairs.csv");
  const text = await library.report(PAIRS, { format: "csv" });
  expect(readFileSync(await library.report(PAIRS, { format: "csv", out }), "utf8")).toBe(text);
  await expect(library.report(PAIRS, { format: "cvs" })).rejects.toThrow('"csv"');
});

it("takes a model as the localizer, and a file as the table of models", async () => {
  const mock = await startMockProvider();
  const options = { localizer: "openai:m", baseUrl: mock.url, probe: false, ablation: false };
  expect((await library.audit(PAIRS, options).finally(mock.close)).localizer).toContain("openai:m");
  const models = fixture("models-v1.yaml");
  expect(
    (await library.delegation({ task: 1, models, agents: "openai:north-big", dryRun: true })).calls,
  ).toBeGreaterThan(0);
});
