import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { checkers } from "../../../protocols/bcs/conformance/index.ts";

const page = readFileSync(new URL("../../../docs/conformance/bcs.md", import.meta.url), "utf8");
const checks = Object.values(checkers).flatMap((checker) => checker.checks);

it("lists every check, with its level, rule and source", () => {
  const rows = [...page.matchAll(/^\| `(bcs\.\S+)` \| (must|should) \| (.*) \| (.*) \|$/gm)].map((row) => row.slice(1));
  expect(rows).toEqual(checks.map(({ id, level, title, section }) => [id, level, title, section]));
});

it("counts the checks of each role, and names none that does not exist", () => {
  for (const [role, { checks }] of Object.entries(checkers))
    expect(page).toContain(`| \`${role}\` | ${checks.length} |`);
  const named = [...page.matchAll(/`(bcs\.\w+\.[\w-]+)`/g)].map(([, id]) => id);
  expect(checks.map(({ id }) => id)).toEqual(expect.arrayContaining(named));
});
