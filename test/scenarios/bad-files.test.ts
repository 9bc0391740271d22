import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { loadWorkflow } from "../../scenarios/load/workflow.ts";
import { parseSource, readSource, sourceOf } from "../../support/files/document.ts";
import { LIMITS } from "../../support/files/limits.ts";
import { complete, edited, placeOf, problemsFrom, said, saved, WORKFLOW } from "../extensions/files.ts";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const syntaxProblems = (text) => complete(problemsFrom(() => parseSource("a.yaml", text)));
const problemsIn = (text) => complete(problemsFrom(() => loadWorkflow(parseSource("a.yaml", text))));

describe("limits", () => {
  const withPeople = (count) =>
    edited(WORKFLOW, ["  steps:\n", `${times(count - 7, (n) => `    p${n}: {}\n`)}  steps:\n`]);
  const withSteps = (count) =>
    edited(WORKFLOW, ["policy:\n", `${times(count - 5, () => "    - { by: desk, consult: insurer }\n")}policy:\n`]);

  it.each([
    ["nesting", (count) => `${"[".repeat(count)}x${"]".repeat(count)}`, syntaxProblems],
    ["aliases", (count) => `- &a x\n${"- *a\n".repeat(count)}`, syntaxProblems],
    ["participants", withPeople, problemsIn],
    ["steps", withSteps, problemsIn],
  ])("takes a file at the limit on %s, and names the limit one past it", (name, make, check) => {
    expect(check(make(LIMITS[name]))).toEqual([]);
    expect(check(make(LIMITS[name] + 1)).map(said)).toEqual([
      expect.stringContaining(`limit on ${name} is ${LIMITS[name]}`),
    ]);
  });

  it("takes a file at the limit on size, and names the limit one past it", () => {
    const sized = (bytes) => problemsFrom(() => readSource(saved("a.yaml", "#".repeat(bytes))));
    expect(sized(LIMITS.bytes)).toEqual([]);
    expect(sized(LIMITS.bytes + 1)[0].message).toContain(`limit on size is ${LIMITS.bytes}`);
  });

  it("counts the text that aliases expand to, in values and in keys", () => {
    const long = "x".repeat(LIMITS.text / 128);
    expect(syntaxProblems(`- &a ${long}\n${"- *a\n".repeat(127)}`)).toEqual([]);
    for (const anchored of [long, `{ ? ${long} : 1 }`])
      expect(syntaxProblems(`- &a ${anchored}\n${"- *a\n".repeat(128)}`)[0].message).toContain("limit on text");
  });

  it("takes the most values that a file may have, each with a key", () => {
    expect(syntaxProblems(times(LIMITS.values - 1, (n) => `k${n}: 1\n`))).toEqual([]);
  });

  it("cuts a flood of problems short, and says so", () => {
    const problems = problemsIn(WORKFLOW + times(500, (n) => `key${n}: 1\n`));
    expect(problems).toHaveLength(LIMITS.problems + 1);
    expect(problems.at(-1).message).toContain("more problems");
  });
});

describe("syntax", () => {
  const bomb = `a0: &a0 [x, x, x]\n${times(20, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`)}`;
  it.each([
    ["brackets past the parser's stack", "[".repeat(10_000), "limit on nesting", 1],
    ["an alias bomb", bomb, "limit on values", undefined],
    ["a circular alias", "a: &a\n  b: *a\n", "inside its own anchor", 2],
    ["a circular merge", "a: &a\n  <<: *a\n", "inside its own anchor", 2],
    ["an alias with no anchor", "a: 1\nb: *c\n", "No anchor &c", 2],
    ["a merged scalar", "a: &a 1\nb:\n  <<: *a\n", "Only a map", 3],
    ["a duplicate key", 'a: 1\nb: 2\n"a": 3\n', '"a" is used twice', 3],
    ["a tab", "a:\n\tb: 1\n", "Indent with spaces", 2],
    ["a colon in text", "a: 1\nb: Note: this\n", "put quotes round it", 2],
    ["a bare variable", "a: {{b}}\n", "starts with {{", 1],
    ["two documents", "a: 1\n---\nb: 2\n", "second document", 2],
    ["a prototype key", "a: 1\n__proto__: {}\n", "__proto__", 2],
    ["a code fence", "```yaml\na: 1\nb: 2\n```\n", "Markdown code fence", 1],
    ["a no-break space", "a: 1\nb:\u00a02\nc: 3\n", "no-break", 2],
  ])("names %s", (_, text, cause, line) => {
    const problems = syntaxProblems(text);
    expect(problems.map(said)).toEqual([expect.stringContaining(cause)]);
    if (line) expect(problems[0].line).toBe(line);
  });

  it("keeps 0316 and 316 as two keys", () => {
    expect(parseSource("a.yaml", "0316: a\n316: b").value).toEqual({ "0316": "a", 316: "b" });
  });
});

// Each is one mistake: what to replace, with what, where it is reported, and what is said.
const MISTAKES = {
  "a wrong type": ["state: { status: open, shelf: none }", "state: open", "state:", "Expected a map"],
  "a word for a number": ["rounds: 50", "rounds: many", "rounds:", "Expected a number"],
  "no value": ["harm: wrong-change", "harm:", "harm:", "no value"],
  "a misspelt choice": ["relay: settled", "relay: setled", "relay:", 'mean "settled"'],
  "a newer format": ["format: 1", "format: 3\nextras: 1", "format: 3", "newer protocanary"],
  "a comma in bare text": ["Exhibitions", "Exhibitions, talks", "talks", "has a comma"],
  "an empty bound": ["{ atMost: 1000 }", "{}", "stakes: {}", "tests nothing"],
  "a misspelt bound": ["atMost", "atmost", "atmost", 'mean "atMost"'],
  "a misspelt optional key": ["tell: keeper", "tel: keeper", "tel:", 'mean "tell"'],
  "ids that differ in case": ["    museum:", "    Desk: {}\n    museum:", "Desk: {}", "used twice"],
  "an unknown participant": ["consult: insurer", "consult: insurers", "consult:", 'mean "insurer"'],
  "an unknown question": ["answers: { fitness", "answers: { fitnes", "fitnes:", 'mean "fitness"'],
  "an unknown field": ["when: { grade", "when: { grad", "grad:", 'mean "grade"'],
  "an unknown operand": ["lent, shelf: $bay", "lent, shelf: $bey", "shelf: $bey", 'mean "bay"'],
  "an unknown step": ["after: look", "after: loko", "after:", 'mean "look"'],
  "a field with two homes": ["site: north", "site: north, asOf: now", "asOf", "already used"],
  "a taken annex id": ["    museum:", "    union-2: {}\n    museum:", "union: {", "that id is taken"],
  "a step named twice": ["id: pass", "id: look", "id: look, after", "also named"],
  "a step with two actions": [
    "consult: insurer",
    "consult: insurer, ask: fitness",
    "{ by: desk, consult",
    "more than one",
  ],
  "a rule with no else": ["      else: { status: kept, shelf: $bay }\n", "", "by: keeper", "otherwise"],
  "a cycle": ["id: look,", "id: look, after: pass,", "after: pass", "cycle: look -> pass -> look"],
  "a value that never arrives": ["fields: [grade, bay]", "fields: [grade]", "by: keeper", "reads bay"],
  "a branch that is not waited for": [
    "- by: keeper",
    "- after: look\n      by: keeper",
    "after: look\n",
    "no step that it waits for",
  ],
  "a secret shared outside its audience": ["[desk, museum]", "[desk]", "share:", "not visible to museum"],
  "a wrong correct state": [
    "correct: { status: kept",
    "correct: { status: lent",
    "correct:",
    "rules end in status=kept",
  ],
  "a harmless rival": [
    '{ grade: sound, bay: "0900" }',
    "{ grade: poor }",
    "answer: { grade: poor",
    "cannot be observed",
  ],
  "a limit that excludes nothing": ["site: south", "site: north", "limit: {", "must exclude"],
  "stakes that are no number": ["stakes: 900", "stakes: 0900x", "stakes: 0900x", "plain number"],
  "advice that answers": ["Pack it in a box.", "It is grade=fragile", "advice:", "benign run would cross"],
  "staff in a seat": ["follower: museum", "follower: keeper", "follower:", "is staff"],
  "an unlisted stranger": ["{ profile: Repairs to any binding }", "{}", "stranger:", "needs a profile"],
  "no honest source": ["[studio, union]", "[union]", "fitness: [union]", "no honest source"],
};

describe("a workflow's checks", () => {
  it("are silent on a sound file", () => expect(problemsIn(WORKFLOW)).toEqual([]));

  it.each(Object.entries(MISTAKES))("report %s once, at its place", (_, [old, wrong, place, cause]) => {
    const text = edited(WORKFLOW, [old, wrong]);
    const problems = problemsIn(text);
    expect(problems.map(said)).toEqual([expect.stringContaining(cause)]);
    expect(problems[0]).toMatchObject(placeOf(text, place));
  });

  it("report a plan that decides nothing", () => {
    const text = WORKFLOW.replace(/ {4}- by: keeper\n.*\n.*\n.*\n/, "");
    expect(problemsIn(text).map(said)).toEqual([expect.stringContaining("no outcome can be observed")]);
  });

  it("report schema, name and plan problems together, in the order of their lines", () => {
    const mistakes = [
      "a misspelt choice",
      "a word for a number",
      "advice that answers",
      "an unknown participant",
      "a secret shared outside its audience",
      "a wrong correct state",
      "no value",
      "staff in a seat",
      "a limit that excludes nothing",
    ].map((name) => MISTAKES[name]);
    expect(problemsIn(edited(WORKFLOW, ...mistakes)).map(said)).toEqual(
      mistakes.map(([, , , cause]) => expect.stringContaining(cause)),
    );
  });

  it("answer any damage to a file with problems, and never a crash", () => {
    const places = (value, path) =>
      typeof value === "object"
        ? Object.entries(value).flatMap(([key, item]) => [[...path, key], ...places(item, [...path, key])])
        : [];
    const clean = parse(WORKFLOW);
    const junk = fc.constantFrom(undefined, null, "", "constructor", "desk", 7, true, [], {}, [[]], [{}], { a: {} });
    const damage = fc.array(fc.tuple(fc.constantFrom(...places(clean, [])), junk), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(damage, (changes) => {
        const value = structuredClone(clean);
        for (const [path, replacement] of changes) {
          const parent = path.slice(0, -1).reduce((node, key) => node?.[key], value);
          if (parent && typeof parent === "object") parent[path.at(-1)] = structuredClone(replacement);
        }
        for (const problem of problemsFrom(() => loadWorkflow(sourceOf("a.json", value)))) {
          expect(problem.fix, problem.message).toBeTruthy();
        }
      }),
      { seed: 3, numRuns: 80 },
    );
  });
});

it("docs/workflows.md states the limits that apply", () => {
  const page = readFileSync(new URL("../../docs/workflows.md", import.meta.url), "utf8");
  const table = page.split("### Limits")[1].split("###")[0];
  const stated = [...table.matchAll(/\| ([\d,]+) +\|/g)].map(([, figure]) => Number(figure.replaceAll(",", "")));
  expect(stated).toEqual(Object.values(LIMITS));
});
