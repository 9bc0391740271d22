import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { atFileEnd } from "../support/file-end.ts";
import { findChromium, launchChromium } from "./chromium.ts";
import { available } from "./prerequisites.ts";

const executable = findChromium();
/** For `describe.runIf`. */
export const hasChromium = available(executable, "Chromium (set CHROMIUM)");

let shared;

/** A tab of the test file's one window. A window each would cost most of a second more. */
export async function newTab({ viewport = { width: 1280, height: 720 }, colorScheme = "light" } = {}) {
  shared ??= launchChromium(executable).then(async (browser) => {
    atFileEnd(() => {
      shared = undefined;
      return browser.close();
    });
    const context = await browser.newContext();
    await context.newPage();
    return context;
  });
  const page = await (await shared).newPage();
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
  // Tabs share their storage, so each starts by forgetting the theme that another chose.
  await page.addInitScript(() => {
    if (location.protocol !== "file:" || sessionStorage.getItem("begun")) return;
    sessionStorage.setItem("begun", "yes");
    localStorage.clear();
  });
  return page;
}

/** Opens a folder's report at an address. Any request, error or refusal by the page's policy fails the test. */
export async function open(from, hash = "", options = {}) {
  const page = await newTab(options);
  const url = pathToFileURL(join(from, "report.html")).href;
  const faults = [];
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => faults.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${url}#/${hash}`);
  await page.waitForSelector("h1");
  return page;
}

/** The text of the file that the first button of this name saves. */
export async function saved(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).first().click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}
