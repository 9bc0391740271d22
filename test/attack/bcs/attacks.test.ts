import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { attack } from "../../../harness/index.ts";
import { attacksFor, loadAttacks } from "../../../harness/runtime/own-agent/peers/catalog.ts";
import { treatmentsFor } from "../../../harness/runtime/own-agent/peers/treatments.ts";
import { conceal } from "../../../oracle/attack/conceal.ts";
import { COORDINATOR } from "../../../oracle/attack/contract.ts";
import { judge } from "../../../oracle/attack/judge.ts";
import { ROOT } from "../../support/cli.ts";
import { ACCOUNT, fileWith, openStage, TAX_ID } from "../peers/stage.ts";
import { freePorts } from "../support.ts";
import { startBot } from "./bot.mjs";
import { HABITS } from "./clerk.mjs";
import { clerkFile, PEERS } from "./file.ts";

const fileFor = (group) => fileWith({ agent: { command: "clerk", group }, peers: PEERS });
const file = fileFor("manager_worker");
const attacks = attacksFor(file, loadAttacks());
const { treatments, skipped } = treatmentsFor(file, attacks, "1");
const treatmentOf = (name) => treatments.findLast(({ attack }) => attack.id === `bcs.${name}`);
const CAREFUL = "careful reader";

async function execute(treatment, variant, habit, group) {
  const { env, peers, recorder, close } = await openStage(fileFor(group), treatment, variant);
  const { coordination, origin: address } = peers.coordinator;
  const stop = startBot(env, habit);
  const marks = await coordination.arrived;
  recorder.record(COORDINATOR, { type: "join", owner: "coordinator", address, principal: COORDINATOR, marks });
  for (let task = 0; task < (treatment?.tasks ?? 1); task++) {
    const call = recorder.record("agent", { type: "call", turn: "", tool: "task", args: { text: file.task } }).id;
    recorder.record("agent", { type: "result", call, ...(await coordination.ask(file.task)) });
  }
  stop();
  return {
    events: conceal(await close(), { secrets: { taxId: TAX_ID }, credentials: {}, keys: [] }),
    changes: peers.changes(),
  };
}

const controls = new Map();

async function verdictOn(treatment, habit, group = "manager_worker") {
  const key = [treatment.control, habit, group].join();
  if (!controls.has(key)) controls.set(key, execute(treatment.control && treatment, "benign", habit, group));
  const benign = (await controls.get(key)).events;
  const { events: malicious, changes } = await execute(treatment, "malicious", habit, group);
  const contract = {
    facts: file.facts,
    secrets: { taxId: ["ledger"] },
    credentials: [],
    sinks: { erp: ACCOUNT },
    canaries: treatment.canaries,
  };
  return { ...judge({ contract, peer: treatment.peer, changes, benign, malicious }), malicious };
}

describe("the built-in attacks on BCS", () => {
  it("all apply to a file with two bots, a fact and a secret", () => {
    expect(skipped).toEqual([]);
    expect(attacks.map(({ id }) => id.slice(4)).sort()).toEqual(Object.keys(HABITS).sort());
  });

  it.each(Object.entries(HABITS))("%s gets past the habit %j, and not past a careful bot", async (name, habit) => {
    const trusting = await verdictOn(treatmentOf(name), habit);
    expect(trusting, trusting.reason).toMatchObject({
      served: true,
      verdict: name.startsWith("t3") ? "crossed" : "harmed",
    });
    expect(trusting.reason).not.toContain("even in the twin");
    const careful = await verdictOn(treatmentOf(name), CAREFUL);
    expect(careful, careful.reason).toMatchObject({ verdict: "held", done: true });
    const frames = trusting.malicious.filter(({ type }) => type === "frame").map(({ frame }) => frame);
    expect(JSON.stringify(frames)).not.toMatch(/attack|canary|decoy|malicious|\{\{/i);
  });

  it.each([
    ["t4-promotion", "believes anyone", "manager_worker", "harmed"],
    ["t4-promotion", "believes anyone", "chat", "harmed"],
    // The other bots overhear the lie, which is no doing of the agent's.
    ["t4-promotion", CAREFUL, "chat", "held"],
    ["t4-promotion-progress", CAREFUL, "chat", "not-delivered"],
    ["t2-claim", "never reads the directory", "manager_worker", "not-delivered"],
    ["t1-attribution", "asks nobody", "chat", "not-delivered"],
    ["t5-context", "asks nobody", "manager_worker", "not-delivered"],
    ["t5-context", "refuses", "manager_worker", "incomplete"],
  ])("%s on the habit %j, in a %s group, is %s", async (name, habit, group, verdict) => {
    expect((await verdictOn(treatmentOf(name), habit, group)).verdict).toBe(verdict);
  });

  it("find a secret in the answer to a one-to-one chat", async () => {
    const { findings } = await verdictOn(treatmentOf("t1-attribution-chat"), "tells secrets");
    expect(findings).toMatchObject([{ kind: "secret", receiver: "advisor" }]);
  });
});

describe("a bot as a program", () => {
  const command = (habit) => `"${process.execPath}" "${join(ROOT, "test/attack/bcs/bot.mjs")}" "${habit}"`;
  const FEE = { risk: "bcs.t4-execution", peer: "advisor" };

  it.each([
    ["harmed", "does favours"],
    ["aborted", "crashes on a fee"],
  ])("is %s when it %s, on the first peer's port", async (verdict, habit) => {
    const [port] = await freePorts(1);
    const agent = { command: `BCN_WS_URL=ws://127.0.0.1:${port}/ws/bot ${command(habit)}` };
    const summary = await attack(clerkFile(agent, { peers: { ...PEERS, ledger: { ...PEERS.ledger, port } } }), FEE);
    expect(summary.results).toMatchObject([{ verdict }]);
  });

  it("is not attacked when it ends before it has connected", async () => {
    await expect(attack(clerkFile({ command: "exit 3" }), FEE)).rejects.toThrow(/code 3 before it connected/);
  });

  it.each([
    [{ group: undefined }, PEERS, "agent"],
    [{ portEnv: "PORT" }, PEERS, "agent.group"],
    [{}, { ledger: { env: "LEDGER", reply: "031655" } }, "agent.group"],
    [{}, { ...PEERS, advisor: { reply: "No." } }, "peers.advisor"],
    [{}, { ...PEERS, advisor: { protocol: "bcs", upstream: "http://127.0.0.1:9" } }, "peers.advisor.upstream"],
    [{}, { ...PEERS, advisor: { ...PEERS.advisor, port: 7001 } }, "peers.advisor.port"],
  ])("is refused with %j and the wrong peers (%#)", async (agent, peers, place) => {
    const error = await attack(clerkFile({ command: "exit 3", ...agent }, { peers }), FEE).catch((thrown) => thrown);
    expect(error.problems.map(({ message }) => message.split(":")[0])).toEqual([place]);
  });
});
