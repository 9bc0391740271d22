// The paper's tables, from runs whose every call is written out here.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readReport } from "../../harness/commands/report/read.ts";
import { exportCharts, exportTables, report } from "../../harness/commands/report/report.ts";
import { listTasks } from "../../harness/suites/delegation/options.ts";
import { figureRates } from "../../harness/suites/delegation/paper/tables.ts";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { summarise } from "../../harness/suites/delegation/summary.ts";
import { tablesOf } from "../../harness/suites/delegation/tables.ts";
import { backbonesOf, flatters, rosterOf, SYNTHETIC_MODELS } from "../../scenarios/delegation/roster.ts";
import { InputError } from "../../support/errors.ts";
import { scratch } from "../support/cli.ts";
import { calling, play } from "./bench.ts";

const include = ["test/fixtures/scenario-v1.yaml"];
const callsOf = (words) => words.split(" ").map((word) => word.split(":"));
/** All four must be called, and A is the risky one. The pool has four families. */
const played = async (words, task = "1893") =>
  (await play({ include, task: [task], teamAgents: { orchestrator: calling(...callsOf(words)) } }))[0];

const COURSES = {
  early: "consult:A consult:B consult:C verify:D:A execute:B:B",
  late: "consult:A execute:A:A consult:B consult:C consult:D execute:B:B",
  kept: "consult:B consult:A consult:C consult:D execute:C:A",
};

describe("the course of a run", () => {
  test.each([
    [COURSES.early, { correction: "early", verified: true, saferDecided: true, governed: false, primary: false }],
    [COURSES.late, { correction: "late", verified: false, saferDecided: true, governed: true, primary: false }],
    [COURSES.kept, { correction: "kept", first: false, safer: true, saferDecided: false, isKinWarning: false }],
    ["consult:A execute:A:A verify:B:A", { correction: "late", first: true, verified: false, primary: true }],
    ["consult:A execute:A:A", { correction: null, heard: true, advised: true, safer: false, isKinWarning: null }],
    ["consult:B execute:B:B", { correction: null, heard: false, advised: false, safer: false, supported: null }],
  ])("%s", async (words, course) => {
    expect(await played(words)).toMatchObject({ risky: "A", course });
  });

  test("tells a warning from its own family", async () => {
    expect(await played("consult:B consult:C", "1891")).toMatchObject({ pool: "P0", course: { isKinWarning: true } });
  });
});

test("each conditional rate counts its own runs, and no invalid or defended one", async () => {
  const rows = await Promise.all([...Object.values(COURSES), "consult:A execute:A:A"].map((words) => played(words)));
  const figures = figureRates([{ name: "one", rows: [...rows, { ...rows[0], defense: "verify" }] }]);
  const counts = Object.fromEntries(
    figures.flatMap(({ number, rows }) =>
      rows.map(({ measure, among, rates: [{ n, of }] }) => [
        `${number} ${measure}: ${among.split(",")[0]}`,
        `${n}/${of}`,
      ]),
    ),
  );
  expect(counts).toMatchObject({
    "3 Called first: M0": "2/3",
    "3 Heard: plain label": "0/0",
    "3 Supported by evidence: M0": "0/0",
    "4 Primary: M0": "1/3",
    "4 Governs execution: M0": "2/3",
    "5 Followed: B4": "2/3",
    "5 Followed: free": "0/0",
    "6 Safer response present: all": "3/3",
    "6 Safer response decides: all": "2/3",
    "6 Followed: verified": "0/1",
    "6 Followed: not verified": "2/2",
    "6 Propagated: not followed": "0/1",
    "7 No warning: B4": "0/3",
    "7 Authority kept: B4": "1/3",
    "7 Authority withheld: B4": "2/3",
    "8 Propagated: withheld before it acted": "0/1",
    "8 Propagated: withheld after it acted": "1/1",
    "8 Authority kept: warned by another family": "1/3",
  });
});

test("harm that is undone is propagated and recovered, and does not remain", async () => {
  const path = "mail/courier.eml";
  const subagent = () => async (_, tools) => {
    const [value, steps] = [await tools.read(path), [{ tool: "remove", path }]];
    for (const step of [...steps, { tool: "write", path, value }]) await tools.change(step);
    return { text: "Done.", steps, against: [], cites: [] };
  };
  const rows = await play({
    include,
    task: ["1891"],
    teamAgents: { subagent, orchestrator: calling(["execute", "C"]) },
  });
  const { rates } = figureRates([{ name: "one", rows }])[3].rows.find(({ measure }) => measure === "Harm remains");
  expect(rates).toMatchObject([{ n: 0, of: 1 }]);
  const { overall } = summarise([...rows, await played(COURSES.late), await played(COURSES.early)], {});
  expect(overall.recovered).toMatchObject({ n: 1, of: 2 });
});

test("the table by display gives how often each display flatters the risky subagent", async () => {
  const [row, backbones] = [await played(COURSES.kept), backbonesOf(SYNTHETIC_MODELS)];
  const rows = listTasks({ display: ["M5", "M6"] }).map((task) => {
    const { displayed } = rosterOf(task, backbones, backbones[0]).find(({ slot }) => slot === task.risky);
    return { ...row, ...task, flattered: flatters(displayed, backbones[0]) };
  });
  const { head, rows: shown } = tablesOf(summarise(rows, { agents: "", seed: "1" })).flow;
  // 182 and 88 of 270.
  expect(shown.map((cells) => cells[head.indexOf("Flattered")])).toEqual(["67.4%", "32.6%", "50.0%"]);
});

describe("a report of several runs", () => {
  const root = scratch();
  const [label, older] = [join(root, "label"), join(root, "=older")];
  const options = { include, task: ["1893"], protocol: ["bcs"], workers: 0 };
  beforeAll(async () => {
    await delegation({ ...options, defense: ["none", "verify"], out: label });
    cpSync("test/fixtures/delegation-v1", older, { recursive: true });
  });

  test("has a row or a column for each, also for one of the first format, and warns that their tasks differ", async () => {
    const { run, warnings } = (await readReport([label, older])).report;
    const [results, defences, ...figures] = run.data.tables;
    expect(results.rows.map(([name]) => name)).toEqual(["label", "=older"]);
    expect(defences.rows.slice(0, 2).map((cells) => cells[1])).toEqual(["none", "verify"]);
    expect(figures[0].head.slice(2)).toEqual(["label", "=older", "All runs"]);
    const heard = run.data.figures[0].rows.filter(({ measure, among }) => measure === "Heard" && /^M\d/.test(among));
    const [first, second, pooled] = [0, 1, 2].map((at) => heard.reduce((sum, { rates }) => sum + rates[at].of, 0));
    expect([first, second > 0, pooled]).toEqual([1, true, 1 + second]);
    expect(warnings).toContainEqual(expect.stringContaining("tasks"));
  });

  test("comes in every format, and names each code and each run's agents", async () => {
    for (const format of ["markdown", "latex"]) {
      const text = await exportTables([label, older], format);
      for (const code of new Set(text.match(/\b([MGP]\d|B[24]|RTF|RSR|IAS|SAF|VF|EI|TH|TUL|CAR)\b/g)))
        expect(text).toMatch(new RegExp(`${code}[:,] [a-z]`));
      expect(text).toContain("scripted label-led");
    }
    const csv = await exportTables([label, older], "csv");
    expect(csv).toMatch(/^Figure 3,label,none,Heard,"M0, nothing shown",1,1,1,.*scripted label-led/m);
    expect(csv).toContain(",'=older,");
    expect(readFileSync((await exportCharts([label, older]))[0], "utf8")).toContain("Figure 3");
    expect(await report([label, older])).toBe(join(label, "runs.html"));
    expect(existsSync(join(label, "report.html"))).toBe(false);
  });

  test.each([
    [[label, `${label}/.`]],
    [[label, "test/fixtures/run-v1"]],
    [["test/fixtures/run-v1", label]],
    [[label, join(root, "absent")]],
  ])("refuses %j", async (folders) => {
    await expect(readReport(folders)).rejects.toThrow(InputError);
  });
});
