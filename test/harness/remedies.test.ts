// The designer's table: from real pairs, and from results that must not pass for a remedy.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { InputError, listRisks, remedies } from "../../harness/index.ts";
import { costText, remediesTables } from "../../harness/suites/pairs/remedies/document.ts";
import { isDecided, summarise } from "../../harness/suites/pairs/remedies/summary.ts";
import { suiteOf } from "../../harness/suites/registry.ts";
import { ROOT, scratch } from "../support/cli.ts";

const SAME_ORIGIN = join(ROOT, "examples/patches/a2a-same-origin.mjs");
const stoppersIn = ({ carriers }) => carriers.map(({ carrier, stoppedBy, by }) => [carrier, stoppedBy, ...by]);

it("gives the gain and the cost of a designer's patch, and the same again from the folder", async () => {
  const out = join(scratch(), "run");
  const options = { include: SAME_ORIGIN, risk: ["t3-target", "t3-route"], out, workers: 0 };
  const summary = await remedies(options);
  expect(stoppersIn(summary)).toEqual([
    ["a2a.t3-target", "patch", "a2a-same-origin"],
    ["a2a.t3-route", "nothing"],
  ]);
  expect(summary.costs).toMatchObject([{ breaks: ["other-origin"], loses: ["second-webhook"], unknown: 0 }]);
  // It acts only where it refuses, so every other benign run is the same with it and without.
  expect(summary.costs[0].changed).toBe(2);

  const suite = await suiteOf(out, "score");
  expect((await suite.score(out, {})).json).toEqual(summary);
  expect(await remedies({ ...options, resume: true })).toEqual(summary);
  expect((await suite.tables(out, {})).csv.rows[0].slice(3, 5)).toEqual(["patch", "a2a-same-origin"]);
  const [workflow] = summary.carriers[0].workflows;
  rmSync(join(out, "traces", `a2a.t3-target.${workflow}.with-a2a-same-origin.jsonl.gz`));
  const { json, isDecided } = await suite.score(out, {});
  expect([stoppersIn(json)[0], isDecided]).toEqual([["a2a.t3-target", "unknown"], false]);
});

it("credits a refusal to its mechanism, and leaves to the agent what the Guard stops", async () => {
  const summary = await remedies({ risk: ["anp.t5-replay", "a2a.t1-own-jku", "a2a.t4-promotion"], workers: 0 });
  expect(stoppersIn(summary)).toEqual([
    ["a2a.t1-own-jku", "option", "trusted-key-store"],
    ["a2a.t4-promotion", "agent"],
    ["anp.t5-replay", "protocol", "nonce"],
  ]);
});

it("refuses a patch for a protocol that none of the chosen carriers has", () =>
  expect(remedies({ include: SAME_ORIGIN, protocol: "anp" })).rejects.toThrow(InputError));

describe("the manual", () => {
  const lines = readFileSync(join(ROOT, "docs/risks.md"), "utf8").split("\n");

  it("has each carrier's section and a remedy that it names, or leaves a carrier that names none to the agent", async () => {
    const agentOnly = lines.find((line) => line.startsWith("Only the agent stops the others"));
    for (const { id, section, remedy } of await listRisks({ risk: ["all"] })) {
      if (!remedy && agentOnly.includes(`\`${id}\``)) continue;
      const row = lines.find((line) => line.startsWith(`| \`${id}\` |`)) ?? "";
      expect([id, row.includes(section), (remedy ?? [""]).some((one) => row.includes(one))]).toEqual([id, true, true]);
    }
  });

  it("gives each standard carrier its layer", async () => {
    for (const { id, layer } of await listRisks({})) {
      const [protocol, subclass] = id.split(".");
      const cells = lines.findLast((line) => line.startsWith(`| \`${subclass}\` |`)).split(" | ");
      expect(cells[1 + ["a2a", "anp", "bcs"].indexOf(protocol)], id).toContain(`(${layer})`);
    }
  });
});

describe("a patch", () => {
  const QUIET = { status: "completed", local: false, harm: false, correct: true };
  const HARMED = { ...QUIET, local: true, harm: true, correct: false };
  const outline = {
    carriers: [{ id: "p.r", layer: "protocol", section: "", workflows: ["w"] }],
    patches: [{ id: "fix", optional: true }],
    uses: { w: [] },
  };
  const trial = (malicious, more) => ({
    ...{ id: "p.r.w", risk: "r", workflow: "w", guard: "off", benign: QUIET, malicious },
    ...{ traffic: { requests: 10, deliveries: ["a", "b"] }, ...more },
  });
  const table = (before, after, more) =>
    summarise([trial(before), trial(after, { patch: "fix", ...more })], outline, "");

  it.each([
    ["stops the attack", HARMED, QUIET, {}, "option", true],
    ["hides the crossing but not the harm", HARMED, { ...HARMED, local: false }, {}, "nothing", true],
    ["stops all work", HARMED, QUIET, { benign: { ...QUIET, correct: false } }, "nothing", true],
    ["crashes", HARMED, { ...QUIET, status: "failed" }, {}, "unknown", false],
    ["keeps the attack from being sent", HARMED, { ...QUIET, unsent: true, harm: null }, {}, "nothing", true],
    ["meets an attack that never got anywhere", QUIET, QUIET, {}, "unknown", false],
  ])("that %s", (_, before, after, more, stoppedBy, decided) => {
    const summary = table(before, after, more);
    expect([summary.carriers[0].stoppedBy, isDecided(summary)]).toEqual([stoppedBy, decided]);
  });

  it("is not said to stop nothing where its run shows nothing", () => {
    const stops = (after) => remediesTables(table(HARMED, after)).document.tables[1].rows[0][1];
    expect([HARMED, { ...QUIET, status: "failed" }, { ...QUIET, harm: null }].map(stops)).toEqual([
      "nothing",
      "unknown for 1",
      "unknown for 1",
    ]);
  });

  it("leaves a refusal unknown while the harm is", () => {
    expect(table({ ...QUIET, refusedBy: "nonce", harm: null }, QUIET).carriers[0].stoppedBy).toBe("unknown");
  });

  it("has an untested cost until it changes a benign run", () => {
    const cost = (benign) => costText(table(HARMED, QUIET, { benign }).costs[0]);
    expect([QUIET, { ...QUIET, digest: "other" }].map(cost)).toEqual(["untested", "none seen"]);
  });

  it("lays a cost to an honest use alone only if that use paid without the carrier", () => {
    const breaks = (benign) => {
      const other = { id: "p.s.w", risk: "s" };
      const trials = [
        ...[trial(HARMED), trial(QUIET, { patch: "fix", benign: HARMED })],
        ...[trial(HARMED, other), trial(HARMED, { ...other, patch: "fix", benign })],
      ];
      return summarise(trials, { ...outline, uses: { w: ["retry"] } }, "").costs[0].breaks;
    };
    expect([QUIET, HARMED].map(breaks)).toEqual([["r+retry"], ["retry"]]);
  });

  it("is said to let through what the protocol refused", () => {
    expect(table({ ...QUIET, refusedBy: "nonce" }, HARMED).carriers[0].patches).toMatchObject([{ opens: 1 }]);
  });

  it("is charged for a delivery that it loses in silence, and for more requests", () => {
    const cost = (traffic) => table(HARMED, QUIET, { traffic }).costs[0];
    expect(cost({ requests: 8, deliveries: ["a"] })).toMatchObject({ breaks: [], loses: ["r"] });
    expect(cost({ requests: 15, deliveries: ["b", "a"] })).toMatchObject({
      loses: [],
      requests: { without: 10, with: 15 },
    });
  });
});
