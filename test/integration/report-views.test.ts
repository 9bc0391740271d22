// What holds for every view of every suite. The views are found by following links, so a new one is tested at once.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { report } from "../../harness/commands/report/report.ts";
import { installReportTools } from "../peers/report/install.ts";
import { scratch } from "../support/cli.ts";
import { misplacedIn } from "./overprint.ts";
import { experiments, fixture, KINDS } from "./report-kinds.ts";
import { hasChromium, open } from "./report-page.ts";

const PAIR = "pair?key=a2a.t1-admission.finance-vendor-change";
const DESK = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 800 };

async function reportOf(folders) {
  const out = scratch();
  await report(folders, { out: join(out, "report.html") });
  return out;
}

/** Waits until the view is drawn and has stopped changing, and gives its text. */
const settled = (page) =>
  page.evaluate(async () => {
    const text = () => document.querySelector("main")?.textContent;
    for (let last, same = 0; same < 4; last = text(), await new Promise(requestAnimationFrame))
      same = last && last === text() && !/(Opening|Loading)[^.]*…/.test(last) ? same + 1 : 0;
    return text();
  });

async function screenshot(page, view) {
  const { SCREENSHOTS } = process.env;
  if (SCREENSHOTS)
    await page.screenshot({ path: join(SCREENSHOTS, `${view}-${page.viewportSize().width}.png`), fullPage: true });
}

const viewIn = (address) => address.replace(/^[^#]*#\/|\?.*/g, "");
const linksOf = (page) => page.$$eval('a[href^="#/"]', (links) => links.map((link) => link.getAttribute("href")));

describe.runIf(hasChromium)("every view", () => {
  let axe;
  beforeAll(async () => {
    axe = readFileSync(join(await installReportTools(), "node_modules/axe-core/axe.min.js"), "utf8");
  });

  async function violations(page, runOnly) {
    if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe);
    return page.evaluate(
      async (options) =>
        (await globalThis.axe.run(options)).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`),
      { runOnly, preload: false, resultTypes: ["violations"] },
    );
  }

  async function check(page, view) {
    await settled(page);
    const within = (await page.locator("dialog[open]").count()) > 0 ? "dialog" : "main";
    const closed = page.locator(`${within} details:not([open]) > summary:visible`);
    if ((await closed.count()) > 0) await closed.first().click();
    const text = await settled(page);
    expect.soft(text, view).not.toContain("could not be drawn");
    await page.reload();
    expect.soft(await settled(page), `${view}, opened from its address`).toBe(text);
    expect.soft(await violations(page), view).toEqual([]);
    expect.soft(await page.evaluate(misplacedIn, ".chart > svg"), view).toEqual([]);
    await screenshot(page, view);

    await page.setViewportSize(PHONE);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.waitForSelector("html[data-theme=dark]");
    await settled(page);
    const phone = `${view}, dark and on a phone`;
    expect
      .soft(await violations(page, ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]), phone)
      .toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), phone).toBe(PHONE.width);
    expect.soft(await page.evaluate(misplacedIn, ".chart > svg"), phone).toEqual([]);
    await screenshot(page, view);
    await page.setViewportSize(DESK);
    await page.emulateMedia({ colorScheme: "light" });
  }

  // Each kind with views that the links must lead to, and with those that another kind has covered.
  it.each([
    ["pairs", ["overview", "pairs", "pair", "audit"]],
    ["experiments", ["guard", "horizon"], ["pairs", "pair", "audit"]],
    ["remedies", ["remedies"], ["pairs", "pair", "audit"]],
    ["hunt", ["hunt"]],
    ["attack", ["result"]],
    ["delegation", ["tasks", "task", "paper"]],
    ["delegation runs", ["figures"]],
    ["scorecard", ["metric", "unmeasured"]],
    ["conformance", ["conformance"]],
  ])(
    "of %s reopens from its address, passes axe in both themes and fits a phone",
    async (kind, views, covered = []) => {
      const page = await open(await reportOf(KINDS[kind]()), "", { viewport: DESK });
      const addresses = new Map();
      const follow = async () => {
        for (const link of await linksOf(page))
          if (!["", ...covered, ...addresses.keys()].includes(viewIn(link))) addresses.set(viewIn(link), link);
      };
      await follow();
      for (const [view, address] of addresses) {
        await page.evaluate((hash) => location.assign(hash), address);
        await check(page, `${kind} ${view}`);
        await follow();
      }
      expect(addresses.size).toBeGreaterThan(0);
      expect([...addresses.keys()]).toEqual(expect.arrayContaining(views));
    },
  );

  it("includes the frames behind a move", async () => {
    const page = await open(await reportOf(fixture("run")), PAIR, { viewport: DESK });
    await page.locator('[aria-label="Malicious run"] .divergence .move').first().click();
    await page.waitForSelector("dialog[open]");
    await check(page, "pairs frames");
  });

  it("is held to checks that can fail", async () => {
    const page = await open(await reportOf(KINDS.conformance()));
    await page.evaluate(() => {
      const label = '<text x="5" y="20">twice</text>';
      document.querySelector("main").innerHTML = `<h1>A</h1><button></button><svg id="a">${label}${label}</svg>`;
    });
    expect(await violations(page)).toEqual([expect.stringMatching(/^button-name/)]);
    expect(await page.evaluate(misplacedIn, "#a")).toEqual(["twice"]);
  });
});

describe.runIf(hasChromium)("getting about", () => {
  let wide;
  beforeAll(async () => {
    wide = await reportOf(experiments());
  });
  const topOf = (page) => page.evaluate(() => scrollY);
  const focused = (page) => page.evaluate(() => document.activeElement.getAttribute("href"));

  it("starts the next page of a list at its top, and comes back to the row that was opened", async () => {
    const page = await open(wide, "pairs", { viewport: PHONE });
    await page.getByRole("button", { name: "Next" }).click();
    await page.getByText("Page 2 of").waitFor();
    expect(Math.abs((await page.locator(".listing").boundingBox()).y)).toBeLessThan(20);
    const link = page.locator(".listing tbody tr").nth(30).getByRole("link").first();
    await link.scrollIntoViewIfNeeded();
    const [top, address] = [await topOf(page), await link.getAttribute("href")];
    expect(top).toBeGreaterThan(1000);
    await link.click();
    await page.waitForSelector(".listing", { state: "detached" });
    expect(await topOf(page)).toBe(0);
    await page.goBack();
    await page.getByText("Page 2 of").waitFor();
    expect([await topOf(page), await focused(page)]).toEqual([top, address]);
  });

  it("comes back to its place in a view that loads late", async () => {
    const page = await open(await reportOf(fixture("run")), PAIR, { viewport: PHONE });
    await settled(page);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await settled(page);
    const top = await topOf(page);
    expect(top).toBeGreaterThan(1000);
    await page.evaluate(() => location.assign("#/pairs"));
    await page.waitForSelector("search");
    await page.goBack();
    await expect.poll(() => topOf(page), { timeout: 20_000 }).toBe(top);
  });

  it.each(["allowed", "refused"])("keeps the theme over a reload where storage is %s", async (storage) => {
    const page = await open(wide, "audit");
    if (storage === "refused") {
      const refuse = () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("refused") });
      await page.addInitScript(refuse);
      await page.reload();
    }
    await page.getByRole("button", { name: "Use the dark theme" }).click();
    await page.reload();
    await page.waitForSelector("h1");
    expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  });

  it("shows the whole of each filter's value, and every column on a phone", async () => {
    const page = await open(wide, "pairs?workflow=healthcare-hospital-transfer-1", { viewport: DESK });
    const cut = (menus) =>
      menus.flatMap((menu) => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = getComputedStyle(menu).font;
        const { text } = menu.selectedOptions[0];
        return pen.measureText(text).width + 36 > menu.offsetWidth ? text : [];
      });
    expect(await page.$$eval("select", cut)).toEqual([]);
    const cells = () => page.locator(".listing tbody td:visible:not(:empty)").count();
    const onDesk = await cells();
    await page.setViewportSize(PHONE);
    await page.waitForSelector(".listing .stacked");
    expect(await cells()).toBe(onDesk);
  });

  it("skips to the content, and crosses a chart by one tab or by its arrow keys", async () => {
    const page = await open(wide, "guard", { viewport: DESK });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      return page.evaluate(() => {
        const { x, y } = document.activeElement.getBoundingClientRect();
        return {
          x: Math.round(x),
          y: Math.round(y + scrollY),
          chart: document.activeElement.closest(".chart")?.dataset.chart,
        };
      });
    };
    await press("Tab", "Enter");
    expect(await page.evaluate(() => [document.activeElement.localName, location.hash])).toEqual(["main", "#/guard"]);
    await page.locator('[data-chart^=guard-matrix] [tabindex="0"]').focus();
    const [first, right, below] = [await press(), await press("ArrowRight"), await press("ArrowDown")];
    expect([right.x > first.x, right.y, below.x, below.y > right.y]).toEqual([true, first.y, right.x, true]);
    expect((await press("Tab")).chart).not.toBe(first.chart);
    expect(await press("Shift+Tab")).toEqual(below);
    expect(await press("Home")).toEqual(first);
    expect((await press("Shift+Tab")).chart).not.toBe(first.chart);
    await press("Tab", "Enter");
    await page.waitForURL(/#\/pairs\?/);
  });
});
