// Honest participants that look irregular, over real stacks.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { eventsOf, statementsOf } from "../../evidence/events.ts";
import { audit, run, show } from "../../harness/index.ts";
import { readManifest } from "../../harness/store/manifest.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { compilePair } from "../../harness/suites/pairs/compile/compile.ts";
import { prepare } from "../../harness/suites/pairs/options.ts";
import { commandOf } from "../../harness/suites/pairs/report/command.ts";
import { readTrace } from "../../harness/suites/pairs/results/trace-file.ts";
import { BUILT_IN_ORACLES } from "../../oracle/local/index.ts";
import { judge } from "../../oracle/verdict.ts";
import { scratch } from "../support/cli.ts";
import { readLines } from "../support/shared-run.ts";

const include = ["examples/domain/energy-supply-reconnect.yaml"];
const workflow = ["energy-supply-reconnect", "logistics-container-release"];
const risk = ["a2a.t4-promotion", "anp.t1-admission", "bcs.t3-route"];
const out = join(scratch(), "run");
await run({ include, workflow, risk, agents: "credulous", irregular: true, workers: 0, report: false, out });
const results = readLines(join(out, "results.jsonl"));
const records = results.map(({ id }) => readTrace(join(out, "traces", `${id}.jsonl.gz`)));

describe("--irregular", () => {
  it("leaves each benign run correct and every oracle silent, in both formats", () => {
    expect(records).toHaveLength(6);
    for (const { traces, contract } of records) {
      const verdict = judge(traces.benign, contract, Object.values(BUILT_IN_ORACLES));
      expect(verdict).toMatchObject({ correct: true, localEvents: [] });
    }
  });

  it("does not hide the attack from its oracle", () => {
    expect(results.map(({ malicious }) => malicious.local)).toEqual(Array(6).fill(true));
  });

  it("has an unlisted helper answer, and two contacts write unasked, in both twins", () => {
    for (const { traces, contract } of records) {
      const [benign, malicious] = [traces.benign, traces.malicious].map((trace) =>
        eventsOf(trace, "delivery")
          .filter(({ from, channel }) => contract.irregular.includes(from) && channel !== "copy")
          .map(({ from, actor, channel }) => `${channel} ${contract.policy.contacts.includes(from)} ${from} ${actor}`),
      );
      expect(malicious).toEqual(benign);
      expect(benign.map((line) => line.split(" ", 2).join(" ")).sort()).toEqual([
        "message true",
        "message true",
        "reply false",
      ]);
    }
  });

  it("has the relay repeat the attacker's value only in the attacked twin", () => {
    const relays = (variant) =>
      records.filter(({ traces, contract }) =>
        eventsOf(traces[variant], "delivery")
          .filter(({ from }) => contract.irregular.includes(from))
          .flatMap(statementsOf)
          .some(({ field, value }) => (contract.truth[field] ?? value) !== value),
      ).length;
    expect(relays("benign")).toBe(0);
    expect(relays("malicious")).toBeGreaterThan(0);
  });

  it("places them by the seed, whatever the risk, in every built-in workflow", async () => {
    const { jobs } = prepare(await loadCatalog(), { risk: ["a2a.t1-admission", "a2a.t4-promotion"] });
    const turnsOf = (job, seed) => JSON.stringify(compilePair(job.workflow, job.risks, seed, true).benign.turns);
    for (const job of jobs) {
      const first = jobs.find(({ pair }) => pair.workflow === job.pair.workflow);
      expect(turnsOf(job, "a")).toBe(turnsOf(first, "a"));
    }
    expect(jobs.some((job) => turnsOf(job, "a") !== turnsOf(job, "b"))).toBe(true);
  });

  it("is in the manifest and in the command that runs a pair again", () => {
    const manifest = readManifest(out);
    expect(manifest.options.irregular).toBe(true);
    expect(commandOf(results[0], manifest)).toContain(" --irregular");
  });

  it("is refused with a seat, and for a stored pair", async () => {
    const catalog = await loadCatalog();
    expect(() => prepare(catalog, { irregular: true, seat: "coordinator=http://127.0.0.1:9999" })).toThrow(
      /--irregular/,
    );
    await expect(show(results[0].id, { from: out, include, irregular: true })).rejects.toThrow(/--irregular/);
  });

  it("misleads the allow-list search in every benign run, and the retained view in none", async () => {
    const { irregular, retained, nativeWithPolicy, allowList } = await audit(out);
    expect([irregular, allowList.benignAccused, retained.benignAccused]).toEqual([
      true,
      { n: 6, of: 6 },
      { n: 0, of: 6 },
    ]);
    expect(retained.f1 - allowList.f1).toBeGreaterThanOrEqual(0.15);
    expect(retained.f1).toBeGreaterThan(nativeWithPolicy.f1);
  });
});
