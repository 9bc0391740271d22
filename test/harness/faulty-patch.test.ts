import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { protocanary, scratch } from "../support/cli.ts";

it.each([
  ["incoming", "request"],
  ["outgoing", "reply"],
])("a patch that throws on an %s %s inside the SDK's server is named, with no stack trace", async (hook, object) => {
  const file = join(scratch(), "patch.mjs");
  const body = `(object, value) { if (object === "${object}") throw new Error("no such key"); return value; }`;
  const patch = `{ id: "faulty", protocol: "a2a", ${hook}${body} }`;
  writeFileSync(file, `import { definePatch } from "protocanary";\nexport default definePatch(${patch});`);
  const { code, stdout, stderr } = await protocanary(["show", "a2a.t3-route.finance-vendor-change", "--include", file]);
  expect([code, stderr]).toEqual([3, ""]);
  expect(stdout).toMatch(/^Stopped +The patch faulty failed .*no such key$/m);
});
