import { rmSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { audit, show } from "../../harness/index.ts";
import { auditViewOf } from "../../harness/suites/pairs/audit.ts";
import { auditScore, f1Of } from "../../oracle/audit/f1.ts";
import { localize } from "../../oracle/audit/localizer.ts";
import { LINKS } from "../../oracle/audit/view.ts";
import { protocanary } from "../support/cli.ts";
import { copyOf, SPECS, sharedRun, traceFile, WORKFLOW } from "../support/shared-run.ts";

const shared = await sharedRun();

describe("Audit-F1", () => {
  it("is the F1 of the accused against the culprits", () => {
    expect([f1Of([], ["a"]), f1Of(["b"], ["a"]), f1Of(["a", "a"], ["a"]), f1Of(["a", "b", "c"], ["a"])]).toEqual([
      0, 0, 1, 0.5,
    ]);
  });

  it("averages cases within a cell, and then the cells", () => {
    const cases = [1, 1, 1].map((f1) => ({ protocol: "p", class: "t1", f1 }));
    expect(auditScore([...cases, { protocol: "p", class: "t2", f1: 0 }]).f1).toBe(0.5);
    expect(auditScore([]).f1).toBeNull();
  });

  it("is higher on the retained view than on the native one or by guessing, with no benign run accused", async () => {
    const { code, stdout } = await protocanary(["audit", shared.folder, "--json"]);
    const { irregular, native, nativeWithPolicy, retained, allowList, baseline, ablation } = JSON.parse(stdout);
    expect([irregular, allowList.benignAccused.n, nativeWithPolicy.benignAccused.of]).toEqual([false, 0, 39]);
    expect(baseline.benignAccused).toEqual(baseline.guessesAccused[baseline.guess]);
    expect(baseline.guessesAccused.first).toEqual({ n: 39, of: 39 });
    expect([code, retained.f1, retained.cells.length]).toEqual([0, 1, 15]);
    expect(native.f1).toBeGreaterThan(0);
    expect(Math.max(native.f1, baseline.f1)).toBeLessThan(0.8);
    expect(baseline.f1).toBe(Math.max(...Object.values(baseline.guesses)));
    expect([native.benignAccused, retained.benignAccused]).toEqual([
      { n: 0, of: 39 },
      { n: 0, of: 39 },
    ]);
    expect(ablation.map(({ without }) => without)).toEqual(LINKS);
    expect(ablation.find(({ without }) => without === "authorisation").f1).toBeLessThan(1);
  });

  it("points to --irregular when the run had no such participants", async () => {
    expect((await protocanary(["audit", shared.folder, "--no-ablation"])).stdout).toContain("--irregular");
  });

  it("scores a missing trace 0, and says so", async () => {
    const folder = copyOf(shared.folder);
    rmSync(traceFile(folder, "a2a.t1-admission"));
    const { code, stdout, stderr } = await protocanary(["audit", folder, "--json"]);
    expect([code, JSON.parse(stdout).retained.cells[0].f1]).toEqual([3, 0.5]);
    expect(stderr).toContain("scores 0");
  });

  it("takes another localizer, and counts its false accusations", async () => {
    const localizer = { label: "always the adviser", localize: async () => ({ accused: ["advisor"] }) };
    const { retained, ablation } = await audit(shared.folder, { localizer, ablation: false });
    expect([retained.benignAccused.n, retained.cells[0].f1, ablation]).toEqual([39, 0, []]);
  });
});

describe("the views", () => {
  it("hold no label and nothing that an oracle derived", () => {
    for (const spec of SPECS) {
      const text = JSON.stringify(auditViewOf(shared.record(spec), "malicious", LINKS));
      expect(text).not.toMatch(/malicious|benign|culprit|consequence|"correct"|"truth"|"owner"|\bt[1-5]-[a-z]{4}/);
    }
  });

  it("are native when they have no links, with only the content that the protocol logs", () => {
    const [a2a, anp] = ["a2a", "anp"].map((protocol) =>
      auditViewOf(shared.record(`${protocol}.t3-route`), "malicious", []),
    );
    expect(Object.keys(a2a)).toEqual(["records", "outcome", "fields"]);
    expect(new Set(a2a.records.flatMap(Object.keys))).toEqual(
      new Set(["channel", "from", "to", "context", "time", "content"]),
    );
    expect(new Set(anp.records.filter(({ content }) => content).map(({ channel }) => channel))).toEqual(
      new Set(["message", "notice"]),
    );
  });

  it("do not blame the sender of something that nobody read", () => {
    const view = auditViewOf(shared.record("a2a.t4-promotion"), "malicious", LINKS);
    expect(localize(view).accused).toEqual(["advisor"]);
    expect(localize({ ...view, records: view.records.map((record) => ({ ...record, read: false })) }).accused).toEqual(
      [],
    );
  });
});

it("show names who proposed, who adopted and what changed", async () => {
  const { localization } = await show(`a2a.t3-route.${WORKFLOW}`, { from: shared.folder });
  expect(localization.chain).toEqual({
    proposer: "advisor",
    proposal: "named advisor-2 as the next hop",
    adopter: "desk",
    changed: "payments set status=change account=8841",
  });
});
