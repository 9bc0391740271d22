// What the manual generates from the code, or quotes from its output, is current.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createProgram } from "../../harness/cli/program.ts";
import { checkers as a2a } from "../../protocols/a2a/conformance/index.ts";
import { checkers as anp } from "../../protocols/anp/conformance/index.ts";
import { checkers as bcs } from "../../protocols/bcs/conformance/index.ts";
import { PAGES } from "../../scripts/reference.ts";
import { protocanary, ROOT } from "../support/cli.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

it.each(Object.keys(PAGES))("docs/%s is current (npm run docs writes it)", (name) => {
  expect(read(`docs/${name}`)).toBe(PAGES[name]);
});

it.each(["a2a", "anp", "bcs"])("docs/conformance/%s.md names only checks that exist", (protocol) => {
  const ids = [a2a, anp, bcs].flatMap((roles) =>
    Object.values(roles).flatMap(({ checks }) => checks.map(({ id }) => id)),
  );
  const named = read(`docs/conformance/${protocol}.md`).match(/(?<=`)(a2a|anp|bcs)\.\w+\.[\w-]+(?=`)/g);
  expect(named.filter((id) => !ids.includes(id))).toEqual([]);
});

it("every command takes --json, as docs/flags.md says", () => {
  const lacking = createProgram(() => {}).commands.filter(
    ({ options }) => !options.some(({ long }) => long === "--json"),
  );
  expect(lacking.map((command) => command.name())).toEqual([]);
});

it("the README's excerpt is what its command prints", async () => {
  const [, command, excerpt] = /^```sh\nnpx protocanary (.*)\n```\n\n```text\n([\s\S]*?)\n```$/m.exec(
    read("README.md"),
  );
  const { code, stdout } = await protocanary(command.split(" "));
  expect(code).toBe(0);
  // A line of three dots stands for lines that were left out.
  for (const passage of excerpt.split("\n...\n")) expect(stdout).toContain(passage);
});
