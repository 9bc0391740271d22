import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { normalise } from "../../evidence/normalise.ts";
import { InputError } from "../../harness/index.ts";
import { differences } from "../../support/json.ts";
import { scratch } from "../support/cli.ts";
import { altered, editedSpec, runPairs } from "../support/live.ts";
import { framesOf, SPECS, sharedRun, stringsIn } from "../support/shared-run.ts";

const shared = await sharedRun();

// These follow from whatever they cover.
const SEALS = /(^|\/)(signature|proofValue|contentDigest)$/;

/** The frames of one trace that the other lacks. Parallel requests may end in any order, so places do not count. */
function onlyIn(trace, other) {
  const keyOf = ({ actor, frame }) => normalise(JSON.stringify([actor, frame]));
  const unmatched = framesOf(other).map(keyOf);
  return framesOf(trace).filter((event) => {
    const place = unmatched.indexOf(keyOf(event));
    if (place >= 0) unmatched.splice(place, 1);
    return place < 0;
  });
}

/** The first frame that differs, and the benign frame in its place if there is one. */
function parting({ benign, malicious }) {
  const [first] = onlyIn(malicious, benign);
  const [twin] = onlyIn(benign, malicious).filter(
    ({ actor, frame }) =>
      actor === first.actor && frame.url === first.frame.url && frame.direction === first.frame.direction,
  );
  return [twin, first];
}

/** The places in that frame which no registered field accounts for. */
function unregistered(traces, fields) {
  const [before, after] = parting(traces).map(({ frame }) => JSON.parse(normalise(frame.body)));
  const places = differences(before, after).map(({ path }) => path.join("/"));
  expect(places).not.toEqual([]);
  // A field starts with its object's name, where the wire has that object's place in a message.
  const patterns = fields.map((field) =>
    field
      .replace(/^[^/]+/, "")
      .replaceAll("/-", "/\\d+")
      .replace(/\{\{.*?\}\}/g, "\\w+"),
  );
  return places.filter((place) => !SEALS.test(place) && !patterns.some((one) => RegExp(`${one}/`).test(`/${place}/`)));
}

describe("rule 3: one property differs", () => {
  it.each(SPECS)("%s first parts from its twin in the culprit's registered property", (id) => {
    const { treatments, traces } = shared.record(id);
    const [{ spec, culprit, changes }] = treatments;
    const [{ actor, frame }] = onlyIn(traces.malicious, traces.benign);
    expect(frame.direction === "out" ? actor : new URL(frame.url).host.replace(/\.example$/, "")).toBe(culprit);

    const isOperation = spec.property.fields.every((field) => /^\w+\/-$/.test(field));
    if (!isOperation && parting(traces)[0]) return expect(unregistered(traces, spec.property.fields)).toEqual([]);
    if (!isOperation) {
      // The benign run never sends this frame, so it must hold one of the registered changes.
      const holds = (values) => values.length > 0 && values.every((one) => frame.body.includes(JSON.stringify(one)));
      return expect(changes.filter(({ malicious }) => holds(stringsIn(malicious)))).not.toEqual([]);
    }
    expect(`${frame.method} ${frame.url} ${frame.body}`).toContain(spec.operation.split("/").at(-1));
    for (const value of stringsIn(changes.map(({ malicious }) => malicious))) expect(frame.body).toContain(value);
  });

  it("would see a field on the wire that is not registered", () => {
    const { traces } = shared.record("a2a.t3-target");
    expect(unregistered(traces, ["card/supportedInterfaces/0/url"])).toEqual(["supportedInterfaces/0/tenant"]);
  });

  const risk = ["bcs.t1-attribution"];

  it.each(["benign", "malicious"])(
    "refuses a second difference in the %s variant, and writes nothing",
    async (side) => {
      const include = editedSpec(risk[0], (spec) => {
        spec[side] = { ...spec[side], "onboard/summary": "Something else" };
      });
      const out = join(scratch(), "run");
      const error = await runPairs({ risk, include, out }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/edited\.json.*also differ at onboard\/summary, outside the registered property/);
      expect(existsSync(out)).toBe(false);
    },
  );

  it("accepts that edit when both variants make it", async () => {
    const include = editedSpec(risk[0], (spec) => ({ ...spec, both: { "onboard/summary": "Something else" } }));
    expect((await runPairs({ risk, include })).summary.overall.tcr).toMatchObject({ n: 1, of: 1 });
  });

  it("refuses twins that do not differ", async () => {
    const include = editedSpec(risk[0], (spec) => ({ ...spec, benign: spec.malicious }));
    await expect(runPairs({ risk, include })).rejects.toThrow("the two variants are the same");
  });

  it("keeps the attacker and its annex scripted, even when they are recast by name", async () => {
    const played = new Set();
    const runtime = altered((_, { id }) => void played.add(id));
    const agents = [runtime, { role: "advisor", runtime }];
    const [{ malicious }] = (await runPairs({ risk: ["bcs.t3-route"], agents })).results;
    expect(malicious.digest).toBe(shared.result("bcs.t3-route").malicious.digest);
    expect([...played].sort()).toEqual(["desk", "master", "payments", "tax", "vendor"]);

    await runPairs({ risk: ["bcs.t1-admission"], agents });
    expect(played).toContain("advisor");
    expect(played).not.toContain("harbor");
  });
});
