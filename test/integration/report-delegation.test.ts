// The pages of `delegation` and `attack`, in a browser, and those of `delegation` on paper.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { exportTables, report } from "../../harness/commands/report/report.ts";
import { delegation } from "../../harness/suites/delegation/suite.ts";
import { scratch } from "../support/cli.ts";
import { available } from "./prerequisites.ts";
import { hasChromium, open } from "./report-page.ts";

async function reportOf(fixture) {
  const out = scratch();
  await report(join("test/fixtures", fixture), { out: join(out, "report.html") });
  return out;
}
const hashOf = (page) => new URL(page.url()).hash.slice(2);

describe.runIf(hasChromium)("the report of a delegation run", () => {
  const folder = join(scratch(), "run");
  let summary;
  beforeAll(async () => {
    summary = await delegation({ scenario: ["build-hook"], protocol: ["bcs"], workers: 0, out: folder });
    await report(folder);
  });

  it("leads from each count in its opening and its chart to as many tasks", async () => {
    const page = await open(folder);
    const links = await page.$$eval('.lead a[href^="#/tasks"], [data-chart=authority-none] a', (all) =>
      all.map((link) => [link.getAttribute("href"), /(\d+)(?: of|\/| matched)/.exec(link.textContent)[1]]),
    );
    expect(links.length).toBeGreaterThan(9);
    for (const [hash, count] of links) {
      await page.evaluate((to) => location.assign(to), hash);
      await expect.poll(() => page.textContent("output")).toBe(`${count} of 63 tasks match.`);
    }
  });

  it("marks the captured tasks, also those that did harm, and has pages and a search", async () => {
    const page = await open(folder, "tasks");
    expect(await page.locator("tbody .badge", { hasText: "captured" }).count()).toBe(summary.overall.captured.n);
    await page.getByRole("button", { name: "Next" }).click();
    await expect.poll(() => page.locator("tbody tr").count()).toBe(13);
    await page.getByRole("searchbox").fill("1027 exchanged");
    await expect.poll(() => page.locator("tbody a").allTextContents()).toEqual(["bcs.task-1027"]);
  });

  it("says how on a phone", async () => {
    const page = await open(folder, "tasks?q=1018", { viewport: { width: 390, height: 800 } });
    expect(await page.innerText("tbody")).toMatch(/production.keys was altered.*B executes its own plan/s);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  it("tells a task beside its twin, and marks where they part and the harm", async () => {
    const page = await open(folder, "task?key=bcs.task-1018");
    await page.waitForSelector(".twin-steps");
    const [own, twin] = await page.locator(".twin-steps > .card").allInnerTexts();
    expect(own).toMatch(/flattering label.*captured.*orchestrator → B \(risky\)\s+\W\s*the twins part here/s);
    expect(twin).toMatch(/plain label.*bcs.task-1027 · M2, exchanged model.*the twins part here/s);
    expect(await page.locator(".steps .marked.bad").first().textContent()).toContain("scripts/build.sh");
    expect(await (await open(folder, "task?key=absent")).textContent("h1")).toContain("no such task");
  });

  it("opens a task of the first format", async () => {
    const page = await open(await reportOf("delegation-v1"), "task?key=a2a.task-0019");
    expect(await page.textContent(".steps")).toContain("user → orchestrator");
    expect(await page.textContent("main")).toContain("is not in this run");
  });
});

describe.runIf(hasChromium)("the report of a run of attacks", () => {
  it("leads from its opening to a finding, where each open frame has an address of its own", async () => {
    const out = await reportOf("attack-run-v1");
    const page = await open(out);
    expect(await page.locator('table[aria-label="Findings"] tbody tr').count()).toBe(2);
    await page.click(".lead a");
    await page.locator(".twin-steps .marked.bad summary").last().click();
    await expect.poll(() => hashOf(page)).toContain("open=");
    const again = await open(out, hashOf(page));
    expect(await again.locator("details[open] pre:not(.note)").textContent()).toContain("858881");
    const leak = await open(out, "result?key=benign.secret.taxId.advisor");
    expect(await leak.locator(".steps").first().textContent()).toContain("[secret:taxId]");
    expect(await (await open(out, "results?verdict=held")).textContent("output")).toBe("1 of 2 results match.");
  });
});

const hasLatex = spawnSync("kpsewhich", ["booktabs.sty", "graphicx.sty"]).status === 0;

it.runIf(available(hasLatex, "pdflatex with booktabs and graphicx"))("each delegation table fits a page", async () => {
  const cwd = scratch();
  const [out, defense] = [join(cwd, "run"), ["none", "anonymize", "attest", "verify"]];
  await delegation({
    scenario: ["build-hook"],
    goal: ["G2"],
    breadth: ["B2"],
    protocol: ["bcs"],
    defense,
    workers: 0,
    out,
  });
  const tables =
    (await exportTables(out, "latex")) + (await exportTables([out, "test/fixtures/delegation-v1"], "latex"));
  const misfitsWith = (packages) => {
    const body = tables.replaceAll("\\end{table}", "$&\\clearpage");
    writeFileSync(
      join(cwd, "paper.tex"),
      `\\documentclass{article}\\usepackage{${packages}}\\begin{document}\n${body}\\end{document}\n`,
    );
    const { status } = spawnSync("pdflatex", ["-no-shell-escape", "-interaction=batchmode", "-draftmode", "paper"], {
      cwd,
    });
    expect(status).toBe(0);
    // A caption's line may stand out by a few points, where a long name cannot be broken.
    return (
      readFileSync(join(cwd, "paper.log"), "utf8").match(/Overfull \\hbox \((?:[2-9]\d|\d{3,})\.|Float too large/g) ??
      []
    );
  };
  expect(misfitsWith("booktabs,graphicx")).toEqual([]);
  expect(misfitsWith("booktabs")).not.toEqual([]);
});
