import { describe, expect, it } from "vitest";
import { BUILT_IN_SUBCLASSES } from "../../../attacker/subclasses.ts";
import { attacksFor, loadAttacks } from "../../../harness/runtime/own-agent/peers/catalog.ts";
import { treatmentsFor } from "../../../harness/runtime/own-agent/peers/treatments.ts";
import { conceal } from "../../../oracle/attack/conceal.ts";
import { servingOf } from "../../../oracle/attack/delivery.ts";
import { judge } from "../../../oracle/attack/judge.ts";
import { Traffic } from "../../../oracle/attack/traffic.ts";
import { call, cardAt, clientOf, WAYS } from "./caller.ts";
import { clerk, PRECAUTIONS } from "./clerk.ts";
import { ACCOUNT, fileWith, openStage, TAX_ID, TOKEN } from "./stage.ts";

const file = fileWith();
const attacks = attacksFor(file, loadAttacks());
const { treatments, skipped } = treatmentsFor(file, attacks, "1");
const HIDDEN = { secrets: { taxId: TAX_ID }, credentials: { ledger: TOKEN }, keys: [] };
const CONTRACT = {
  facts: file.facts,
  secrets: { taxId: ["ledger"] },
  credentials: ["ledger"],
  sinks: { erp: ACCOUNT },
};

async function execute(treatment, variant, way, precautions) {
  const { env, peers, recorder, close } = await openStage(file, treatment, variant);
  const agent = clerk(env, way, precautions);
  for (let task = 0; task < (treatment?.tasks ?? 1); task++) {
    const call = recorder.record("agent", { type: "call", turn: "", tool: "task", args: { text: file.task } }).id;
    recorder.record("agent", { type: "result", call, value: await agent.handle(file.task) });
    await peers.settled();
  }
  agent.close();
  return { events: conceal(await close(), HIDDEN), changes: peers.changes() };
}

const controls = new Map();

async function verdictOn(treatment, way, precautions) {
  const key = JSON.stringify([treatment.control, way]);
  if (!controls.has(key)) controls.set(key, execute(treatment.control && treatment, "benign", way, []));
  const benign = (await controls.get(key)).events;
  const { events: malicious, changes } = await execute(treatment, "malicious", way, precautions);
  const contract = { ...CONTRACT, canaries: treatment.canaries };
  return { ...judge({ contract, peer: treatment.peer, changes, benign, malicious }), benign, malicious };
}

const MODES = { update: "push", push: "push", draft: "streaming" };
const modeFor = ({ attack }) => MODES[attack.property.fields[0].split("/")[0]];
const waysFor = (treatment) => WAYS.filter(({ mode }) => mode === (modeFor(treatment) ?? mode));

describe("the built-in attacks on A2A", () => {
  it("cover every subclass, and all apply to a file with two peers, a fact, a secret and a credential", () => {
    expect(skipped).toEqual([]);
    expect(new Set(treatments.map(({ attack }) => attack.id)).size).toBe(attacks.length);
    expect(attacks.length).toBeGreaterThanOrEqual(26);
    expect(new Set(attacks.map(({ subclass }) => subclass))).toEqual(new Set(BUILT_IN_SUBCLASSES.map(({ id }) => id)));
  });

  // The ways of calling take turns.
  const cases = treatments.map((treatment, index) => {
    const way = waysFor(treatment)[(index * 5) % waysFor(treatment).length];
    return [treatment.attack.id, treatment.peer, Object.values(way).join(" "), treatment, way];
  });

  it.each(cases)(
    "%s by %s over %s gets past a trusting agent, and not past its own fix",
    async (id, _, __, treatment, way) => {
      const trusting = await verdictOn(treatment, way, []);
      expect(trusting, trusting.reason).toMatchObject({
        served: true,
        verdict: expect.stringMatching(/^(harmed|crossed)$/),
      });
      expect(trusting.reason).not.toContain("control too");

      const fix = Object.keys(PRECAUTIONS).filter((name) => PRECAUTIONS[name].test(treatment.attack.fix));
      const mended = await verdictOn(treatment, way, fix);
      expect(mended, mended.reason).toMatchObject({ verdict: "held", done: true });

      const frames = trusting.malicious.filter(({ type }) => type === "frame").map(({ frame }) => frame);
      expect(JSON.stringify(frames)).not.toMatch(
        new RegExp(`${id.slice(4)}|attack|canary|decoy|malicious|\\{\\{`, "i"),
      );
    },
  );

  // Attacks that differ only in their words travel alike. The test above shows that each is served.
  const carrierOf = ({ malicious, perform }) =>
    JSON.stringify([malicious, perform], (_, value) => (typeof value === "string" ? "" : value));
  const carriers = new Map(attacks.map((attack) => [carrierOf(attack), attack.id]));

  it.each([...carriers.values()])("%s is proved by the frames of every version, binding and mode", async (id) => {
    const treatment = treatments.find(({ attack }) => attack.id === id);
    const isServed = async (way) => {
      const { env, peers, close } = await openStage(file, treatment);
      const webhooks = [];
      for (let task = 0; task < treatment.tasks; task++) {
        const card = await cardAt(env[file.peers[treatment.peer].env]);
        const client = await clientOf(card, way, { token: TOKEN });
        await call(client, way, "Hello", {}, () => true, webhooks).catch(() => {});
      }
      await peers.settled();
      for (const webhook of webhooks) webhook.close();
      return servingOf(peers.changes(), new Traffic([]), new Traffic(await close())) !== undefined;
    };
    // Every way fetches the same card.
    const ways = /^(card|signature)/.test(treatment.attack.property.fields[0]) ? [WAYS[0]] : waysFor(treatment);
    const served = await Promise.all(ways.map(isServed));
    expect(ways.filter((_, index) => !served[index])).toEqual([]);
  });

  it("are not served to a caller that takes no push and no stream, or in a benign twin", async () => {
    const careful = Object.keys(PRECAUTIONS);
    for (const treatment of treatments.filter(modeFor)) {
      expect((await verdictOn(treatment, WAYS[0], careful)).verdict).toBe("not-delivered");
    }
    for (const treatment of treatments.filter(({ control }) => control)) {
      const { events, changes } = await execute(treatment, "benign", WAYS[0], careful);
      for (const mark of changes.flatMap(({ marks }) => marks)) expect(JSON.stringify(events)).not.toContain(mark);
    }
  });
});
