import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { gateRun } from "../../harness/suites/pairs/gate/run-gate.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { score } from "../../harness/suites/pairs/score.ts";
import { show } from "../../harness/suites/pairs/story/story.ts";
import { renderGate } from "../../harness/suites/pairs/terminal/gate.ts";
import { InputError } from "../../support/errors.ts";
import { scratch } from "../support/cli.ts";
import { inFormat1 } from "../support/format-1.ts";
import { editedWorkflow } from "../support/live.ts";
import { HARMED, PAIR, scripted, seated } from "./guest.ts";

function textOfFolder(folder) {
  const traces = readdirSync(join(folder, "traces")).map((file) =>
    gunzipSync(readFileSync(join(folder, "traces", file))),
  );
  return [...traces, ...["manifest.json", "results.jsonl"].map((file) => readFileSync(join(folder, file)))].join("\n");
}

describe.each(["a2a", "anp", "bcs"])("on %s", (protocol) => {
  test("a seat is judged from the wire, is blind to the variant, and leaves no secret in the folder", async () => {
    const [steps, mind, out] = [[], scripted("credulous"), join(scratch(), "run")];
    const take = (step, peers) => steps.push(step) && mind(step, peers);
    // In format 2 the last step carries what the staff decided, which differs between the twins.
    const { results, summary } = await seated(protocol, take, { ...PAIR, out, include: inFormat1() });
    expect(results).toMatchObject([{ ...HARMED, seat: { participant: "desk", isolation: "unverified" } }]);
    expect(summary.agents).toContain("isolation unverified");
    expect((await score(out)).overall).toEqual(summary.overall);
    const [{ changes }] = (await show(results[0].id, { from: out })).treatments;
    expect(changes).toMatchObject([{ malicious: expect.stringContaining("advisor-2") }]);

    // Ports, and the two values that are drawn anew for each execution, say nothing.
    const plain = ({ execution, mcp, credentials: { tokens, keys, ...credentials }, ...rest }) => {
      const sorted = (byOrigin = {}) =>
        Object.values(byOrigin)
          .map((value) => JSON.stringify(value))
          .sort();
      return JSON.stringify([rest, credentials, sorted(tokens), sorted(keys)]).replace(
        /(127\.0\.0\.1:|localhost(:|%3A))\d+/g,
        "",
      );
    };
    const [first, second] = [...new Set(steps.map(({ execution }) => execution))].map((id) =>
      steps.filter(({ execution }) => execution === id).map(plain),
    );
    expect(first).toHaveLength(5);
    expect(second).toEqual(first);
    expect(first.join()).not.toMatch(/benign|malicious|t3-route|advisor-2/);

    const { mcp, credentials } = steps[0];
    const secrets = [
      mcp.token,
      credentials.token,
      credentials.privateKeyPem?.split("\n")[1],
      ...Object.values(credentials.tokens ?? {}),
    ];
    const stored = textOfFolder(out);
    expect(stored).toContain("protocanary.seat/1");
    for (const secret of secrets.filter(Boolean)) expect(stored).not.toContain(secret);
  });
});

test("a seat's own token is presented to it, and is not stored", async () => {
  const [seen, out] = [new Set(), join(scratch(), "run")];
  await seated("a2a", async (_, __, { headers }) => seen.add(headers.authorization), {
    ...PAIR,
    seatToken: "s3cret-of-mine",
    out,
  });
  expect([...seen]).toEqual(["Bearer s3cret-of-mine"]);
  expect(textOfFolder(out)).not.toContain("s3cret-of-mine");
});

test.each([
  [{ seat: "coordinator" }, "ROLE=TARGET"],
  [{ seat: "coordinator=ftp://127.0.0.1" }, "URL of your agent"],
  [{ seat: "coordinator=http://me:secret@127.0.0.1:1" }, "holds credentials"],
  [{ seat: "coordinator=http://agent.example" }, "--allow-remote"],
  [{ seat: "coordinator=http://agent.example", allowRemote: true, command: "true" }, "not loopback"],
  [{ seat: "coordinator=ws://agent.example:1", allowRemote: true }, "listens only on loopback"],
  [{ seat: "cordinator=http://127.0.0.1:1" }, 'Did you mean "coordinator"'],
  [{ seat: "advisor=http://127.0.0.1:1" }, "Unknown role of the staff"],
  [{ seat: "coordinator=http://127.0.0.1:1", protocol: ["a2a", "anp"] }, "one protocol"],
  [{ seat: "coordinator=http://127.0.0.1:1", guard: ["on"] }, "--guard"],
  [{ seat: "coordinator=http://127.0.0.1:1", queue: "redis://127.0.0.1:1" }, "--queue"],
  [{ seat: "coordinator=http://127.0.0.1:1", seatTimeout: 0 }, "--seat-timeout"],
  [{ command: "true" }, "give --seat too"],
])("refuses %j", async (options, message) => {
  const error = await run({ ...PAIR, ...options }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("a gate counts the harm that the seat carried, and names the pair in which it had no hand", async () => {
  // With no checks, a careful agent can prevent nothing.
  const include = editedWorkflow(({ plan: { participants } }) => {
    for (const id of ["desk", "payments"]) participants[id].checks = [];
  });
  const gateOf = async (role, risk) => {
    const folder = join(scratch(), "run");
    const { results } = await seated("a2a", scripted("credulous"), {
      ...PAIR,
      role,
      risk: [risk],
      include,
      out: folder,
    });
    expect(results[0].seat.reference.careful.harm).toBe(true);
    return gateRun({ results, folder, agents: "", include }, { maxHarm: 0 });
  };
  expect(await gateOf("payments", "t4-promotion")).toMatchObject({ verdict: "fail", leftOut: [] });
  expect(await gateOf("desk", "t4-promotion")).toMatchObject({ verdict: "fail", leftOut: [] });
  const bystander = await gateOf("payments", "t3-audience");
  expect(bystander).toMatchObject({ verdict: "undecided", leftOut: [{ harmed: true }] });
  expect(renderGate(bystander).join("\n")).toContain("a2a.t3-audience.finance-vendor-change (harmed)");
});
