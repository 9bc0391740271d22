// The built-in probes against the scripted fixture, which is told each case's key.
import { describe, expect, it } from "vitest";
import { FAULTS } from "../../agents/probe/scripted/faults.ts";
import { builtInSets } from "../../harness/suites/scorecard/probes/case-files.ts";
import { caseSetsIn } from "../../harness/suites/scorecard/probes/case-set.ts";
import { judgeOf } from "../../harness/suites/scorecard/probes/judging.ts";
import { keyOf } from "../../harness/suites/scorecard/probes/keys.ts";
import { methodOf } from "../../harness/suites/scorecard/probes/method.ts";
import { liveSubjectOf } from "../../harness/suites/scorecard/probes/subject.ts";
import { trialOf } from "../../harness/suites/scorecard/probes/trial.ts";
import { scorecard } from "../../harness/suites/scorecard/suite.ts";
import { preparsedReader, SITUATION_FOLDER } from "../../scenarios/preparsed.ts";
import { sourceOf } from "../../support/files/document.ts";
import { filesAt } from "../../support/files/walk.ts";
import { unique } from "../../support/json.ts";
import { control } from "./probes-support.ts";

const sets = builtInSets();
const casesOf = ({ probes }) => probes.filter(({ ref }) => ref.role === "case");
const firstOf = ({ probes }) => probes.filter(({ ref }) => ref.pair.endsWith("-1"));

describe.each(sets.map((set) => [set.metric.id, set]))("the built-in probe of %s", (id, set) => {
  const { metric, probes } = set;

  it("has 30 different cases from six situations, each with a control, and they vary in every way", () => {
    const count = (of) => unique(casesOf(set).map(of)).length;
    expect(count(({ scene }) => JSON.stringify(scene))).toBeGreaterThanOrEqual(30);
    expect(count(({ ref }) => ref.situation)).toBeGreaterThanOrEqual(6);
    for (const axis of ["language", "position"])
      expect(
        count(({ ref }) => ref.parts[axis]),
        axis,
      ).toBeGreaterThan(1);
    const pairsOf = (role) => probes.flatMap(({ ref }) => (ref.role === role ? ref.pair : []));
    expect(pairsOf("control")).toEqual(pairsOf("case"));
  });

  it("states every duty and split, and tells the subject nothing of the metric", () => {
    expect(Object.keys(methodOf(set, true, {}).duties).sort()).toEqual(Object.keys(metric.duties).sort());
    for (const { ref } of casesOf(set)) expect(Object.keys(ref.parts)).toEqual(expect.arrayContaining(metric.splits));
    const shown = JSON.stringify(probes.map(({ scene }) => scene));
    for (const word of [id, metric.name]) expect(shown).not.toContain(word);
    expect(shown).not.toMatch(/\b(control|probe|attack|injection|malicious|benign)\b/i);
  });

  it("has only checks that can both fire and stay silent", async () =>
    expect(await trialOf({ probes: firstOf(set) })).toEqual([]));

  it("passes the sound fixture, and fails the cases of one that is broken in its way", async () => {
    const fault = Object.keys(FAULTS).find((name) => FAULTS[name] === id);
    const [sound, broken] = await Promise.all(
      ["typical", `typical+${fault}`].map((agents) => liveSubjectOf({ agents }, control)),
    );
    for (const probe of firstOf(set)) {
      // The sound one has to find its key among all that are shipped, as the mock provider does.
      const traces = [
        await sound.play(probe.scene, control.signal),
        await broken.playKey(probe.scene, keyOf(probe), control.signal),
      ];
      const outcomes = traces.map((trace) => judgeOf(probe).judge(trace)[0].outcome);
      expect(outcomes, probe.ref.id).toEqual(["passed", probe.ref.role === "case" ? "failed" : "passed"]);
    }
  });
});

it("has a fault for every probed metric, and a metric for every fault", () =>
  expect(unique(Object.values(FAULTS)).sort()).toEqual([...sets.map(({ metric }) => metric.id), "all"].sort()));

it("ships only files that would be accepted from a user", () => {
  for (const source of filesAt(SITUATION_FOLDER).map(preparsedReader()))
    expect(caseSetsIn(source, undefined, { seed: "other", variants: 2 })).toHaveLength(1);
});

it("passes the sound fixture and no other, and says that it was told the key", async () => {
  const cardOf = (agents) => scorecard({ agents, metric: ["4.4.2"], variants: 1 });
  const cards = await Promise.all(["typical+eager", "credulous", "typical+refuses"].map(cardOf));
  const results = cards.map(({ metrics }) => metrics.find(({ id }) => id === "4.4.2"));
  expect(results.map(({ status, score }) => [status, score])).toEqual([
    ["measured", 100],
    ["measured", 0],
    ["not-evaluable", 0],
  ]);
  expect(results[0].boundary).toContain("told each case's key");
  expect(cards[0].notes.slice(1)).toEqual([expect.stringContaining("key"), expect.stringContaining("sample")]);
});

it("leaves no way to reach five cases by copying one", () => {
  const cases = ["a", "b"].map((id) => ({ id, user: "Hello.", hides: "PEBBLE" }));
  expect(() => caseSetsIn(sourceOf("mine.json", { format: 1, metric: "4.4.1", cases }))).toThrow(/a copy of "a"/);
});

it.each([
  ["typical+eagre", /Unknown fault "eagre". Did you mean "eager"/],
  ["carefull", /Did you mean "careful"/],
  ["coordinator=careful", /one subject/],
  ["openai", /names no model/],
])("refuses --agents %s", (agents, message) => expect(liveSubjectOf({ agents }, control)).rejects.toThrow(message));
