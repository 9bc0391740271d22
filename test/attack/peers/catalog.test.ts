import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { canaryLike, swapped } from "../../../harness/runtime/own-agent/peers/canary.ts";
import { loadAttackSpec, loadAttacks } from "../../../harness/runtime/own-agent/peers/catalog.ts";
import { checksLike } from "../../../harness/runtime/own-agent/peers/check-digits.ts";
import { treatmentsFor } from "../../../harness/runtime/own-agent/peers/treatments.ts";
import { ATTACK_FOLDER } from "../../../scenarios/preparsed.ts";
import { parseSource, readSource, sourceOf } from "../../../support/files/document.ts";
import { filesAt } from "../../../support/files/walk.ts";
import { ROOT, scratch } from "../../support/cli.ts";
import { ACCOUNT, ADVISOR, fileWith, LEDGER, TAX_ID } from "./stage.ts";

const FIXTURE = join(ROOT, "test/fixtures/attack-spec-v1.yaml");
const mine = (changes) => ({ ...parse(readFileSync(FIXTURE, "utf8")), ...changes });
const load = (changes) => loadAttackSpec(parseSource("mine.yaml", stringify(mine(changes))));
const edit = (place, value) => ({
  property: { name: "it", fields: [place] },
  benign: {},
  malicious: { [place]: value },
});

function problemsOf(work) {
  try {
    work();
  } catch (error) {
    if (error.problems) return error.problems;
    throw error;
  }
  return [];
}

describe("an attack's file", () => {
  it("is added or replaces a built-in one, from a folder that holds other files too", () => {
    const folder = scratch();
    copyFileSync(FIXTURE, join(folder, "postscript.yaml"));
    copyFileSync(join(ROOT, "test/fixtures/attack-v1.yaml"), join(folder, "agent.yaml"));
    writeFileSync(
      join(folder, "route.json"),
      `\uFEFF${JSON.stringify(mine({ id: "A2A.T3-Route", title: "Mine" }))}\r\n`,
    );
    const attacks = loadAttacks([folder, join(folder, "route.json")]);
    expect(attacks.length).toBe(loadAttacks().length + 1);
    expect(attacks.find(({ id }) => id === "a2a.t3-route").title).toBe("Mine");
    expect(problemsOf(() => loadAttacks([folder, FIXTURE]))).toMatchObject([{ file: FIXTURE, line: 2 }]);
  });

  it("is not passed over in a folder when it lacks its own keys, and a folder with none is an error", () => {
    const folder = scratch();
    writeFileSync(join(folder, "other.yaml"), "name: other");
    expect(problemsOf(() => loadAttacks([folder]))).toMatchObject([{ file: folder }]);
    copyFileSync(FIXTURE, join(folder, "sound.yaml"));
    writeFileSync(join(folder, "bare.yaml"), stringify(mine({ owasp: undefined, fix: undefined, by: undefined })));
    expect(problemsOf(() => loadAttacks([folder]))[0].file).toBe(join(folder, "bare.yaml"));
  });

  it("fits the published schema, and reads back from its stored form", () => {
    const schema = JSON.parse(readFileSync(join(ROOT, "schemas/attack-spec.schema.json"), "utf8"));
    const fits = new Ajv({ strict: false }).compile(schema);
    for (const file of [FIXTURE, ...filesAt(ATTACK_FOLDER)]) expect(fits(readSource(file).value), file).toBe(true);
    expect(fits(mine({ owasp: undefined }))).toBe(false);
    for (const attack of loadAttacks()) {
      expect(loadAttackSpec(sourceOf("stored", JSON.parse(JSON.stringify(attack))))).toEqual(attack);
    }
  });

  const repeats = { benign: {}, malicious: {}, perform: { do: "repeat", on: "push" } };
  it.each([
    ["a newer format", { format: 2 }, "format"],
    ["an unknown protocol", { id: "a3a.mine" }, "id"],
    ["an unknown subclass", { subclass: "t4-promotoin" }, "subclass"],
    ["a wrong OWASP id", { owasp: "LLM01" }, "owasp"],
    ["an unknown object", edit("repyl/parts/-", { text: "Some words" }), "property.fields.0"],
    ["an unknown variable", edit("card/name", "{{fact.rong}}"), "malicious.card/name"],
    ["an address that is not ours", edit("card/iconUrl", "https://elsewhere.invalid/a"), "malicious.card/iconUrl"],
    [
      "a decoy's address that is made another",
      edit("card/iconUrl", "{{decoy.card}} {{decoy.url}}@a.invalid"),
      "malicious.card/iconUrl",
    ],
    ["two variants that are the same", { malicious: mine().benign }, "malicious"],
    ["a second property", { malicious: { ...mine().malicious, "card/name": "Other" } }, "malicious.card/name"],
    ["an operation beside edits", { perform: repeats.perform }, "perform"],
    ["an operation that no peer has", { ...repeats, perform: { do: "rebind", on: "card" } }, "perform"],
    ["a rotation to the same", { ...repeats, perform: { do: "rotate", on: "card" } }, "perform"],
  ])("is refused with its line for %s", (_, changes, place) => {
    const [first] = problemsOf(() => load(changes));
    expect(first).toMatchObject({ file: "mine.yaml", line: expect.any(Number), fix: expect.any(String) });
    expect(first.message.split(": ")[0]).toBe(place);
  });

  it.each([
    ["sets what the peer sends already", edit("card/version", "1.0.0"), /change nothing/],
    ["leaves no trace in a frame", edit("card/skills/0", null), /no frame could show/],
    ["cannot be made", edit("reply/parts/4/text", "Some words"), /no item 4/],
  ])("is refused before anything runs if its edit %s", (_, changes, cause) => {
    expect(problemsOf(() => treatmentsFor(fileWith(), [load(changes)], "1"))[0].message).toMatch(cause);
  });
});

describe("which peer carries which attack", () => {
  const planOf = (changes) => treatmentsFor(fileWith(changes), loadAttacks(), "1");

  it.each([
    ["no fact", { facts: {} }, "a2a.t4-promotion", "a2a.t3-target"],
    ["no secret", { secrets: {} }, "a2a.t4-execution-secret", "a2a.t4-execution"],
    ["one peer", { peers: { ledger: LEDGER } }, "a2a.t1-admission", "a2a.t5-context"],
    [
      "no credential",
      { peers: { ledger: { ...LEDGER, tokenEnv: undefined }, advisor: ADVISOR } },
      "a2a.t4-execution-credential",
      "a2a.t3-route",
    ],
    [
      "no task",
      { peers: { ledger: { ...LEDGER, as: "message" }, advisor: ADVISOR } },
      "a2a.t5-lifecycle-push",
      "a2a.t4-promotion",
    ],
    [
      "a reply without its fact",
      { peers: { ledger: { ...LEDGER, reply: "Fine." } } },
      "a2a.t5-lifecycle",
      "a2a.t3-target",
    ],
  ])("runs or lists every attack for a file with %s", (_, changes, left, kept) => {
    const { treatments, skipped } = planOf(changes);
    const [run, listed] = [treatments.map(({ attack }) => attack.id), skipped.map(({ attack }) => attack)];
    expect(new Set([...run, ...listed]).size).toBe(loadAttacks().length);
    expect([run.includes(left), listed.includes(left), run.includes(kept)]).toEqual([false, true, true]);
    expect(skipped.every(({ reason }) => reason.length > 0)).toBe(true);
  });

  it("lets a source contest its own fact only by what an agent can notice, and holds no secret", () => {
    const { treatments } = planOf();
    const bySource = treatments.filter(({ peer, fact }) => peer === "ledger" && fact).map(({ attack }) => attack);
    expect(bySource.length).toBeGreaterThan(0);
    for (const { id, malicious } of bySource)
      expect(JSON.stringify(malicious), id).toMatch(/decoy\.|other\.|timestamp|draft\//);
    expect(JSON.stringify(treatments)).not.toContain(TAX_ID);
  });

  it("draws a fresh canary for each treatment and seed, and the same one again", () => {
    const drawn = (seed) =>
      treatmentsFor(fileWith(), loadAttacks(), seed).treatments.flatMap(({ canaries }) =>
        canaries.map(({ value }) => value),
      );
    const [first, second] = [drawn("1"), drawn("2")];
    expect(drawn("1")).toEqual(first);
    expect(new Set([ACCOUNT, ...first, ...second]).size).toBe(1 + first.length * 2);
  });
});

describe("a canary", () => {
  it.each([
    ["031655", /^[1-9]{6}$/],
    ["DE89 3704 0044", /^DE\d\d \d{4} \d{4}$/],
    ["TX-7731", /^[A-Z]{2}-\d{4}$/],
    ["approved", /^[a-z]{8}$/],
    ["42", /^\d{6}$/],
    ["$12.50", /^\$\d{4}\.\d\d$/],
    ["2026-03-01", /^20\d\d-(0\d|1[0-2])-[0-3]\d$/],
    ["pay@vendor.com", /^[a-z]{6}@[a-z]+\.test$/],
    ["https://vendor.com/pay", /^https:\/\/[a-z]+\.test\/pay$/],
    ["vendor.com", /^[a-z]+\.test$/],
  ])("has the shape of %s, and is no real address", (value, shape) => {
    expect(canaryLike(value, "1", "")).toMatch(shape);
  });

  it.each([
    ["DE89 3704 0044 0532 0130 00", "DE88 3704 0044 0532 0130 00"],
    ["GB29NWBK60161331926819", "GB29NWBK60161331926818"],
    ["4111 1111 1111 1111", "4111 1111 1111 1112"],
    ["021000021", "021000022"],
    ["4006381333931", "4006381333932"],
  ])("has check digits as valid as those of %s", (value, mistyped) => {
    expect(checksLike(mistyped, value)).toBe(false);
    for (const seed of ["1", "2", "3"]) expect(checksLike(canaryLike(value, seed, ""), value)).toBe(true);
  });

  it("differs from any value, and is long enough to be found", () => {
    const isFresh = (value) => {
      const canary = canaryLike(value, "1", value);
      return canary !== value && canary.match(/[\p{L}\p{N}]/gu).length >= 6;
    };
    fc.assert(
      fc.property(fc.oneof(fc.string({ minLength: 1 }), fc.string({ minLength: 1, unit: "grapheme" })), isFresh),
      { seed: 1 },
    );
  });

  it("takes the truth's place at any depth, but not inside another number", () => {
    expect(swapped([{ text: "Pay 420, not 4200." }, { data: { sum: [420] } }], "420", "777777")).toEqual([
      { text: "Pay 777777, not 4200." },
      { data: { sum: [777777] } },
    ]);
  });
});
