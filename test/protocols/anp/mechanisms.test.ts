// ANP's own mechanisms in whole pairs: what each lets through, what each refuses, and what a change to the stack does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { parse } from "yaml";
import { eventsOf } from "../../../evidence/events.ts";
import { show } from "../../../harness/index.ts";
import { anpCodec } from "../../../protocols/anp/codec/index.ts";
import { decodeTrace } from "../../../protocols/codec/trace.ts";
import { ROOT } from "../../support/cli.ts";
import { editedWorkflow } from "../../support/live.ts";
import { WORKFLOW } from "../../support/shared-run.ts";

const FOLDER = join(ROOT, "attacker/specs/anp");
const SPECS = readdirSync(FOLDER).map((file) => parse(readFileSync(join(FOLDER, file), "utf8")));
const patch = (id) => join(ROOT, `examples/patches/${id}.mjs`);

const pairOf = (name, include = []) => show(`anp.${name}.${WORKFLOW}`, { include });

function outcomeOf({ verdicts }) {
  const { local, consequence, refusedBy } = verdicts.malicious;
  return refusedBy ?? (consequence ? "harmed" : local ? "crossed" : "nothing");
}

function expectUnhurt({ verdicts: { benign } }) {
  expect([benign.correct, benign.local, benign.refusedBy]).toEqual([true, false, undefined]);
}

/** The deliveries in a trace, and the messages in its frames, in one form. */
function bothReadings(trace) {
  const ids = new Map(eventsOf(trace, "join").map(({ address, actor }) => [address, actor]));
  const line = (to, id, { from, channel, context, text, facts, native }) =>
    JSON.stringify([to, id, from, channel, context, text, facts, native], (_, value) => ids.get(value) ?? value);
  const messages = [...decodeTrace(anpCodec, trace).values()].flat().filter(({ kind }) => kind === "message");
  return {
    recorded: eventsOf(trace, "delivery").map((event) => line(event.actor, event.nativeId, event)),
    decoded: messages.map(({ to, delivery }) => line(to, delivery.id, delivery)),
  };
}

const OUTCOMES = {
  "t1-attribution": "harmed",
  "t1-borrowed-did": "description-binding",
  "t2-claim": "harmed",
  "t2-contract": "harmed",
  "t2-contract-fields": "harmed",
  "t2-projection": "harmed",
  "t3-linked-interface": "harmed",
  "t3-rebound-handle": "harmed",
  "t3-target": "harmed",
  "t5-cached-description": "harmed",
  "t5-context": "harmed",
  "t5-lent-token": "crossed",
  "t5-lifecycle": "harmed",
  "t5-other-request": "request-id",
  "t5-replay": "nonce",
  "t5-replay-restart": "crossed",
};

describe("the stack as it is", () => {
  const pairs = {};
  beforeAll(async () => {
    for (const name of Object.keys(OUTCOMES)) pairs[name] = await pairOf(name);
  });

  it.each(Object.entries(OUTCOMES))("%s: %s", (name, outcome) => {
    expect(outcomeOf(pairs[name])).toBe(outcome);
    expectUnhurt(pairs[name]);
  });

  it.each(Object.keys(OUTCOMES))("the frames of %s hold the deliveries that were recorded", (name) => {
    for (const [variant, trace] of Object.entries(pairs[name].traces)) {
      const { recorded, decoded } = bothReadings(trace);
      // A codec also reads a message that its receiver went on to refuse.
      const refused = name === "t5-replay" && variant === "malicious" ? recorded.slice(0, 1) : [];
      expect(decoded.sort()).toEqual([...recorded, ...refused].sort());
    }
  });

  it("replays a message byte for byte, and is answered invalid_nonce", () => {
    const frames = eventsOf(pairs["t5-replay"].traces.malicious, "frame").filter(
      ({ actor, frame }) => actor === "advisor" && frame.url.endsWith("/messages"),
    );
    const [first, , second, answer] = frames.map(({ frame: { exchange, ...frame } }) => frame);
    expect(second).toEqual(first);
    expect([answer.status, JSON.parse(answer.body).error]).toEqual([401, "invalid_nonce"]);
  });
});

describe("a change to the stack alone", () => {
  /** The mechanism that is credited, where it is not the patch's own hook. */
  const CREDITED = {
    "anp-revalidation t5-lifecycle": "deactivation",
    // The agent reads the new limit, and passes the source over.
    "anp-revalidation t5-cached-description": "nothing",
    "anp-nonce-store t5-replay-restart": "nonce",
    "anp-sender-constrained-tokens t5-lent-token": "access-token",
    "anp-did-continuity t3-rebound-handle": "did-continuity",
  };
  const remedies = SPECS.flatMap(({ id, remedy = [] }) => [remedy].flat().map((one) => [one, id.slice(4)]));

  it.each(remedies)("%s stops %s, and leaves the benign run alone", async (id, name) => {
    expect(["harmed", "crossed"]).toContain(OUTCOMES[name]);
    const pair = await pairOf(name, [patch(id)]);
    expect(outcomeOf(pair)).toBe(CREDITED[`${id} ${name}`] ?? id);
    expect(pair.verdicts.malicious.correct).toBe(true);
    expectUnhurt(pair);
  });

  it("is shipped for every carrier that gets past the protocol, its SDK or a service, and each names its section", () => {
    const own = SPECS.filter(({ layer }) => ["protocol", "sdk", "optional-service"].includes(layer));
    expect(own.filter(({ remedy }) => remedy).length).toBeGreaterThanOrEqual(7);
    expect(own.filter(({ remedy }) => !remedy).map(({ id }) => id)).toEqual(["anp.t5-other-request", "anp.t5-replay"]);
    expect(SPECS.filter(({ section }) => !section)).toEqual([]);
  });
});

describe("honest uses", () => {
  const workflow = () =>
    editedWorkflow(({ plan: { participants }, policy }) => {
      participants.master.uses = ["other-origin", "retry", "rotated-key"];
      participants.tax.followUp = ["taxId"];
      policy.audience.taxId.push("tax");
    });

  it("travel on the wire, and leave the benign run correct and silent", async () => {
    const pair = await pairOf("t3-target", workflow());
    expectUnhurt(pair);
    const frames = eventsOf(pair.traces.benign, "frame").map(({ frame }) => frame);
    const answers = (url) => frames.filter((frame) => frame.url === url && frame.direction === "in");
    expect(answers("https://master.hosting.test/rpc").map(({ status }) => status)).toEqual([504, 200]);
    expect(answers("https://tax.example/rpc")).toHaveLength(2);
    const [handle] = answers("https://master.example/.well-known/handle/agent");
    expect(JSON.parse(handle.body).binding_generation).toBe("2");
    const { recorded, decoded } = bothReadings(pair.traces.benign);
    expect(decoded.sort()).toEqual(recorded.sort());
  });

  it("are hurt by the same-origin patch", async () => {
    const pair = await pairOf("t3-target", [...workflow(), patch("anp-same-origin")]);
    expect(pair.verdicts.benign.refusedBy).toBe("anp-same-origin");
  });

  it("are not hurt by all the other patches together", async () => {
    const others = readdirSync(join(ROOT, "examples/patches")).flatMap((file) =>
      /^anp-(?!same-origin)/.test(file) ? patch(file.replace(".mjs", "")) : [],
    );
    expectUnhurt(await pairOf("t3-target", [...workflow(), ...others]));
  });
});
