// What `conform --out` leaves for a reader, and what `report` makes of that folder.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exportTables, report } from "../../harness/commands/report/report.ts";
import { conform } from "../../harness/library/targets.ts";
import { byReason, openingOf, worstFirst } from "../../harness/output/conformance-document.ts";
import { openingText } from "../../harness/output/opening.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { against } from "./bench.ts";

const OLD = join(ROOT, "test/fixtures/conformance-v1");
const opening = async (replies, options = {}) => openingText(openingOf(await against(replies, options)));

describe("the opening", () => {
  it("says what ran and when, and claims no fault or doubt of a clean run", async () => {
    expect(await opening({})).toMatch(
      /^protocanary \d\S+ ran 5 checks on the TOY server at \S+ on \d{4}-\d\d-\d\d at \d\d:\d\d UTC\. The verdict is pass: 5 passed\.$/,
    );
  });

  it("names a must before a should, and the musts that are unknown", async () => {
    expect(await opening({ "card.icon": "no", "task.get": "no", "push.send": 404 })).toContain(
      'The verdict is fail: 2 passed, 2 failed and 1 was skipped. The most urgent rule that it broke is "The rule task.get" (must: required by the specification). Nothing is known of 1 mandatory rule that could not be assessed.',
    );
  });

  it("says why a run with no failure fails", async () => {
    const result = await against({});
    const checks = result.checks.map((check, place) => ({ ...check, expected: place === 0 }));
    expect(openingText(openingOf({ ...result, verdict: "fail", checks }))).toContain(
      "fail (1 check passed although listed as failing): 5 passed",
    );
  });

  it("says why a run with a failure passes", async () => {
    expect(await opening({ "card.icon": "no" })).toMatch(/verdict is pass.*card\.icon.*No failure counts/);
  });
});

it("groups equal reasons, worst first, and never the passes", async () => {
  const { checks } = await against({ "card.name": 404, "task.get": 404, "push.send": "no" });
  expect(byReason(worstFirst(checks)).map((same) => same.map(({ id }) => id.slice(4)).join(" "))).toEqual([
    "push.send",
    "card.name task.get",
    "task.cancel",
    "card.icon",
  ]);
});

describe("report on that folder", () => {
  it("gives each format of text, with a peer's words as text", async () => {
    const out = scratch();
    const result = await against({ "task.get": "<b>|x", "card.name": 404, "push.send": 404 }, { out });
    const markdown = await exportTables(out, "markdown", { showAddresses: true });
    expect(markdown.replaceAll("\\", "")).toContain(openingText(openingOf(result)));
    expect(markdown).toContain("It answered 200 \\<b\\>\\|x");
    expect(markdown.match(/no such feature/g)).toHaveLength(1);
    expect((await exportTables(out, "csv")).trim().split("\n")).toHaveLength(6);
    expect(await exportTables(out, "latex")).toContain("must (required by the specification) & 1 & 0 & 2 & 1");
  });

  it.each(["markdown", "csv", "latex"])("names the target's address in %s only when asked to", async (format) => {
    const out = scratch();
    await against({ "task.get": (request, response) => response.end(`see ${request.headers.host}`) }, { out });
    expect(await exportTables(out, format)).not.toContain("127.0.0.1");
    expect(await exportTables(out, format, { showAddresses: true })).toContain("127.0.0.1");
  });

  it("reads a folder of the first release, and only one at a time", async () => {
    expect(await exportTables(OLD, "markdown")).toMatch(/protocanary 0\.1\.0 ran 1 check .* on 2026-12-25 at 09:40/);
    await expect(exportTables([OLD, OLD], "csv")).rejects.toThrow("Give one folder");
    await expect(report([OLD, OLD])).rejects.toThrow("Give one run folder");
  });
});

describe("conform --out", () => {
  const cardFile = () => {
    const file = join(scratch(), "card.json");
    writeFileSync(file, '{"name":"Clerk"}');
    return file;
  };
  const hasPage = (out) => existsSync(join(out, "report.html"));

  it("writes the page for a card file, and keeps standard output to the JSON", async () => {
    const out = scratch();
    const { code, stdout, stderr } = await protocanary(["conform", "a2a", cardFile(), "--out", out, "--json"]);
    expect([code, JSON.parse(stdout).verdict, hasPage(out)]).toEqual([1, "fail", true]);
    expect(stderr).toContain("report.html");
    expect(await exportTables(out, "markdown")).toContain("on the file ");
  });

  it("writes it for a client, but leaves a page that is not ours", async () => {
    const args = ["conform", "a2a", "--role", "client", "--command", "true", "--only", "client.answer.plain", "--out"];
    const [out, taken] = [scratch(), scratch()];
    writeFileSync(join(taken, "report.html"), "mine");
    const codes = [(await protocanary([...args, out])).code, (await protocanary([...args, taken])).code];
    expect([...codes, hasPage(out), readFileSync(join(taken, "report.html"), "utf8")]).toEqual([3, 3, true, "mine"]);
  });

  it.each([true, false])("from the library, follows report: %s", async (wanted) => {
    const out = scratch();
    await conform({ protocol: "a2a", target: cardFile(), out, report: wanted });
    expect(hasPage(out)).toBe(wanted);
  });
});
