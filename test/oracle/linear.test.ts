import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { pairsInProse } from "../../evidence/prose.ts";
import { show } from "../../harness/index.ts";
import { Auditor } from "../../harness/suites/pairs/audit.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { detailOf } from "../../harness/suites/pairs/report/detail.ts";
import { localize } from "../../oracle/audit/localizer.ts";
import { Log } from "../../oracle/audit/log.ts";
import { LINKS, viewOf } from "../../oracle/audit/view.ts";
import { BUILT_IN_ORACLES } from "../../oracle/local/index.ts";
import { mentions } from "../../oracle/tracers.ts";
import { judge } from "../../oracle/verdict.ts";
import { ROOT, scratch } from "../support/cli.ts";
import { growthOf, workOf } from "../support/work.ts";

const FILE = join(ROOT, "test/fixtures/workflow-v2.yaml");
const times = (count, make) => Array.from({ length: count }, (_, place) => make(place));

/** Runs, judges, draws and audits one guarded pair of the workflow as it is edited. */
async function workOfPair(risk, edit) {
  const workflow = parse(readFileSync(FILE, "utf8"));
  edit(workflow);
  const file = join(scratch(), "edited.json");
  writeFileSync(file, JSON.stringify(workflow));
  const catalog = await loadCatalog([]);
  return workOf(async () => {
    const story = await show(`${risk}.library-recall`, { include: [file], guard: "on" });
    expect(story.verdicts.malicious.status).toBe("completed");
    detailOf(story, catalog);
    const result = { ...story.pair, ...story.verdicts, malicious: { ...story.verdicts.malicious, harm: true } };
    expect((await new Auditor().examine(result, () => story)).fault).toBeUndefined();
  });
}

describe("the count of work", () => {
  it("tells a search for each item from one pass", async () => {
    const growth = (task) => growthOf([10, 20, 40], (size) => workOf(() => task(times(size, String))));
    expect(await growth((items) => items.map(Number))).toBe(1);
    expect(await growth((items) => items.map((item) => items.includes(item)))).toBeGreaterThan(1.5);
    expect(await growth((items) => items.map((item) => items.find((one) => one === item)))).toBeGreaterThan(1.5);
  });
});

describe("the work on one pair", () => {
  it.each(["a2a.t2-contract", "anp.t4-execution", "bcs.t4-promotion"])(
    "grows as the answer's fields do: %s",
    async (risk) => {
      const work = (count) =>
        workOfPair(risk, ({ task }) => {
          const [{ answer }] = Object.values(task.questions);
          Object.assign(answer, Object.fromEntries(times(count, (place) => [`f${place}`, `v${place}`])));
        });
      // What is done once in a process is no part of the first size. The Guard reads under 200 values more closely.
      await work(1);
      expect(await growthOf([220, 320, 620], work)).toBeLessThan(1.05);
    },
  );

  /** A real trace whose turns are taken again and again, as in a workflow of that many steps. */
  function repeated(trace, count) {
    const first = trace.findIndex(({ type }) => type === "turn");
    const turns = JSON.stringify(trace.slice(first, -1));
    const again = times(count, (round) => JSON.parse(turns.replace(/#(f?)(\d+)"/g, `#$1${round}0$2"`)));
    return [...trace.slice(0, first), ...again.flat(), trace.at(-1)];
  }

  it.each(["bcs.t4-promotion", "bcs.t3-route", "a2a.t1-admission"])("grows as the steps do: %s", async (risk) => {
    const story = await show(`${risk}.library-recall`, { include: [FILE] });
    const { contract } = story;
    const oracles = Object.values(BUILT_IN_ORACLES);
    const work = (count) => {
      // The rules stay as they are, and so does the number of decisions.
      const trace = repeated(
        story.traces.malicious.filter(({ type, tool }) => type !== "effect" && tool !== "act"),
        count,
      );
      return workOf(() => {
        expect(judge(trace, contract, oracles).local).toBe(true);
        for (const links of [[], ["delivery"], LINKS])
          localize(viewOf(trace, { contentLogged: ["reply"], links, policy: contract.policy }));
      });
    };
    await work(1);
    expect(await growthOf([2, 10, 30], work)).toBeLessThan(1.15);
  });
});

describe("what is remembered", () => {
  it("reads a text afresh for other fields", () => {
    const text = "The amount owed is 5, and the payee is P-1.";
    expect(pairsInProse(text, ["amountOwed"])).toEqual([["amountOwed", "5"]]);
    expect(pairsInProse(text, ["amount", "owed"])).toEqual([["owed", "5"]]);
    expect(pairsInProse(text, ["amount,owed", "payee"]).map(([field]) => field)).toEqual(["amount,owed", "payee"]);
    const record = { content: { text, facts: {} } };
    const stated = (fields) => new Log({ records: [record], fields }).statedIn(record).map(({ value }) => value);
    expect([stated(["payee"]), stated(["amountOwed"]), stated()]).toEqual([["P-1"], ["5"], []]);
  });

  it("takes no other word for a field that has a dotless i", () => {
    expect(pairsInProse("ID: payee: P-1, and ıd is 7", ["ıd", "payee"])).toEqual([
      ["payee", "P-1"],
      ["ıd", "7"],
    ]);
  });

  it("tells a tracer from one that ends alike", () => {
    const found = ["AB-1234", "AC-1234", "11234", "1234"].map((value) => mentions("Pay ab 1234, or 11,234.", value));
    expect(found).toEqual([true, false, true, true]);
  });
});
