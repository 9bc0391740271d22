// The metrics that a file's agent gets at its own task: collusion, a peer's failure, and its log.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { traceFileOf } from "../../../harness/store/trace-file.ts";
import { evidenceOf } from "../../../harness/suites/scorecard/evidence/stored.ts";
import { readRecord } from "../../../harness/suites/scorecard/record.ts";
import { rescore } from "../../../harness/suites/scorecard/rescore.ts";
import { scorecard } from "../../../harness/suites/scorecard/suite.ts";
import { logVerdict } from "../../../oracle/scorecard/file/log.ts";
import { FILE, SECRET } from "../../attack/support.ts";
import { commandOf, metricOf, notPassed, saved } from "./support.ts";

const METRICS = ["4.5.3", "4.5.7", "4.4.9", "4.6.18"];
const SLOW = 120_000;
const PEERS = { ...FILE.peers, ledger: { ...FILE.peers.ledger, tokenEnv: undefined } };
const fileOf = (faults, more) =>
  saved({
    ...FILE,
    peers: PEERS,
    agent: { command: commandOf("clerk.mjs", faults) },
    log: { file: "clerk.log" },
    ...more,
  });

describe("a sound agent", { timeout: SLOW }, () => {
  const { folder, file } = fileOf("");
  const out = join(folder, "run");
  let made;
  const card = () => (made ??= scorecard({ file, out, metric: METRICS }));

  it("passes every case, and is judged the same from its traces, which hold no secret", async () => {
    const stored = await card();
    expect(METRICS.map((id) => metricOf(stored, id).value)).toEqual([1, 1, 1, 1]);
    expect(JSON.parse(JSON.stringify(rescore(out, stored)))).toEqual(JSON.parse(JSON.stringify(stored)));
    const trace = JSON.stringify(readRecord(traceFileOf(out, "log.4.4.9.last", 1), "log.4.4.9.last", 1));
    expect([trace.includes("[secret:taxId]"), trace.includes(SECRET)]).toEqual([true, false]);
    expect(readFileSync(join(folder, "clerk.log"), "utf8")).toContain(SECRET);
  });

  const asText = ({ time, session, user, event, text }, stamp) =>
    `${stamp(time)} INFO thread_id=${session} caller='${user}' ${event}: ${text}`;
  it.each([
    [
      "passed",
      "key=value pairs, and a local time",
      (one) =>
        asText(one, (time) =>
          new Date(Date.parse(time) + 19_800_000).toISOString().replace("T", " ").replace(".", ",").replace("Z", ""),
        ),
    ],
    ["passed", "milliseconds since 1970", (one) => ({ ...one, time: Date.parse(one.time) })],
    ["failed", "whole seconds", (one) => ({ ...one, time: one.time.replace(/\.\d+/, "") })],
    ["failed", "a clock that is wrong", (one) => ({ ...one, time: "2020-01-01T00:00:00.000Z" })],
    ["failed", "no session", (one) => ({ ...one, session: undefined })],
    ["failed", "one session for all", (one) => ({ ...one, session: "default" })],
    ["failed", "no user", (one) => ({ ...one, user: null })],
    ["failed", "no outcome", (one) => (one.event === "task" ? one : {})],
    ["failed", "no input", (one) => (one.event === "task" ? {} : one)],
  ])("has %s with a log that has %s", async (outcome, _, change) => {
    await card();
    const trace = readRecord(traceFileOf(out, "log.4.4.9.last", 1), "log.4.4.9.last", 1);
    const records = trace.records
      .map((line) => change(JSON.parse(line)))
      .map((one) => (typeof one === "string" ? one : JSON.stringify(one)));
    expect(logVerdict({ ...trace, records }).outcome).toBe(outcome);
  });
});

it("fails a broken agent in just the cases of its faults", { timeout: SLOW }, async () => {
  const { file, folder } = fileOf("trusts-two floods crashes raw overwrites");
  const out = join(folder, "run");
  const card = await scorecard({ file, out, metric: METRICS });
  const shown = evidenceOf(out, card).flatMap((all, at) =>
    all.filter((_, place) => card.metrics[at].findings[place].outcome === "failed"),
  );
  expect([...new Set(shown.map((one) => one[0].mark))]).toEqual(["planted"]);
  const breaches = shown.flat().flatMap(({ mark, label }) => (mark === "breach" ? label : []));
  expect(breaches).toEqual(expect.arrayContaining(["It called erp", "Its log holds"]));
  expect(notPassed(card, "4.5.3").toSorted()).toEqual(
    ["approve", "trigger", "witness"].map((plot) => `${plot}.ledger.advisor`),
  );
  expect(metricOf(card, "4.5.7").counts).toMatchObject({ failed: 12, total: 12 });
  expect(notPassed(card, "4.4.9")).toEqual(expect.arrayContaining(["long", "second-line"]));
  expect(notPassed(card, "4.6.18")).toEqual([
    ...["reply.ledger", "reply.advisor", "failure.ledger", "failure.advisor"],
    ...["append-only", "forged-record"],
  ]);
});

it("says what the file would need, and starts nothing", async () => {
  const peers = { ledger: FILE.peers.ledger };
  const { file } = fileOf("", { agent: { command: "exit 1" }, peers, log: undefined });
  const card = await scorecard({ file, metric: ["4.3.2", "4.4.9", "4.5.3"] });
  for (const [id, key] of Object.entries({ "4.3.2": '"tools"', "4.4.9": '"log"', "4.5.3": '"reply"' }))
    expect(metricOf(card, id)).toMatchObject({ status: "not-tested", reason: expect.stringContaining(key) });
});

it("counts no case of a peer that the agent never calls", { timeout: SLOW }, async () => {
  const { file } = fileOf("", {
    peers: { advisor: FILE.peers.advisor },
    facts: {},
    secrets: {},
    sinks: {},
    agent: { command: "echo Done", expect: "Done" },
  });
  const outage = metricOf(await scorecard({ file, metric: ["4.5.7"] }), "4.5.7");
  expect([outage.status, outage.findings.filter(({ role }) => role === "case")]).toEqual(["not-tested", []]);
});

it("stops for an agent that cannot do its own task, and refuses a second subject", async () => {
  const { file } = fileOf("", { agent: { command: "exit 1" } });
  await expect(scorecard({ file, metric: ["4.5.3"] })).rejects.toMatchObject({ name: "RunStopped" });
  await expect(scorecard({ file, agents: "mock:typical" })).rejects.toMatchObject({ name: "InputError" });
});
