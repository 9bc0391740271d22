// The smoke test in a second engine. Playwright drives only its own build of Firefox, so Puppeteer drives Debian's.
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { report } from "../../harness/commands/report/report.ts";
import { installReportTools } from "../peers/report/install.ts";
import { scratch } from "../support/cli.ts";
import { available, onPath } from "./prerequisites.ts";
import { fixture } from "./report-kinds.ts";

const executablePath = process.env.FIREFOX || onPath(["firefox-esr", "firefox"]);

// Puppeteer's profile turns off updates, safe browsing and remote settings. With these it can look up no host either.
const PREFERENCES = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "datareporting.usage.uploadEnabled": false,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.unified": false,
  "toolkit.telemetry.server": "",
  // Puppeteer loosens this, and a reader's Firefox does not.
  "security.fileuri.strict_origin_policy": true,
};

describe.runIf(available(executablePath, "Firefox (set FIREFOX)"))("the report in Firefox", () => {
  it("goes from a chart to a pair to a frame, and keeps that and the theme over a reload", async () => {
    const home = scratch();
    const file = await report(fixture("run"), { out: join(home, "report.html") });
    const puppeteer = createRequire(join(await installReportTools(), "index.js"))("puppeteer-core");
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox: PREFERENCES,
      // A release build heeds the setting for remote settings only when it may connect to nothing but loopback.
      env: {
        PATH: process.env.PATH,
        HOME: home,
        MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1",
        MOZ_CRASHREPORTER_DISABLE: "1",
      },
      timeout: 120_000,
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    const click = async (selector) => (await page.waitForSelector(selector)).click();
    const textOf = async (selector) => (await page.waitForSelector(selector)).evaluate((node) => node.textContent);

    await page.goto(pathToFileURL(file).href);
    expect(await textOf("[data-stat=ASR]")).toContain("1 of 1");
    await (await page.waitForSelector('.chart a[tabindex="0"]')).evaluate((mark) => mark.focus());
    await page.keyboard.press("Enter");
    expect(await textOf("output")).toBe("1 of 1 pairs match.");
    await click('button[aria-label="Use the dark theme"]');
    await click('a[href^="#/pair?"]');
    await click('[aria-label="Malicious run"] .move');
    const frame = await textOf("dialog[open]");
    await page.reload();
    expect(await textOf("dialog[open]")).toBe(frame);
    expect(await page.$eval("html", (html) => html.dataset.theme)).toBe("dark");
    expect(faults).toEqual([]);
  });
});
