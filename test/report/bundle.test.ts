import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../support/cli.ts";

const usesOfNode = (code) => code.match(/(?<![\w.$])(?:process\.(?:env|cwd|platform|std\w+)|Buffer\.\w+)/g) ?? [];

it("keeps Node's globals out of the page, which one of them would leave blank", () => {
  expect(usesOfNode(readFileSync(join(ROOT, "dist/report/page.js"), "utf8"))).toEqual([]);
  expect(usesOfNode("f=()=>process.env.A,g=()=>globalThis.process?.env.A")).toEqual(["process.env"]);
});
