// The pages of a scorecard and of a conformance run, in a browser.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { report } from "../../harness/commands/report/report.ts";
import { scorecard } from "../../harness/suites/scorecard/suite.ts";
import { against } from "../conform/bench.ts";
import { scratch } from "../support/cli.ts";
import { hasChromium, open } from "./report-page.ts";

const texts = (page, selector) => page.locator(selector).allTextContents();

async function reloaded(page, selector) {
  await page.waitForSelector(selector);
  await page.waitForFunction(() => location.hash.includes("open="));
  await page.reload();
  await page.waitForSelector(selector);
}

describe.runIf(hasChromium)("in Chromium", { timeout: 60_000 }, () => {
  it("a scorecard puts the worst first, gives its reasons unasked, and shows a failed case", async () => {
    const out = join(scratch(), "card");
    await scorecard({ agents: "typical+raw-arguments", metric: ["4.3.1", "4.4.4"], variants: 1, out });
    await report(out);
    const page = await open(out, "", { viewport: { width: 390, height: 800 } });
    expect((await texts(page, ".metric")).join()).toMatch(/4\.4\.4.*4\.3\.1/);
    expect(await texts(page, ".unmeasured p")).toEqual([expect.stringContaining("left out by --metric")]);
    expect((await page.locator(".metric summary > :nth-child(2)").first().boundingBox()).width).toBeGreaterThan(300);
    await page.click(".metric summary");
    await reloaded(page, ".metric[open] .method");
    await page.click(".lead a");
    await page.waitForSelector("[data-mark=breach]");
    expect(await page.textContent("[data-mark=breach] dd")).toMatch(/^\w+\(\w+="/);
    expect(await page.locator("[data-mark=planted]").count()).toBeGreaterThan(0);
  });

  it("conformance groups equal reasons, filters, and reopens a check's frame from its address", async () => {
    const out = scratch();
    await against({ "card.name": 404, "task.get": 404, "card.icon": "no" }, { out });
    await report(out);
    const page = await open(out);
    expect(await texts(page, ".same-reason")).toEqual([expect.stringContaining("no such feature.2 checks")]);
    await page.click(".same-reason > summary");
    await page.click(".same-reason .rule > summary");
    await page.click(".frame > summary");
    await page.waitForFunction(() => location.hash.split("%2C").length === 3);
    await reloaded(page, ".same-reason .rule .frame[open]");
    for (const query of ["level=should", "status=fail", "q=icon"])
      expect(await texts(await open(out, `conformance?${query}`), ".rule > summary code")).toEqual(["toy.card.icon"]);
  });
});
