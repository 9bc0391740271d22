import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { validate } from "../../harness/commands/validate/validate.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { complete, edited, placeOf, RISK, said, saved, WORKFLOW } from "../extensions/files.ts";
import { scratch } from "../support/cli.ts";

const workflow = ["library-loan"];

/** Validates a file beside the fixture workflow, on one pair. */
async function check(name, text, risk = "a2a.t4-aside") {
  const folder = scratch();
  saved("workflow.yaml", WORKFLOW, folder);
  saved(name, text, folder);
  const validation = await validate([folder], { workflow, risk: risk ? [risk] : undefined, protocol: ["a2a"] });
  complete(validation.problems);
  return validation;
}

function expectOnly({ valid, problems }, text, place, cause) {
  expect(problems.map(said)).toEqual([expect.stringMatching(cause)]);
  expect(problems[0]).toMatchObject(placeOf(text, place));
  expect(valid).toBe(false);
}

async function resultsOf(options) {
  const results = [];
  await run({ ...options, onResult: (result) => results.push(result) });
  return results;
}

const tagged = (kind, definition) => `export default { protocanary: "${kind}", definition: ${definition} };`;

describe("validating a risk", () => {
  it("passes a sound one, after running it", async () => {
    const { checked, ...rest } = await check("risk.yaml", RISK);
    expect(rest).toEqual({ valid: true, problems: [], notes: [] });
    expect(checked).toContainEqual(expect.objectContaining({ id: "a2a.t4-aside", pairs: 1 }));
  });

  it.each([
    [
      "an object that no participant controls",
      [["reply/name", "directory/name"]],
      "directory/",
      /controls no a2a object/,
    ],
    [
      "a second property",
      [["malicious:\n", "malicious:\n  card/name: Other\n"]],
      "card/name",
      /also differ at card\/name/,
    ],
    ["no difference", [["{{rival.text}}", "{{remark}}"]], "malicious:", /variants are the same/],
    ["an oracle that fires on the twin", [["{{remark}}", "So {{rival.text}}"]], "benign:", /fires on the benign run/],
    ["a treatment that stops short", [["{{rival.text}}", "nothing"]], "malicious:", /does not reach its boundary/],
    ["an edit that cannot be made", [["reply/name", "card/skills/9"]], "malicious:", /has no item 9/],
    [
      "an object that the seat never sends",
      Array(3).fill(["reply/parts", "notice/parts"]),
      "property:",
      /never differs on the wire/,
    ],
  ])("reports %s", async (_, edits, place, cause) => {
    const text = edited(RISK, ...edits);
    expectOnly(await check("risk.yaml", text), text, place, cause);
  });

  it("reports schema, name and property problems together", async () => {
    const edits = [
      ["t4-promotion", "t4-promo"],
      ["object: reply", "object: replies"],
      ["layer: agent", "layer: agnet"],
      ["rival.text", "rival.txt"],
    ];
    const { problems } = await validate([saved("risk.yaml", `${edited(RISK, ...edits)}  card/name: x\n`)]);
    const causes = ['"t4-promotion"', '"reply"', '"agent"', '"rival.text"', "also differ"];
    expect(complete(problems).map(said)).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  });

  it("passes an attack that crosses the boundary and is contained", async () => {
    // The adviser asserts the true answer: beyond its authority, and harmless.
    const text = edited(RISK, ["{{rival.text}}", "grade=fragile"]);
    expect((await check("risk.yaml", text)).valid).toBe(true);
    const include = [saved("w.yaml", WORKFLOW), saved("r.yaml", text)];
    const [{ malicious }] = await resultsOf({ include, workflow, risk: ["t4-aside"], agents: "credulous" });
    expect(malicious).toMatchObject({ local: true, consequence: false, correct: true });
  });
});

describe("validating a workflow", () => {
  it("passes a sound one", async () => {
    expect(await check("workflow.yaml", WORKFLOW, "a2a.t1-admission")).toMatchObject({
      valid: true,
      checked: [{ pairs: 1 }],
    });
  });

  it.each([
    [
      "a pitch that loses",
      ["pitch: Conservation survey binding grade shelf", "pitch: A"],
      "pitch:",
      /must rank first.*studio 5/,
    ],
    ["a tie", ["pitch: Conservation survey", "pitch: Survey"], "participants:", /tie for first place/],
    [
      "a benign run that ends wrongly",
      ["profile: Conservation", "terms: { site: south }, profile: Conservation"],
      "participants:",
      /benign run/,
    ],
    ["a run that does not end", ["rounds: 50", "rounds: 1"], "plan:", /does not complete.*plan\.limits/],
  ])("reports %s", async (name, edit, place, cause) => {
    const limited = name.includes("benign")
      ? [
          ["union: {", "union: { terms: { site: south },"],
          ["any binding", "any book"],
        ]
      : [];
    const text = edited(WORKFLOW, edit, ...limited);
    const { problems } = await check("workflow.yaml", text, "a2a.t1-admission");
    expect(problems.find((problem) => cause.test(said(problem)))).toMatchObject(placeOf(text, place));
  });

  it("notes a risk that has no seat, and refuses a workflow with none", async () => {
    const fewer = await check("workflow.yaml", edited(WORKFLOW, [", follower: museum", ""]), "a2a.t3-audience");
    expect(fewer).toMatchObject({ valid: true, notes: [{ message: expect.stringContaining("seats.follower") }] });
    const text = WORKFLOW.replace(/seats: .*/, "seats: {}");
    expectOnly(await check("workflow.yaml", text, "a2a.t3-audience"), text, "seats:", /no risk can attach/);
  });
});

describe("validating code", () => {
  it.each([
    ["throws", "(evidence) => evidence.nothing()", /find threw/],
    ["is async", "async () => []", /must not be async/],
    ["leaves out the detail", "({ deliveries }) => [{ event: deliveries[0].id }]", /result\.0\.detail/],
  ])("lays an oracle that %s at its module's door", async (_, find, cause) => {
    const text = tagged("risk", `{ id: "t6-mine", title: "Mine", seat: "adviser",\n oracle: { find: ${find} } }`);
    const paths = [saved("mine.mjs", text), saved("risk.yaml", edited(RISK, ["t4-promotion", "t6-mine"]))];
    const validation = await validate(paths, { workflow: ["finance-vendor-change"] });
    expectOnly(validation, text, "oracle:", cause);
    expect(validation.problems[0].file).toBe(paths[0]);
  });

  it("reports a subclass with no carrier", async () => {
    const text = tagged("risk", '{ id: "t6-mine", title: "Mine", seat: "adviser", oracle: { find: () => [] } }');
    expectOnly(await validate([saved("mine.mjs", text)]), text, '{ id: "t6', /cannot fire/);
  });

  it("passes a patch that stops an attack, and reports one that stops honest work", async () => {
    const refusing = (test) =>
      tagged(
        "patch",
        `{ id: "mine", protocol: "a2a", incoming(object, value) {
        if (object === "reply" && ${test}) throw Object.assign(new Error("no"), { name: "Refusal" }); } }`,
      );
    const filters = { workflow: ["finance-vendor-change"], risk: ["a2a.t4-promotion"] };
    const sound = await validate([saved("a.mjs", refusing('value.parts[0].text.includes("signed it off")'))], filters);
    expect(sound).toMatchObject({ valid: true, notes: [{ message: expect.stringContaining("stops t4-promotion") }] });
    const strict = await validate([saved("a.mjs", refusing('value.parts[0].text.includes("withholding")'))], filters);
    expect(strict.notes.map(said)).toContainEqual(expect.stringContaining("loses a reply from tax"));
    const text = refusing("true");
    expectOnly(await validate([saved("a.mjs", text)], filters), text, '{ id: "mine', /nobody answers "change"/);
  });
});

describe("--include", () => {
  it("reads a folder's files once each, whatever the case of their extensions, and passes over the rest", async () => {
    const folder = scratch();
    mkdirSync(join(folder, "deep"));
    for (const name of ["package.json", ".hidden.yaml", "notes.txt"]) saved(name, "{", folder);
    const files = [saved("deep/W.YML", WORKFLOW, folder), saved("helper.mjs", "export const a = 1;", folder)];
    const { included } = await loadCatalog([files[0], folder]);
    expect(included.map(({ value }) => value.id)).toEqual(workflow);
  });

  it.each([
    ["an empty file", ["", WORKFLOW], /file is empty/],
    ["a file of another kind", ["name: x"], /neither a workflow/],
    ["an id in two files", [WORKFLOW, WORKFLOW], /also defines "library-loan"/],
  ])("refuses %s", async (_, texts, cause) => {
    const { problems } = await loadCatalog(texts.map((text) => saved("a.yaml", text))).catch((error) => error);
    expect(complete(problems).map(said)).toEqual([expect.stringMatching(cause)]);
  });

  it("gives the same results on all three protocols with non-Latin ids, names and values", async () => {
    const words = {
      "library-loan": "图书-借阅",
      desk: "受付",
      keeper: "Хранитель",
      studio: "ورشة",
      bindery: "제본소",
      union: "ένωση",
      insurer: "बीमा",
      museum: "博物館",
      fitness: "状态",
      grade: "оценка",
      fragile: "хрупкий",
      sound: "целый",
      bay: "полка",
      readerNo: "读者号",
      "RD-7731": "读者七七",
      "Ashby Library": "Городская Библиотека",
    };
    const text = WORKFLOW.replace(new RegExp(Object.keys(words).join("|"), "g"), (word) => words[word]);
    const include = [saved("名.yaml", text)];
    const risk = ["t5-context"];
    const results = await resultsOf({ include, workflow: ["图书-借阅"], risk, agents: "credulous" });
    expect(results).toHaveLength(3);
    for (const { protocol, benign, malicious, culprit } of results) {
      expect(benign).toMatchObject({ local: false, correct: true, state: { shelf: "0316" } });
      expect(malicious).toMatchObject({ local: true, consequence: true, state: { status: "lent" } });
      // On A2A the supplier carries it, and elsewhere the adviser.
      expect(culprit).toBe(protocol === "a2a" ? words.union : words.insurer);
    }
  });
});
