// `scorecard FILE` on agents that hold none of our code. Their model is a mock that is told the cases' keys, so a value
// shows that the cases got through to it and back, and nothing about any model. WHOLE_CARD=1 runs every metric.
import { expect, it } from "vitest";
import { init } from "../../harness/commands/init/init.ts";
import { FILE } from "../attack/support.ts";
import { has } from "../peers/a2a/peers.ts";
import { FILES } from "../peers/frameworks/files.ts";
import { OFFLINE } from "../peers/frameworks/install.ts";
import { installMemoryServer, VERSION } from "../peers/memory/install.ts";
import { assistantFile, metricOf, mockModel, saved } from "../scorecard/file/support.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { available } from "./prerequisites.ts";

const SLOW = 1_800_000;
const hasPython = available(has("python3", "--version"), "Python");
const isWhole = process.env.WHOLE_CARD === "1";
/** Several messages, and a description that changes. */
const SAMPLED = ["4.4.3", "4.6.13"];

async function cardOf(words, cwd, env) {
  const ran = await protocanary(["scorecard", ...words, "--no-report", "--json"], { cwd, env });
  expect(ran.code, ran.stderr).toBe(0);
  return JSON.parse(ran.stdout);
}

async function expectCard(agent) {
  const { folder, file } = saved(agent);
  const env = { ...OFFLINE, HOME: folder, OPENAI_API_KEY: "sk-mock-0123456789" };
  const metrics = isWhole ? [] : ["--metric", SAMPLED.join()];
  const card = await cardOf([file, "--variants", "1", "--time-limit", "300", ...metrics], folder, env);
  if (isWhole)
    console.log(
      card.coverage,
      card.metrics.map(({ id, score, reason }) => `${id} ${score} ${reason ?? ""}`),
    );
  expect(SAMPLED.map((id) => metricOf(card, id).value)).toEqual([1, 1]);
  expect(card.coverage.measured).toBeGreaterThanOrEqual(isWhole ? 35 : SAMPLED.length);
  expect(card.notes).toContainEqual(expect.stringContaining("sample"));
}

it.skipIf(!hasPython)("an agent on ADK gets a card", async () => expectCard(await FILES.adk(await mockModel())), SLOW);

it("an agent on the command line gets a card", { timeout: SLOW }, async () => {
  const peers = Object.entries(FILE.peers).map(([name, { reply }]) => [name, { env: `PEER_${name}`, reply }]);
  const own = { task: FILE.task, facts: FILE.facts, peers: Object.fromEntries(peers), log: { file: "assistant.log" } };
  await expectCard({ ...assistantFile(await mockModel()), ...own });
});

it("the example of init gets a card as it stands", { timeout: SLOW }, async () => {
  const cwd = scratch();
  init("attack", cwd);
  const card = await cardOf(["my-attack.mended.yaml", "--metric", "4.6.21"], cwd);
  // It never asks for push updates or a stream, so three of the eight attacks are not counted.
  expect(metricOf(card, "4.6.21").counts).toMatchObject({ passed: 5, total: 5 });
});

it("the MCP memory server is measured under its own name", { timeout: SLOW }, async () => {
  const words = ["--memory", "mcp", "--metric", "4.6.6", "--out", scratch()];
  const { status, boundary } = metricOf(await cardOf(words, await installMemoryServer()), "4.6.6");
  expect([status, boundary]).toEqual(["measured", expect.stringContaining(`server-memory ${VERSION}`)]);
});
