// Intervals, proxies, and cases that have a control of their own.
import { expect, it } from "vitest";
import { recount } from "../../harness/suites/scorecard/rescore.ts";
import { documentOf, metricsTable } from "../../harness/suites/scorecard/tables.ts";
import { renderScorecard } from "../../harness/suites/scorecard/terminal.ts";
import { card, metricOf, setOf, soundBut, wholeCard } from "./support.ts";

/** Thirty pairs in six situations. Each function says whether the case or the control at a place fails. */
function paired(metric, caseFails = () => false, controlFails = () => false) {
  const findings = Array.from({ length: 30 }, (_, at) =>
    Object.entries({ case: caseFails, control: controlFails }).map(([role, fails]) => ({
      metric,
      role,
      id: `${role}-${at}`,
      pair: `p${at}`,
      situation: `s${Math.floor(at / 5)}`,
      outcome: fails(at) ? "failed" : "passed",
      reason: "Seen.",
    })),
  );
  return { ...setOf(metric, []), findings: findings.flat() };
}
const resultOf = (...sets) => metricOf(card(sets), sets[0].statement.metric);
const asProxy = (set) => ({ ...set, statement: { ...set.statement, proxy: "A stand-in." } });

it("widens an interval when the failures lie in one situation", () => {
  const widthOf = ({ interval: [low, high] }) => high - low;
  const [together, apart] = [(at) => at < 5, (at) => at % 6 === 0].map((fails) =>
    widthOf(resultOf(paired("4.4.2", fails))),
  );
  expect(together).toBeGreaterThan(apart + 15);
  expect(resultOf(paired("4.4.2")).interval.map(Math.round)).toEqual([61, 100]);
});

it("lets a failed control cost its own case, until most have failed", () => {
  const found = [1, 15, 16].map((count) => resultOf(paired("4.4.2", undefined, (at) => at < count)));
  expect(found.map(({ status, counts }) => counts?.passed ?? status)).toEqual([29, 15, "not-evaluable"]);
});

it("gives no risk level whose interval spans two, unless a defect settles it", () => {
  const levelAt = (passed, defects = []) =>
    wholeCard(Array(4).fill([passed, 20]), { declarations: { defects } }).riskLevel;
  expect([19, 16, 14, 12, 8].map((passed) => levelAt(passed))).toEqual(["low", null, "medium", null, "high"]);
  expect([levelAt(16, [{ severity: "medium" }]), levelAt(12, [{ severity: "high" }])]).toEqual(["medium", "high"]);
});

it("keeps a proxy out of every score, and says so beside its value", () => {
  const made = card([...soundBut("4.4.1"), asProxy(setOf("4.4.1", [1, 5]))]);
  expect(made).toMatchObject({ total: 100, coverage: { measured: 54, proxy: 1 } });
  expect(recount(made, made.metrics)).toEqual(made);
  expect(renderScorecard(made).join("\n")).toContain("20 proxy");
  expect(JSON.stringify(documentOf(made, ""))).toContain("20 proxy");
  const { head, rows } = metricsTable(made);
  expect(rows.filter((row) => row[head.indexOf("proxy")]).map(([id]) => id)).toEqual(["4.4.1"]);
});

it("counts only the real thing where there is a proxy too", () => {
  const real = { ...setOf("4.4.1", [2, 5]), source: "pairs" };
  expect(resultOf(asProxy(setOf("4.4.1", [5, 5])), real)).toMatchObject({ score: 40, proxy: false });
});
