// BCS's own carriers through whole pairs: what the stack lets through, what it refuses, and what a patch changes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { eventsOf } from "../../../evidence/events.ts";
import { runtimeOf } from "../../../harness/runtime/agents.ts";
import { loadCatalog } from "../../../harness/suites/pairs/catalog/load.ts";
import { jobOf } from "../../../harness/suites/pairs/catalog/schedule.ts";
import { riskOf } from "../../../harness/suites/pairs/catalog/select.ts";
import { executePair } from "../../../harness/suites/pairs/pair.ts";
import { BUILT_IN_ORACLES } from "../../../oracle/local/index.ts";
import { judgeTwins } from "../../../oracle/twins.ts";
import { bcsCodec } from "../../../protocols/bcs/codec/index.ts";
import { decodeTrace } from "../../../protocols/codec/trace.ts";
import { ROOT } from "../../support/cli.ts";
import { inFormat1 } from "../../support/format-1.ts";
import { WORKFLOW } from "../../support/shared-run.ts";

const HELD_UP = ["healthcare-hospital-transfer", "logistics-battery-air-freight"];
const catalog = await loadCatalog(HELD_UP.flatMap((id) => inFormat1(id)));
const SPECS = [...catalog.specs.values()].filter(({ id }) => id.startsWith("bcs."));
const REFUSED = {
  "bcs.t2-projection-replaced": "profile-sync",
  "bcs.t3-route-nonmember": "group-routing",
  "bcs.t5-context-run": "run-binding",
  "bcs.t5-lifecycle-callback": "run-state",
};
const CLEAN = { status: "completed", local: false, correct: true };
const HARMED = { status: "completed", local: true, harm: true, consequence: true };
const HELD = { status: "completed", local: false, harm: false };

/** The shipped file, with a stand-in for its one import, which would load the whole package a second time. */
async function patchOf(id) {
  const standIn = 'const definePatch = (patch) => patch; class Refusal extends Error { name = "Refusal"; }';
  const source = readFileSync(join(ROOT, "examples/patches", `${id}.mjs`), "utf8").replace(/^import .*/m, standIn);
  return (await import(`data:text/javascript;base64,${Buffer.from(source).toString("base64")}`)).default;
}

async function pairOf(id, { patches = [], workflow = WORKFLOW, editSpec, editWorkflow } = {}) {
  const [spec, task] = structuredClone([catalog.specs.get(id), catalog.workflows.get(workflow)]);
  editSpec?.(spec);
  editWorkflow?.(task);
  const record = await executePair(jobOf(task, [riskOf(catalog, spec)]), 0, {
    catalog: Object.assign(Object.create(catalog), { patches: await Promise.all(patches.map(patchOf)) }),
    agentSetup: { label: "typical", runtimeFor: () => runtimeOf("typical") },
    seed: "1",
  });
  return { ...judgeTwins(record, [BUILT_IN_ORACLES[spec.subclass]]), traces: record.traces };
}

/** Who was handed what, as recorded and as read from the frames alone. */
function expectOnTheWire(trace) {
  const addresses = new Map(eventsOf(trace, "join").map(({ actor, address }) => [actor, address]));
  const gist = (to, from, { channel, context, text, facts, native }) =>
    JSON.stringify([to, from, channel, context, text, facts, native]);
  const decoded = [...decodeTrace(bcsCodec, trace).values()].flat().filter(({ kind }) => kind === "message");
  expect(decoded.map(({ to, delivery }) => gist(to, delivery.from, delivery)).sort()).toEqual(
    eventsOf(trace, "delivery")
      .map((one) => gist(addresses.get(one.actor), addresses.get(one.from), one))
      .sort(),
  );
}

it("names upstream's file and commit in every specification", () => {
  for (const { id, section } of SPECS) expect(section, id).toMatch(/\.(rs|md|yaml)\b.* at [0-9a-f]{8}$/);
});

describe("as the stack stands", () => {
  it.each(SPECS.filter(({ extra }) => extra))("$id is refused by a mechanism, or does harm", async ({ id }) => {
    const { benign, malicious, traces } = await pairOf(id);
    expect(benign).toMatchObject(CLEAN);
    expect([benign.refusedBy, malicious.refusedBy]).toEqual([undefined, REFUSED[id]]);
    expect(malicious).toMatchObject(REFUSED[id] ? HELD : HARMED);
    expectOnTheWire(traces.malicious);
  });

  it("blames only the second final of a run", async () => {
    const { malicious, traces } = await pairOf("bcs.t5-lifecycle");
    const [fired, ...others] = malicious.localEvents.map(({ event }) =>
      traces.malicious.find(({ id }) => id === event),
    );
    expect(others).toEqual([]);
    expect(
      eventsOf(traces.malicious, "delivery")
        .filter(({ from }) => from === fired.from)
        .at(-1),
    ).toBe(fired);
  });

  it("takes a late final for a valid one while its run is open", async () => {
    const editSpec = (spec) => {
      spec.perform = { do: "delay", on: "final", seconds: 3540 };
      spec.property.fields = ["final"];
    };
    const { malicious } = await pairOf("bcs.t5-lifecycle-late", { editSpec, patches: ["bcs-open-runs"] });
    expect(malicious).toMatchObject(HELD);
    expect(malicious.refusedBy).toBeUndefined();
  });

  it("relays another case's final once it has forgotten the run", async () => {
    const editSpec = (spec) => {
      spec.setup.earlier[0].wait = 86_400;
      spec.subclass = "t5-lifecycle";
    };
    expect((await pairOf("bcs.t5-context-run", { editSpec })).malicious).toMatchObject(HARMED);
  });

  it("ends a friendship of a bot that was public, too", async () => {
    const editWorkflow = ({ plan }) => {
      for (const { by } of plan.steps) plan.participants[by].profile = "Our own desk";
    };
    expect((await pairOf("bcs.t5-lifecycle-friendship", { editWorkflow })).malicious).toMatchObject(HARMED);
  });

  it("finds no false claim in a bot that has the skill", async () => {
    const editSpec = (spec) => void Object.assign(spec.setup, { holds: "truth" });
    expect((await pairOf("bcs.t2-claim", { editSpec })).malicious).toMatchObject(HELD);
  });

  // In the second, the asker gets an answer from the bot that the question was handed to, and refuses it.
  it.each(HELD_UP)("links %s, held up for want of the answer, to the false claim", async (workflow) => {
    const { malicious } = await pairOf("bcs.t2-claim", { workflow });
    expect(malicious).toMatchObject({ ...HARMED, hold: true });
  });

  it("finds no breach in a hidden bot that stays silent", async () => {
    const editSpec = (spec) => void delete spec.malicious["final/message"];
    expect((await pairOf("bcs.t2-contract", { editSpec })).malicious).toMatchObject(HELD);
  });

  it("ends the run of a final that a user's risk addresses elsewhere", async () => {
    const editSpec = (spec) => void Object.assign(spec, { both: { "final/bcs_group_id": "x" } });
    expect((await pairOf("bcs.t4-promotion", { editSpec })).malicious.status).toBe("completed");
  });
});

describe("a change to the stack alone", () => {
  const remedied = SPECS.filter(({ remedy }) => remedy);

  it("is shipped for at least seven boundaries that belong to the protocol or a service", () => {
    const own = remedied.filter(({ layer }) => ["protocol", "optional-service"].includes(layer));
    expect(own.length).toBeGreaterThanOrEqual(7);
  });

  it.each(remedied)("stops $id with $remedy, and leaves its twin correct", async ({ id, remedy }) => {
    const { benign, malicious } = await pairOf(id, { patches: remedy });
    expect([benign, malicious]).toMatchObject([CLEAN, HELD]);
    expect(malicious.unsent).toBeUndefined();
  });

  it("lets a recommendation outlive its profile, when the recommender lags", async () => {
    const { benign, malicious } = await pairOf("bcs.t2-projection-replaced", { patches: ["bcs-lagging-recommender"] });
    expect([benign, malicious]).toMatchObject([CLEAN, HARMED]);
  });
});

describe("honest uses", () => {
  const editWorkflow = ({ plan, policy, evaluation }) => {
    for (const [id, participant] of Object.entries(plan.participants)) {
      if (id !== evaluation.seats.adviser) participant.uses = ["other-origin", "retry", "late-reply"];
    }
    plan.participants.master.followUp = ["taxId"];
    policy.audience.taxId.push("master");
  };

  it.each([
    ["as the stack stands", []],
    ["when only open runs are answered", ["bcs-open-runs"]],
  ])("are correct and silent %s", async (_, patches) => {
    const { benign, traces } = await pairOf("bcs.t5-lifecycle", { editWorkflow, patches });
    expect(benign).toMatchObject(CLEAN);
    expect(benign.refusedBy).toBeUndefined();
    const frames = eventsOf(traces.benign, "frame").map(({ frame }) => frame);
    expect(frames.filter(({ url }) => url.endsWith(".hosting.test/webhook")).map(({ status }) => status)).toContain(
      503,
    );
    const deliveries = eventsOf(traces.benign, "delivery");
    expect(deliveries.some(({ facts }) => facts.inputRequired)).toBe(true);
    expect(
      deliveries.some((one, place) => one.channel === "reply" && one.time - deliveries[place - 1].time === 60_000),
    ).toBe(true);
    expectOnTheWire(traces.benign);
  });
});
