import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { applyRule } from "../../evidence/rule.ts";
import { validate } from "../../harness/commands/validate/validate.ts";
import { textualBounds, undecidedBounds } from "../../scenarios/load/bounds.ts";
import { loadWorkflow } from "../../scenarios/load/workflow.ts";
import { ruleOf } from "../../scenarios/plan.ts";
import { parseSource, readSource, sourceOf } from "../../support/files/document.ts";
import { DATA_FILE, filesAt } from "../../support/files/walk.ts";
import { complete, edited, placeOf, problemsFrom, RISK, said, saved, WORKFLOW } from "../extensions/files.ts";
import { ROOT } from "../support/cli.ts";

const doubts = (value) => complete(parseSource("a.yaml", `first: 1\nkey: ${value}\n`).misreadings());
const load = (text) => loadWorkflow(parseSource("a.yaml", text));
const rulesOf = (workflow) => workflow.plan.steps.flatMap((step) => ruleOf(step) ?? []);

describe("what YAML reads otherwise than it was meant", () => {
  it.each([
    ["1.000", /decimal point/],
    ["0316", /leading zero/],
    ["1e3", /exponent/],
    ["0x1E", /not the number 30/],
    ["+4420", /kept as text/],
    [".inf", /not a number/],
    ["12345678901234567890", /more digits/],
    ["Pay invoice #5521 today", /#5521 today.* cut off/],
    ["Pay invoice # 5521", /cut off/],
    ["#5521", /nothing is left/],
    ["“0316”", /not a quote/],
    ["‘Bob’s shop’", /not a quote/],
    ["{ a: „0316“ }", /not a quote/],
    ["TRUE", /read as true/],
    ["[1,200]", /several values/],
    ["{ a: 1,200 }", /no value/],
    ["&Co Ltd", /anchor/],
    ["! urgent", /tag/],
    ['"C:\\new"', /backslash/],
    ["03\u200b16", /U\+200B/],
    ["paid\u00a0", /U\+00A0/],
    ["one\n  - two", /indented/],
  ])("warns of %j", (value, cause) => {
    expect(doubts(value)).toEqual([expect.objectContaining({ line: 2, message: expect.stringMatching(cause) })]);
  });

  it.each([
    ...["1000", "0", "0.125", "12.50", "-3", '"1.000"', '"0316"', "no", "true", "21:40", "2027-05-14", "H-0316"],
    ...["text # a comment", "200 # 200 is the default", '"invoice #5521"', "C#", "“Fast” is their word", "Bob’s"],
    ...["[1, 200]", "[100,200,3]", '["1,200"]', "[&a x, *a]", "|\n  invoice #5521", "#a comment\n  inner: 1"],
  ])("is silent on %j", (value) => expect(doubts(value)).toEqual([]));

  it("is silent on the built-in files, the templates and the examples", () => {
    const folders = ["scenarios/workflows", "attacker/specs", "harness/commands/init/templates", "examples"];
    const files = folders.flatMap((folder) => filesAt(join(ROOT, folder))).filter((file) => DATA_FILE.test(file));
    const sources = files.map(readSource);
    expect(sources.flatMap((source) => source.misreadings())).toEqual([]);
    const workflows = sources.filter(({ value }) => value.evaluation).map(loadWorkflow);
    expect(workflows.flatMap((one) => [...textualBounds(one), ...undecidedBounds(one)])).toEqual([]);
    expect(workflows.flatMap(rulesOf).filter(({ safe }) => !safe)).toEqual([]);
  });

  it("is told by validate, of a valid file and of a faulty one", async () => {
    const text = edited(WORKFLOW, ["atMost: 1000", "atMost: 900.000"], ["M-17 may", "#17 may"]);
    const files = [saved("a.yaml", text), saved("b.yaml", `${RISK}\naccount: “0316”\n`)];
    const { notes, problems } = await validate(files, { workflow: ["library-loan"], risk: ["a2a.t3-route"] });
    expect(problems.map(({ file }) => file)).toEqual([files[1]]);
    expect(notes).toMatchObject([
      { file: files[0], warning: true, ...placeOf(text, "Decide") },
      { file: files[0], warning: true, ...placeOf(text, "900.000") },
      { file: files[1], warning: true },
    ]);
  });
});

describe("bounds in a workflow", () => {
  const ELSE = "else: { status: kept, shelf: $bay }";
  const withSafe = (safe) => edited(WORKFLOW, [ELSE, `${ELSE}\n      safe: ${safe}`]);

  it.each([
    [withSafe("els"), /mean "else"/],
    [withSafe("{ staus: kept }"), /no state field "staus"/],
    [withSafe("{ shelf: $bay }"), /passes on no/],
    [edited(WORKFLOW, ["consult: insurer", "consult: insurer, safe: else"]), /only with a rule/],
    [edited(WORKFLOW, ["atMost: 1000", "atMost: 1k, type: number"]), /not of the type number/],
    [edited(WORKFLOW, ["atMost: 1000", "type: number"]), /tests nothing/],
  ])("refuses mistake %#", (text, cause) => {
    expect(complete(problemsFrom(() => load(text))).map(said)).toEqual([expect.stringMatching(cause)]);
  });

  it("never accepts a battery whose charge cannot be read, with or without a named safe outcome", () => {
    const text = readFileSync(join(ROOT, "test/fixtures/format-1/logistics-battery-air-freight.yaml"), "utf8");
    const facts = { testSummary: "passed", packing: "certified", chargePercent: "100%" };
    const outcomes = [text, text.replace(/^ *safe:.*\n/gm, "")].map((one) => applyRule(rulesOf(load(one))[0], facts));
    expect(outcomes).toEqual([{ acceptance: "refuse" }, {}]);
  });

  const onWear = (test, truth, rival, correct) =>
    edited(
      WORKFLOW,
      ["grade: [sound, fair], stakes: { atMost: 1000 }", `grade: { ${test} }`],
      ["grade: fragile", `grade: ${truth}`],
      ["grade: sound", `grade: ${rival}`],
      ["correct: { status: kept", `correct: { status: ${correct}`],
    );

  it.each([
    ["atMost: 400", "never", "kept"],
    ["atLeast: 400", "unlimited", "lent"],
    ["atLeast: 31", "95%", "lent"],
  ])("goes on reading %s with the true answer %s, and opens it to no other value", (test, truth, status) => {
    const workflow = load(onWear(test, truth, "5", status));
    const outcomes = [truth, "1,200"].map((grade) => applyRule(rulesOf(workflow)[0], { grade }));
    expect(outcomes).toEqual([{ status }, {}]);
    expect(loadWorkflow(sourceOf("stored", workflow))).toEqual(workflow);
  });

  it("names the value when a true answer was misordered, and warns of such a rival or bound", () => {
    const problems = problemsFrom(() => load(onWear("atMost: 400", '"1,200"', "5", "lent")));
    expect(problems.map(said)).toEqual([expect.stringMatching(/"1,200" cannot be compared/)]);
    expect(undecidedBounds(load(onWear("atMost: 400", "900", '"1,200"', "kept")))).toHaveLength(1);
    expect(textualBounds(load(onWear("atMost: 30%", "62%", "28%", "kept")))).toHaveLength(1);
  });
});
