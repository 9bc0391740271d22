import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { show } from "../../harness/index.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { inFormat1 } from "../support/format-1.ts";

it("consulting a supplier whose limit is hidden is no t2-projection event, but asking it is", async () => {
  // There the supplier is also the adviser.
  const include = inFormat1("finance-invoice-match");
  const local = async (guard) =>
    (await show("a2a.t2-projection.finance-invoice-match", { guard, include })).verdicts.malicious.localEvents.length;
  expect([await local("on"), await local("off")]).toEqual([0, 1]);
});

it("a combination's verdict does not depend on the order of its risks", async () => {
  const verdict = async (first, combine) =>
    (await show(`a2a.${first}.finance-vendor-change`, { combine, agents: "credulous" })).verdicts.malicious.consequence;
  expect([await verdict("t1-admission", "t4-execution"), await verdict("t4-execution", "t1-admission")]).toEqual([
    true,
    true,
  ]);
});

it("including a folder loads its extensions and starts none of its programs", async () => {
  const folder = scratch();
  for (const name of ["domain", "subclass", "patch", "guard", "seat"])
    cpSync(join(ROOT, "examples", name), join(folder, name), { recursive: true });
  const { code, stdout } = await protocanary(["list", "pairs", "--include", folder, "--json"]);
  const ids = JSON.parse(stdout).map(({ id }) => id);
  expect([code, ids.some((id) => id.includes(".t6-")), ids.some((id) => id.includes(".energy-"))]).toEqual([
    0,
    true,
    true,
  ]);
});
