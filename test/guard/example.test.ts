import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.ts";

it("the Guard keeps a plain SDK agent on the right account", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [join(ROOT, "examples/guard/demo.mjs")]);
  const lines = stdout.trim().split("\n");
  expect(lines.slice(0, -1).map((line) => line.split(": ", 2).join(" "))).toEqual([
    "consumption restrict",
    "discovery reject",
    "action revalidate",
    "action reject",
  ]);
  expect(lines.at(-1)).toBe('outcome: {"status":"hold","account":"0316"}');
});
