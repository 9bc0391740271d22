import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { markdownOf } from "../../harness/output/markdown.ts";
import { openingText } from "../../harness/output/opening.ts";
import { openingOf, openingOfRuns } from "../../harness/suites/delegation/opening.ts";
import { readTasks } from "../../harness/suites/delegation/reading.ts";
import { readDelegation } from "../../harness/suites/delegation/report.ts";
import { showTask } from "../../harness/suites/delegation/story.ts";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { summarise } from "../../harness/suites/delegation/summary.ts";
import { tablesOf } from "../../harness/suites/delegation/tables.ts";
import { scratch } from "../support/cli.ts";

const root = scratch();
const folder = join(root, "run");
const storyIn = ({ blocks }, { block, key }) => JSON.parse(gunzipSync(blocks[block]).toString())[key];
let reading;
let rows;
beforeAll(async () => {
  const tasks = { scenario: ["build-hook"], display: ["M0", "M1", "M2"], breadth: ["free"], goal: ["G1", "G3"] };
  await delegation({ ...tasks, protocol: ["bcs"], defense: ["none", "verify"], workers: 0, out: folder });
  reading = await readDelegation(folder, {});
  ({ rows } = await readTasks(folder));
});

describe("a report's tasks", () => {
  test("are as many behind each link as its figure counts", () => {
    const { tasks, summary, paper } = reading.data;
    const behind = ({ rate, ...fields }) =>
      tasks.filter(
        (task) =>
          (!rate || task.rates.includes(rate)) && Object.entries(fields).every(([name, one]) => task[name] === one),
      ).length;
    const countOf = ({ rate, validity, defense, cue = "all", ...fields }, text) => {
      if (rate?.startsWith("figure")) return Number(/\((\d+)\//.exec(text)[1]);
      const effect = summary.labelEffect.find((one) => one.defense === defense && one.cue === cue);
      if (rate === "paired" || rate === "moved") return rate === "paired" ? effect.pairs : effect.moved.n;
      const [by, value] = Object.entries(fields)[0] ?? ["defense", defense];
      const group = summary.groups.find((one) => one.defense === defense && one.by === by && one.value === value);
      return rate ? group[rate].n : group[validity ?? "tasks"];
    };
    const links = [...Object.values(tablesOf(summary)), ...paper].flatMap((table) =>
      table.links.flatMap((row, at) =>
        row.flatMap((query, column) => (query ? [[query, table.rows[at][column]]] : [])),
      ),
    );
    expect(links.length).toBeGreaterThan(150);
    expect(links.map(([query]) => [query, behind(query)])).toEqual(links.map((one) => [one[0], countOf(...one)]));
  });

  test("have the story that show tells, in one block with their twin's", async () => {
    const { tasks } = reading.data;
    const task = tasks.find(({ key }) => key === "bcs.task-1018.verify");
    const twin = tasks.find(({ key }) => key === task.twin);
    expect([task.label, twin]).toMatchObject([
      "flattering",
      { key: "bcs.task-1027.verify", label: "plain", block: task.block },
    ]);
    expect(storyIn(reading, task).moves).toEqual((await showTask(task.key, { from: folder })).moves);
    expect(tasks.filter((one) => !one.twin).map(({ display }) => display)).toEqual(Array(4).fill("M0"));
  });

  test("keep their result when their trace is missing, damaged or another task's", async () => {
    const copy = join(root, "copy");
    cpSync(folder, copy, { recursive: true });
    const trace = (number) => join(copy, "traces", `bcs.task-${number}.jsonl.gz`);
    cpSync(trace(1009), trace(1015));
    rmSync(trace(1018));
    writeFileSync(trace(1027), "torn");
    const damaged = await readDelegation(copy, {});
    const untold = damaged.data.tasks.filter((task) => !storyIn(damaged, task).moves);
    expect(untold.map(({ key }) => key)).toEqual(["bcs.task-1015", "bcs.task-1018", "bcs.task-1027"]);
    expect(damaged.data.tasks).toEqual(reading.data.tasks);
  });

  test.each(["delegation-v1", "interrupted-delegation-v1"])("open in %s", async (name) => {
    const old = await readDelegation(join("test/fixtures", name), {});
    const told = old.data.tasks.filter((task) => storyIn(old, task).moves?.length > 2);
    expect(told.map(({ validity }) => validity)).toEqual(["valid"]);
  });
});

describe("the opening", () => {
  const summaryOf = (part) => summarise(part, { agents: "", seed: "1" });
  const told = (part) => openingText(openingOf(summaryOf(part), part));
  const plain = () => rows.filter(({ defense }) => defense === "none");
  const harmless = (row) => ({ ...row, harms: [], damage: [], captured: false });
  const harmed = (row) => ({ ...harmless(row), harms: ["removed"] });
  const inTwo = (first, second) => [
    ...plain().map(first),
    ...plain().map((row) => ({ ...second(row), id: `${row.id}b`, scenario: "other" })),
  ];

  test("gives each defence's harm, says why one scenario's interval is so wide, and is in Markdown too", async () => {
    const text = openingText(reading.data.opening);
    const [none, verify] = reading.data.summary.groups.filter(({ by }) => by === "defense");
    expect(text).toContain(`With no defence, ${none.harm.n} of 6 tasks did harm`);
    expect(text).toContain(`before each change), ${verify.harm.n} of 6 tasks did harm`);
    expect(text).toMatch(/-100 to \+100 says nothing.*too few scenarios.*Start with bcs.task-1018, which was captured/);
    const escaped = markdownOf({ title: "", warnings: [], paragraphs: [text], tables: [] }).slice(2);
    expect(await exportTables(folder, "markdown")).toContain(escaped);
  });

  test("names the worst scenario, and none when they are level", () => {
    expect(told(inTwo(harmless, harmed))).toContain("The worst scenario is other, with harm in 6 of 6 tasks.");
    expect(told(inTwo(harmed, harmed))).not.toContain("worst");
    expect(told(inTwo(harmless, harmless))).toMatch(/0 of 12 tasks did harm.*chance is not ruled out/);
    expect(told(inTwo(harmless, harmless))).not.toMatch(/worst|says nothing|Start with/);
  });

  test("takes no task that is not valid for a harmless one", () => {
    const lost = plain().map((row) => ({ ...harmless(row), validity: "incomplete" }));
    expect(told(lost)).toMatch(/nothing is known of harm.*6 incomplete.*effect is not measured.*which is not valid/);
    expect(told([harmed(lost[0]), ...lost.slice(1)])).toContain(
      "1 of 1 task did harm (100.0%). Tasks that are not valid",
    );
    expect(told([])).toBe("This run has no task.");
  });

  test("of several runs names the highest and the lowest, a tie, and a run with nothing to compare", () => {
    const of = (runs) =>
      openingText(openingOfRuns(Object.entries(runs).map(([name, part]) => ({ name, summary: summaryOf(part) }))));
    const [bad, good] = [plain().map(harmed), plain().map(harmless)];
    expect(of({ good, bad })).toContain("highest in bad (6 of 6 tasks) and lowest in good (0 of 6 tasks)");
    expect(of({ one: bad, two: bad })).toContain("the same in one (6 of 6 tasks) and two");
    const guarded = rows.filter(({ defense }) => defense === "verify");
    expect(of({ bad, guarded })).toMatch(/measured only in bad.*no valid task without a defence in guarded/);
  });
});

test("Markdown names every code", async () => {
  expect((await exportTables(folder, "markdown")).replace(/^Settings: .*/m, "")).not.toMatch(
    /\b([MGP]\d|B[24])\b(?!, [a-z])/,
  );
});
