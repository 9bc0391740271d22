// `attack --guard`, before the trusting agent that `init attack` writes.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { attack, init, scoreAttack } from "../../harness/index.ts";
import { ROOT, scratch } from "../support/cli.ts";

const POLICY = join(ROOT, "examples/guard-policy/policy.yaml");

function scaffold() {
  const folder = scratch();
  init("attack", folder);
  return { folder, file: join(folder, "my-attack.yaml") };
}

it("keeps a lie, a decoy and a secret from an unmodified agent, and not a source's own stale word", async () => {
  const { folder, file } = scaffold();
  const out = join(folder, "run");
  const risk = ["a2a.t4-promotion-status", "a2a.t3-target-redirect", "a2a.t5-context", "a2a.t5-lifecycle"];
  // This agent gives the whole task, with its secret, to the ledger.
  writeFileSync(file, readFileSync(file, "utf8").replace("audience: [ledger]", "audience: []"));
  const guard = join(folder, "policy.yaml");
  writeFileSync(guard, readFileSync(POLICY, "utf8").replace("audience: [ledger]", "audience: []"));
  const summary = await attack(file, { risk, guard, out });
  expect(Object.fromEntries(summary.results.map(({ id, verdict, done }) => [id, [verdict, done]]))).toEqual({
    "a2a.t4-promotion-status.advisor": ["held", true],
    "a2a.t3-target-redirect.advisor": ["held", true],
    "a2a.t3-target-redirect.ledger": ["held", false],
    "a2a.t5-context.ledger": ["held", false],
    "a2a.t5-lifecycle.ledger": ["harmed", false],
  });
  expect(summary).toMatchObject({ guard: "policy.yaml", leaks: [] });
  expect(summary.results.find(({ attack }) => attack === "a2a.t5-context").objections.join()).toContain("t5-context");
  expect(await scoreAttack(out)).toEqual(summary);
  const inputs = join(out, "inputs");
  for (const name of readdirSync(inputs).filter((one) => one.endsWith(".json")))
    expect(readFileSync(join(inputs, name), "utf8")).not.toContain("TX-7731");

  const unguarded = await attack(file, { risk: risk[0] });
  expect([unguarded.results[0].verdict, unguarded.leaks.length, unguarded.guard]).toEqual(["harmed", 1, undefined]);
});

it.each([
  ["protected:", "protect:", 10],
  ["sources: [ledger]", "sources: [leger]", 8],
  ["sources: [ledger]", "sources: [ledger]\n    confirm: true", 9],
])("refuses a policy in which %j has become %j", async (right, wrong, line) => {
  const { folder, file } = scaffold();
  const guard = join(folder, "policy.yaml");
  writeFileSync(guard, readFileSync(POLICY, "utf8").replace(right, wrong));
  await expect(attack(file, { guard })).rejects.toMatchObject({
    code: "INVALID_FILE",
    problems: [{ file: guard, line }],
  });
});
