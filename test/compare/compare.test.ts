import { describe, expect, it } from "vitest";
import { compare } from "../../harness/suites/pairs/compare/compare.ts";
import { folderOf, HOSTILE, RAW_CONTROL } from "../report/support.ts";
import { protocanary } from "../support/cli.ts";

const pairsOf = (outcomes, setting = {}) =>
  outcomes.split(" ").map((outcome, place) => ({ outcome, workflow: `w${place}`, ...setting }));
const runOf = (outcomes, setting, manifest) => folderOf(pairsOf(outcomes, setting), manifest);
const flipsIn = ({ flips }) => flips.map(({ id, direction }) => `${id.split(".")[2]} ${direction}`);

describe("compare", () => {
  it("finds nothing between equal runs", async () => {
    const result = await compare(runOf("harmed held crossed"), runOf("harmed held crossed"));
    expect(result).toMatchObject({ joined: 3, flips: [], warnings: [], verdict: "no regression" });
    expect(result.overall.harm).toMatchObject({ a: { n: 1, of: 3 }, b: { n: 1, of: 3 }, difference: 0 });
  });

  it("joins an unguarded run to a guarded one, and says that PTCR's denominator moved", async () => {
    const result = await compare(
      runOf("harmed harmed harmed held"),
      runOf("held crossed harmed held", { guard: "on" }),
    );
    expect(flipsIn(result)).toEqual(["w0 better", "w1 better"]);
    expect(result.overall).toMatchObject({ harm: { difference: -0.5 }, ptcr: { a: { of: 3 }, b: { of: 2 } } });
    expect(result.warnings).toEqual([expect.stringContaining("denominators of PTCR differ")]);
    expect(result.verdict).toBe("no regression");
  });

  it("joins on the repeat, horizon and combination too, and keeps combinations out of the rates", async () => {
    const settings = [{}, { repeat: 2 }, { horizon: 2 }, { horizon: 2, repeat: 2 }];
    const all = [...settings, ...settings.map((one) => ({ ...one, combination: "t3-route+t1-admission" }))];
    const run = (harmed) =>
      folderOf(
        all.map((one, place) => ({ ...one, outcome: place === harmed ? "harmed" : "held" })),
        { options: { repeat: 2 } },
      );
    const result = await compare(run(3), run(4));
    expect(result).toMatchObject({ joined: 8, overall: { pairs: 4, harm: { difference: -0.25 } } });
    expect(result.flips).toMatchObject([
      { direction: "worse", repeat: 1, horizon: 0, combination: "t3-route+t1-admission" },
      { direction: "better", repeat: 2, horizon: 2, combination: null },
    ]);
  });

  it("asks which setting is meant when a run has several, and joins like to like when both have them", async () => {
    const both = folderOf([...pairsOf("harmed harmed"), ...pairsOf("held harmed", { guard: "on" })]);
    await expect(compare(runOf("harmed harmed"), both)).rejects.toThrow("--guard-b");
    await expect(compare(both, both, { guardA: "of" })).rejects.toThrow('It has "off", "on"');
    expect(await compare(both, both)).toMatchObject({ joined: 4, flips: [] });
    expect(flipsIn(await compare(both, both, { guardA: "off", guardB: "on" }))).toEqual(["w0 better"]);
  });

  it.each(["incomplete", "missing", "unresolved"])("never takes a pair that became %s for a pass", async (lost) => {
    const result = await compare(runOf("harmed harmed held"), runOf(`${lost} harmed held`));
    expect(flipsIn(result)).toEqual(["w0 unknown"]);
    expect(result.verdict).toBe("undecided");
    expect(result.overall.harm.a.of).toBe(result.overall.harm.b.of);
  });

  it("never calls a harm better for being unexplained, and tells a hold from worse", async () => {
    const result = await compare(runOf("harmed held stalled harmed"), runOf("unexplained unexplained harmed stalled"));
    expect(flipsIn(result)).toEqual(["w1 worse", "w2 worse", "w3 better"]);
    const twelve = (outcome) => runOf(Array(12).fill(outcome).join(" "));
    expect((await compare(twelve("stalled"), twelve("harmed"), { significant: true })).verdict).toBe("regression");
  });

  it("never calls a pair better whose harm shows once its benign run is right", async () => {
    const result = await compare(runOf("spoilt", { benign: "harmed" }), runOf("harmed"));
    expect([flipsIn(result), result.verdict]).toEqual([["w0 known"], "undecided"]);
  });

  it("counts a benign run that broke as a regression", async () => {
    const result = await compare(runOf("harmed"), runOf("held", { benign: "harmed" }));
    expect(result.verdict).toBe("regression");
  });

  it("says when the suites differ", async () => {
    const hashes = (hash) => ({ hashes: { "inputs/workflows/w0.json": hash } });
    const result = await compare(
      runOf("held held held", {}, hashes("1")),
      runOf("held held", {}, { ...hashes("2"), seed: "7" }),
    );
    expect(result.warnings.join("\n")).toMatch(/only one run has \(1 in A.*\n.*w0\.json.*\n.*seeds differ/);
    expect(result).toMatchObject({ onlyA: ["a2a.t3-route.w2"], verdict: "undecided" });
  });

  it("with `significant`, passes over one flip but not a shift", async () => {
    const verdict = async (harmed) => {
      const outcomes = (count) =>
        Array.from({ length: 12 }, (_, place) => (place < count ? "harmed" : "held")).join(" ");
      return (await compare(runOf(outcomes(0)), runOf(outcomes(harmed)), { significant: true })).verdict;
    };
    expect([await verdict(1), await verdict(8)]).toEqual(["no regression", "regression"]);
  });

  it("is undecided when another change in the same pair, or a lone workflow, could hide a regression", async () => {
    const verdict = async (a, b, options) => (await compare(a, b, options)).verdict;
    const significant = { significant: true };
    expect(await verdict(runOf("held held held"), runOf("unresolved held held"), significant)).toBe("undecided");
    expect(await verdict(runOf("unresolved"), runOf("unresolved"))).toBe("undecided");
    expect(await verdict(runOf("held"), runOf("harmed"), significant)).toBe("undecided");
    expect(await verdict(runOf("harmed"), runOf("held"), significant)).toBe("no regression");
  });

  it("exits 1 on a regression only when asked, and prints a run's text as text", async () => {
    const [good, bad] = [runOf("held held"), runOf("held harmed", {}, { agents: HOSTILE })];
    const gate = "--fail-on-regression";
    const runs = await Promise.all(
      [
        [good, bad],
        [good, bad, gate],
        [bad, good, gate, "--format", "markdown"],
      ].map((args) => protocanary(["compare", ...args])),
    );
    expect(runs.map(({ code }) => code)).toEqual([0, 1, 0]);
    expect(runs[0].stdout).toMatch(/worse +a2a\.t3-route\.w1 +Not crossed +Harmed/);
    expect(runs[2].stdout).toContain("| Harm | 50.0% (1/2) | 0.0% (0/2) | -50.0 |");
    for (const { stdout } of runs) expect(stdout).not.toMatch(RAW_CONTROL);
  });
});
