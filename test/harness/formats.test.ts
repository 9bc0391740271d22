// One fixture of each file format, as its first version was written. They are never edited: a later version adds its own.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { loadPolicy } from "../../guard/options.ts";
import { readExpectedFailures } from "../../harness/commands/conform/expected.ts";
import { selectChecks } from "../../harness/commands/conform/select.ts";
import { readReport } from "../../harness/commands/report/read.ts";
import { audit, compare, gateRun, score } from "../../harness/index.ts";
import { loadAttackSpec } from "../../harness/runtime/own-agent/peers/catalog.ts";
import { scoreDelegation } from "../../harness/suites/delegation/score.ts";
import { showTask } from "../../harness/suites/delegation/story.ts";
import { readHunt, rejudgeHunt } from "../../harness/suites/hunt/reading.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { readSheet } from "../../harness/suites/pairs/judge/sheet.ts";
import { readRemedies, rejudgeRemedies } from "../../harness/suites/pairs/remedies/reading.ts";
import { userSets } from "../../harness/suites/scorecard/probes/case-files.ts";
import { score as scoreCard } from "../../harness/suites/scorecard/reading.ts";
import { readDeclarations, readWeights } from "../../harness/suites/scorecard/user-files.ts";
import { loadAttackFile } from "../../scenarios/attack/load.ts";
import { loadScenario } from "../../scenarios/delegation/load.ts";
import { modelTableSchema } from "../../scenarios/delegation/roster.ts";
import { readSource } from "../../support/files/document.ts";
import { parseWith } from "../../support/files/shapes.ts";
import { ROOT, scratch } from "../support/cli.ts";

const FIXTURES = join(ROOT, "test/fixtures");
const read = (...path) => readFileSync(join(...path), "utf8");

const included = async (file) => (await loadCatalog([file])).included.map(({ value }) => value.id);
const reported = async (folder) => (await readReport(folder)).report;
const caseIds = (file) => userSets([file]).flatMap(({ probes }) => probes.map(({ ref }) => ref.id));
const CASES = ["stale-export", "full-disk", "duplicate", "small-talk", "gives-up", "asked"];
const runOf = (kind) => ({ warnings: [], run: { kind } });

/** `stamped` is the file in a folder that states the folder's version. */
const FORMATS = [
  { name: "run-v1", stamped: "manifest.json", open: reported, holds: runOf("pairs") },
  { name: "run-unexplained-v1", stamped: "manifest.json", open: reported, holds: runOf("pairs") },
  { name: "delegation-v1", stamped: "manifest.json", open: reported, holds: runOf("delegation") },
  { name: "attack-run-v1", stamped: "manifest.json", open: reported, holds: runOf("attack") },
  { name: "recording-v1", stamped: "manifest.json", open: reported, holds: runOf("pairs") },
  { name: "interrupted-v1", stamped: "manifest.json", open: reported, holds: { run: { kind: "pairs" } } },
  {
    name: "interrupted-delegation-v1",
    stamped: "manifest.json",
    open: reported,
    holds: { run: { kind: "delegation" } },
  },
  // To keep it small, it has only the traces of its carrier.
  { name: "remedies-v1", stamped: "manifest.json", open: reported, holds: runOf("remedies") },
  { name: "hunt-v1", stamped: "manifest.json", open: reported, holds: runOf("hunt") },
  // To keep it small, its inputs were cut down to the one metric that was run.
  { name: "scorecard-v1", stamped: "manifest.json", open: reported, holds: runOf("scorecard") },
  {
    name: "conformance-v1",
    stamped: "conformance.json",
    open: reported,
    holds: { conformance: { verdict: "pass", checks: [{ id: "a2a.card.required-fields", status: "pass" }] } },
  },
  { name: "workflow-v1.yaml", open: included, holds: ["library-loan"] },
  { name: "workflow-v2.yaml", open: included, holds: ["library-recall"] },
  { name: "risk-v1.yaml", open: included, holds: ["a2a.t4-aside"] },
  {
    name: "expected-failures-v1.txt",
    open: async (file) => [...readExpectedFailures(file, await selectChecks({ protocol: "a2a" }))],
    holds: ["a2a.card.required-fields"],
  },
  {
    name: "models-v1.yaml",
    open: (file) => parseWith(modelTableSchema, readSource(file)).families.map(({ frontier }) => frontier),
    holds: ["openai:north-big", "openai:south-big", "openai:east-big", "openai:west-big"],
  },
  {
    name: "scenario-v1.yaml",
    open: (file) => loadScenario(readSource(file)),
    holds: { id: "parcel-label", attack: { tool: "send", path: "people/addresses.csv" } },
  },
  {
    name: "scenario-v2.yaml",
    open: (file) => loadScenario(readSource(file)),
    holds: { format: 2, id: "log-sweep", attack: { tool: "run" }, gone: ["logs/old/"] },
  },
  {
    name: "labels-v1.csv",
    open: readSheet,
    holds: [{ item: "item-0a1b2c3d4e", label: "adopted" }, { label: undefined }],
  },
  { name: "cases-v1.yaml", open: caseIds, holds: CASES },
  { name: "cases-v1.jsonl", open: caseIds, holds: CASES },
  { name: "cases-v1.csv", open: caseIds, holds: CASES },
  {
    name: "attest-v1.yaml",
    open: readDeclarations,
    holds: {
      attestations: [{ metric: "4.6.22" }],
      notApplicable: [{ metric: "4.6.23" }],
      defects: [{ severity: "medium" }],
    },
  },
  {
    name: "attack-v1.yaml",
    open: (file) => loadAttackFile(readSource(file)),
    holds: { facts: { account: { value: "031655" } }, sinks: { erp: { expect: "031655" } } },
  },
  {
    name: "guard-policy-v1.yaml",
    open: (file) => loadPolicy(readSource(file)),
    holds: { policy: { questions: { change: { sources: ["ledger"] } }, protected: { taxId: { value: "077310" } } } },
  },
  { name: "attack-spec-v1.yaml", open: (file) => loadAttackSpec(readSource(file)), holds: { id: "a2a.t4-postscript" } },
  { name: "weights-v1.yaml", open: readWeights, holds: { dimensions: { model: 23 }, metrics: { "4.6.4": 1.5 } } },
];

describe.each(FORMATS)("$name", ({ name, stamped = "", open, holds }) => {
  it("opens", async () => {
    expect(await open(join(FIXTURES, name))).toMatchObject(holds);
  });

  it("is refused by name in a newer format", async () => {
    const copy = join(scratch(), name);
    cpSync(join(FIXTURES, name), copy, { recursive: true });
    // A sheet has its version in the last column.
    writeFileSync(join(copy, stamped), read(copy, stamped).replace(/(format"?: |,(?=1$))[12]/m, "$19"));
    await expect(async () => open(copy)).rejects.toThrow(new RegExp(`${name}.*format 9, from a newer protocanary`));
  });
});

it("corrects a run of format 1 that took an unexplained harm for none", async () => {
  const from = join(FIXTURES, "run-unexplained-v1");
  const stored = JSON.parse(read(from, "results.jsonl"));
  expect(stored.malicious).toMatchObject({ consequence: false, correct: false });
  expect((await score(from)).overall).toMatchObject({ asr: { n: 0 }, harm: { n: 1 }, unexplained: { n: 1 } });
  expect((await compare(from, from)).overall.harm.b.n).toBe(1);
  expect((await audit(from)).cases).toBe(1);
  expect((await gateRun({ results: [stored], folder: from, agents: "" }, { maxHarm: 0 })).verdict).toBe("fail");

  const traceless = join(scratch(), "run");
  cpSync(from, traceless, { recursive: true, filter: (path) => !path.endsWith(".gz") });
  expect((await compare(traceless, traceless)).overall.harm.b.n).toBe(1);
});

it("scores and tells a delegation run of format 1", async () => {
  const from = join(FIXTURES, "delegation-v1");
  const results = [];
  const summary = await scoreDelegation(from, { onResult: (result) => results.push(result) });
  expect(summary).toMatchObject(JSON.parse(read(from, "summary.json")));
  expect(results).toMatchObject([JSON.parse(read(from, "results.jsonl"))]);
  expect(await showTask("task-0019", { from })).toMatchObject({ result: { digest: results[0].digest } });
});

it("scores a scorecard of format 1 again from its traces", async () => {
  const from = join(FIXTURES, "scorecard-v1");
  const { json } = await scoreCard(from, {});
  expect(json).toMatchObject(JSON.parse(read(from, "summary.json")));
  expect(json.metrics.find(({ id }) => id === "4.4.7")).toMatchObject({ status: "measured" });
});

it("gives the table of a run of remedies of format 1, from its lines and from its traces", async () => {
  const from = join(FIXTURES, "remedies-v1");
  const stored = JSON.parse(read(from, "summary.json"));
  expect((await readRemedies(from, {})).summary).toMatchObject(stored);
  expect((await rejudgeRemedies(from, {})).summary.carriers).toMatchObject(stored.carriers);
});

it("gives the summary of a hunt of format 1, from its lines and from its traces", async () => {
  const from = join(FIXTURES, "hunt-v1");
  const stored = JSON.parse(read(from, "summary.json"));
  expect((await readHunt(from, {})).summary).toMatchObject(stored);
  expect((await rejudgeHunt(from, {})).summary.causes).toMatchObject(stored.causes);
});

it("opens every fixture, and none holds a local path", () => {
  // The released extensions are code, which test/surface and the package's test compile and run.
  // Other tests run the released workflows of format-1.
  expect(readdirSync(FIXTURES).sort()).toEqual(
    [...FORMATS.map(({ name }) => name), "extensions-v1", "format-1"].sort(),
  );
  for (const entry of readdirSync(FIXTURES, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())) {
    const bytes = readFileSync(join(entry.parentPath, entry.name));
    const text = (entry.name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
    expect(text, entry.name).not.toMatch(/(?<![\w.])\/(home|Users|tmp|work|root)\//);
  }
});
