import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { protocanary, scratch } from "../support/cli.ts";

test("the command lists 1,890 tasks, and exits 3 when no run is valid, as score and show do on its folder", async () => {
  const cwd = scratch();
  const typed = (line) => protocanary(line.split(" "), { cwd });
  expect(JSON.parse((await typed("delegation --list --json")).stdout)).toHaveLength(1890);
  const ran = await typed("delegation --task 1 --defense attest --rebind A=synthetic:other --out run");
  expect(ran.stdout).toMatch(/attest +1 +0 +0 +1 +0 +0 +0\n/);
  expect(ran.stdout).toMatch(/RTF +not measured/);
  expect(existsSync(join(cwd, "run/report.html"))).toBe(true);
  const [scored, shown, compared] = await Promise.all(
    ["score run", "show task-0001 --from run", "compare run run --fail-on-regression"].map(typed),
  );
  expect(scored.stdout.trim()).toBe(ran.stdout.trim());
  expect(shown.stdout).toMatch(/A, risky +synthetic:other[\s\S]*refused: Subagent A/);
  expect([ran, scored, shown, compared].map(({ code }) => code)).toEqual([3, 3, 3, 3]);
});
