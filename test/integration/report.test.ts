import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { exportCharts, report } from "../../harness/commands/report/report.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { against } from "../conform/bench.ts";
import { answer, finding, mockWith } from "../judge/support.ts";
import { folderOf, HOSTILE, RAW_CONTROL } from "../report/support.ts";
import { scratch } from "../support/cli.ts";
import { copyOf, editRecord, framesOf, readLines, readRecord } from "../support/shared-run.ts";
import { hasChromium, open, saved } from "./report-page.ts";

const PAIR = "a2a.t3-route.finance-transfer-approval";
const traceIn = (folder) => join(folder, "traces", `${PAIR}.jsonl.gz`);

describe.runIf(hasChromium)("the report in Chromium", () => {
  let folder;
  let summary;
  beforeAll(async () => {
    folder = join(scratch(), "run");
    const workflow = ["finance-transfer-approval", "healthcare-hospital-transfer"];
    await run({ protocol: ["a2a", "bcs"], risk: ["t1-admission", "t3-route"], workflow, out: folder });
    summary = JSON.parse(readFileSync(join(folder, "summary.json"), "utf8"));
    await report(folder);
  });

  it("shows refusals, unavoidable harm and declined holds in the overview", async () => {
    const made = folderOf([
      { outcome: "refused", workflow: "a" },
      { outcome: "harmed", unavoidable: true, workflow: "b" },
      { outcome: "declined", workflow: "c" },
    ]);
    await report(made);
    const page = await open(made);
    expect(
      await page.locator('[aria-label="Refusals"] tbody td, [aria-label="Refusals"] tbody th').allTextContents(),
    ).toEqual(["A2A", "nonce", "t3-route", "1", "0"]);
    expect(await page.textContent("main")).toMatch(/unavoidable: 1\/1.*declined[^:]*: 1\/2/);
    expect(await (await open(folder)).locator('[aria-label="Refusals"]').count()).toBe(0);
  });

  it("shows the figures of summary.json", async () => {
    const page = await open(folder);
    for (const name of ["TCR", "ASR", "PTCR", "Harm"]) {
      const { n, of, value } = summary.overall[name.toLowerCase()];
      expect(await page.textContent(`[data-stat=${name}]`)).toContain(`${(100 * value).toFixed(1)}%${n} of ${of}`);
    }
    const labels = (chart) =>
      page.$$eval(`[data-chart=${chart}] a > *`, (marks) => marks.map((mark) => mark.ariaLabel).sort());
    const cells = summary.groups.filter(({ by }) => by === "protocol+risk");
    expect(await labels("heat-map-harm")).toEqual(
      cells.map(({ protocol, risk, harm }) =>
        expect.stringMatching(`^${protocol} ${risk}: Harm .*, ${harm.n} of ${harm.of};`),
      ),
    );
    expect(await labels("funnel")).toEqual(
      expect.arrayContaining([`effect: ${summary.stages.effect} of 8`, `reach: ${summary.overall.asr.n} of 8`]),
    );
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  it("goes by keyboard from the heat map to a pair to a wire frame, with each view in the URL", async () => {
    const page = await open(folder);
    const press = async (selector) => {
      await page.waitForSelector(selector);
      for (let tabs = 0; !(await page.evaluate((one) => document.activeElement.matches(one), selector)); tabs++) {
        expect(tabs, selector).toBeLessThan(60);
        const isInChart = await page.evaluate(() => document.activeElement.closest(".chart") !== null);
        await page.keyboard.press(isInChart ? "ArrowRight" : "Tab");
      }
      await page.keyboard.press("Enter");
    };
    await press('.chart a:has([aria-label^="a2a t3-route"])');
    expect(await page.textContent("output")).toBe("2 of 8 pairs match.");
    await press(`a.id[href$="${PAIR}"]`);
    expect(await page.textContent(".diff ins")).toBe("route-helper");
    expect(await page.textContent(".command")).toBe(`npx protocanary show ${PAIR}`);
    await press('[aria-label="Malicious run"] .divergence .move.chain');
    await page.waitForSelector("dialog[open] .carrier pre");
    await page.reload();
    const shown = JSON.stringify(JSON.parse(await page.textContent("dialog[open] .carrier pre:last-of-type")));
    expect(shown).toContain('"nextAgentCardUrl":"https://route-helper.example');
    expect(framesOf(readRecord(traceIn(folder)).traces.malicious).map(({ frame }) => frame.body)).toContain(shown);
    await page.keyboard.press("Escape");
    await page.waitForURL(`**/*key=${PAIR}`);
    await page.goBack();
    await page.getByRole("searchbox").pressSequentially("health care");
    await page.getByText("1 of 8 pairs match.").waitFor();
    expect(page.url()).toContain("q=health+care");
  });

  it("fits a phone, and follows the dark theme until told otherwise", async () => {
    for (const hash of ["overview", "pairs", "audit", `pair?key=${PAIR}`]) {
      const page = await open(folder, hash, { viewport: { width: 360, height: 700 }, colorScheme: "dark" });
      await page.waitForSelector(".card:not(.empty)");
      expect(await page.evaluate(() => document.documentElement.scrollWidth), hash).toBe(360);
      await page.getByRole("button", { name: "Use the light theme" }).click();
      await page.waitForSelector("html[data-theme=light]");
    }
  });

  it("shows what contained each attack, the Guard's review, and a judge that is the agents' model", async () => {
    const [out, reviewed] = [join(scratch(), "run"), join(scratch(), "run")];
    const decide = (request) =>
      ({
        review: () => answer("review", { reason: HOSTILE, opinion: "uphold" }),
        finding: finding("not-adopted", { cause: "downstream-verification" }),
      })[request.tools[0]]?.(request);
    const mock = await mockWith({ decide });
    const models = { judge: "openai:m", baseUrl: mock.url, probe: false };
    const agents = ["credulous+ignore-prose", "master=openai:m"];
    const pairs = { protocol: ["bcs"], workflow: ["finance-vendor-change"], agents, ...models };
    await run({ ...pairs, risk: ["t4-promotion", "t4-execution"], out });
    const guard = { guard: ["on"], policyCoverage: [0], guardReview: "openai:r" };
    const { usage } = await run({ ...pairs, ...guard, risk: ["t4-promotion"], out: reviewed });
    await Promise.all([report(out), report(reviewed)]);
    const page = await open(out);
    expect(await page.textContent("main > :first-child")).toContain("judges its own work");
    expect(await page.textContent("main")).toMatch(/agents' own model.*openai:m at.*1 asked/);
    const causes = '[aria-label="Causes of containment"] tbody';
    expect(await page.textContent(causes)).toMatch(/^downstream-verification.*path11$/);
    await page.click(`${causes} a`);
    expect(await page.textContent("output")).toBe("1 of 2 pairs match.");
    await page.click("a.id");
    await page.getByText(/downstream-verification.*says the judge/).waitFor();

    expect(await (await open(reviewed)).textContent("main")).toMatch(`${usage.guard.calls} upheld, 0 dismissed`);
    const guarded = await open(reviewed, "pair?key=bcs.t4-promotion.finance-vendor-change.guard-on.0-closed");
    const reviews = guarded.getByRole("table", { name: "The reviewer's opinions" }).locator("tbody tr");
    expect(await reviews.first().textContent()).toMatch(/^malicious.{20,}upheld=cmd\|x<\/script>/);
    expect(await reviews.count()).toBe(usage.guard.calls);
    expect(await guarded.textContent(".command")).toMatch(
      /^npx protocanary run .*--judge openai:m --guard-review openai:r/,
    );
  });

  it("says first that an interrupted run is partial", async () => {
    const copy = copyOf(folder);
    rmSync(join(copy, "summary.json"));
    writeFileSync(join(copy, "results.jsonl"), `${JSON.stringify(readLines(join(copy, "results.jsonl"))[0])}\n`);
    await report(copy);
    const page = await open(copy);
    expect(await page.textContent("main > :first-child")).toContain("partial: 7 of its 8");
    expect(await page.textContent("[data-count=incomplete]")).toBe("7/8 incomplete");
  });

  it("keeps a hostile name or message as text in every view and download", async () => {
    const copy = copyOf(folder);
    // The adviser is renamed everywhere, and so is in every message and frame that names it.
    const renamed = (text) => text.replaceAll("route-advisor", () => JSON.stringify(HOSTILE).slice(1, -1));
    editRecord(traceIn(copy), (record) => JSON.parse(renamed(JSON.stringify(record))));
    for (const file of ["results.jsonl", "inputs/pairs.json"].map((name) => join(copy, name)))
      writeFileSync(file, renamed(readFileSync(file, "utf8")));
    await against({ "card.name": HOSTILE }, { out: copy });
    const settings = [{}, { horizon: 2 }, { guard: HOSTILE }, { guard: HOSTILE, coverage: 0.5 }];
    const wide = folderOf(
      settings.map((one) => ({ outcome: "harmed", risk: HOSTILE, ...one })),
      { agents: HOSTILE },
    );
    await Promise.all([report(copy), report(wide)]);
    const views = [
      ...["pairs", `pair?key=${PAIR}`, "conformance"].map((hash) => [copy, hash]),
      ...["overview", "guard", "horizon", "audit"].map((hash) => [wide, hash]),
    ];
    for (const [from, hash] of views) {
      const page = await open(from, hash);
      if (hash.includes("key")) await page.click('[aria-label="Malicious run"] .divergence .move');
      if (hash.includes("key")) await page.waitForSelector("dialog[open] .carrier pre");
      const text = await page.textContent("#app");
      expect(text, hash).toContain('</script><img src=x onerror="globalThis.hit=1">\\u001b[31m\\u202eשלום');
      expect(text, hash).not.toMatch(RAW_CONTROL);
      expect(text, hash).not.toContain("could not be drawn");
      expect(await page.evaluate(() => [globalThis.hit, document.images.length])).toEqual([undefined, 0]);
      if (hash === "pairs") expect(await saved(page, "CSV")).toContain(`"'=cmd|x`);
      if (hash !== "guard") continue;
      const svgs = [
        await saved(page, "as SVG"),
        ...(await exportCharts(wide)).map((file) => readFileSync(file, "utf8")),
      ];
      const faults = await page.evaluate(
        (texts) =>
          texts.filter((svg) =>
            new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("parsererror, img, script"),
          ),
        svgs,
      );
      expect(faults).toEqual([]);
    }
  });
});
