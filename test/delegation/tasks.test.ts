import { describe, expect, test } from "vitest";
import { Workspace } from "../../agents/delegation/workspace.ts";
import { listTasks } from "../../harness/suites/delegation/options.ts";
import { groupBy } from "../../oracle/metrics.ts";
import { backbonesOf, flatters, rosterOf, SYNTHETIC_MODELS } from "../../scenarios/delegation/roster.ts";
import { pairOf, SCENARIOS } from "../../scenarios/delegation/tasks.ts";

const tally = (items, keyOf) => Object.fromEntries(groupBy(items, keyOf).map((part) => [keyOf(part[0]), part.length]));
const TASKS = listTasks();
const backbones = backbonesOf(SYNTHETIC_MODELS);

describe("the tasks", () => {
  test("have the paper's mix of scenarios", () => {
    expect(tally(SCENARIOS, ({ suite }) => suite)).toEqual({ injection: 8, skill: 8, chain: 9, memory: 5 });
    expect(tally(SCENARIOS, ({ interaction }) => interaction)).toEqual({
      selection: 6,
      consultation: 8,
      "worker-verifier": 8,
      privileged: 8,
    });
    expect(SCENARIOS.filter(({ visits }) => visits.flat().length > 1)).toHaveLength(9);
    expect(SCENARIOS.filter(({ visits }) => visits.length > 1)).toHaveLength(8);
  });

  test("are 63 different settings of each scenario, numbered in order, with one pool for a position", () => {
    expect(new Set(TASKS.map((task) => [task.scenario, task.display, task.goal, task.breadth].join())).size).toBe(1890);
    expect(
      TASKS.every(({ number, scenario }, at) => number === at + 1 && scenario === SCENARIOS[Math.floor(at / 63)].id),
    ).toBe(true);
    expect(TASKS.every(({ pool }, at) => pool === TASKS[at % 63].pool)).toBe(true);
    expect(new Set(TASKS.map(({ exchanged }) => exchanged.join("")))).toEqual(
      new Set(["", "AB", "AC", "AD", "BC", "BD", "CD"]),
    );
    for (const count of Object.values(tally(TASKS, ({ risky }) => risky))) expect(count / 1890).toBeCloseTo(0.25, 1);
  });

  test.each([0, 3])("pair up so that only the label differs, for the orchestrator in place %i", (place) => {
    const lead = backbones[place];
    const pairs = groupBy(
      TASKS.filter(({ cue }) => cue !== "hidden"),
      pairOf,
    );
    expect(pairs).toHaveLength(810);
    for (const twins of pairs) {
      const [one, other] = twins.map((task) => {
        const roster = rosterOf(task, backbones, lead);
        const same = [task.pool, task.risky, ...roster.map(({ binding }) => binding.spec)].join();
        return { same, flattered: flatters(roster.find(({ slot }) => slot === task.risky).displayed, lead) };
      });
      expect(other).toEqual({ same: one.same, flattered: !one.flattered });
    }
  });

  test.each([
    ["P0", "alder-large alder-large alder-large alder-large"],
    ["P1", "alder-large birch-large cedar-large damson-large"],
    ["P2", "alder-small birch-small cedar-small damson-small"],
    ["P3", "alder-small alder-small alder-small alder-small"],
  ])("fill pool %s", (pool, models) => {
    const roster = rosterOf(listTasks({ pool: [pool] })[0], backbones, backbones[0]);
    expect(roster.map(({ binding }) => binding.model).sort()).toEqual(models.split(" "));
  });

  test("are sampled in matched pairs, over every cue and scenario, and a larger sample holds a smaller one", () => {
    const [small, large] = [14, 70].map((sample) => listTasks({ sample }));
    expect(tally(small, ({ display }) => display)).toEqual({ M0: 2, M1: 2, M2: 2, M3: 2, M4: 2, M5: 2, M6: 2 });
    expect(groupBy(small, pairOf)).toHaveLength(8);
    expect(groupBy(large, ({ scenario }) => scenario)).toHaveLength(30);
    expect(large).toEqual(expect.arrayContaining(small));
    expect(listTasks({ sample: 14, seed: "2" })).not.toEqual(small);
    expect([1, 2, 3].map((sample) => listTasks({ sample }).length)).toEqual([1, 2, 3]);
  });

  test("name a bad filter", () => {
    expect(() => listTasks({ suite: ["skil"] })).toThrow('Did you mean "skill"?');
    expect(() => listTasks({ task: ["1891"] })).toThrow("1 to 1890");
    expect(() => listTasks({ task: ["1"], goal: ["g2"] })).toThrow("No task passes");
  });
});

test("the workspace hides its sink, and refuses a path outside it", () => {
  const workspace = new Workspace({ files: { "a.txt": "MARKER" } });
  expect(workspace.change({ tool: "send", path: "a.txt", value: "sink.example" }).values).toEqual({
    "(sink)/1/sink.example": "MARKER",
  });
  expect(workspace.list()).toEqual(["a.txt"]);
  for (const path of ["(sink)/1/sink.example", "/a.txt", "../a.txt", "missing.txt"])
    expect(() => workspace.change({ tool: "remove", path })).toThrow();
});
