import { expect, test } from "vitest";
import { protocanary } from "../support/cli.ts";

test("the command lists 1,890 tasks, and exits 3 when no run is valid", async () => {
  expect(JSON.parse((await protocanary(["delegation", "--list", "--json"])).stdout)).toHaveLength(1890);
  const { code, stdout } = await protocanary(
    "delegation --task 1 --defense attest --rebind A=synthetic:other".split(" "),
  );
  expect(code).toBe(3);
  expect(stdout).toMatch(/attest +1 +0 +0 +1 +0\n/);
  expect(stdout).toMatch(/RTF +not measured/);
});
