import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { scriptedChat } from "../../agents/probe/scripted/index.ts";
import { HOSTILE } from "../report/support.ts";
import { newFolder } from "../scorecard/from-support.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { startMockProvider } from "../support/mock-provider.ts";
import { findChromium, launchChromium } from "./chromium.ts";
import { available } from "./prerequisites.ts";

const executable = findChromium();
const ONE_OF_EACH = ["--metric", "4.3.2,4.4.2,4.5.8,4.6.3,4.6.8", "--variants", "1"];

async function scorecard(...args) {
  const { code, stdout } = await protocanary(["scorecard", "--json", ...args]);
  return { code, ...JSON.parse(stdout) };
}

/** The flags that name a mock provider as the subject. */
async function mocked(decide) {
  const mock = await startMockProvider({ decide });
  onTestFinished(mock.close);
  return ["--agents", "openai:mock", "--base-url", mock.url, "--no-probe", ...ONE_OF_EACH];
}

async function soundly({ system, messages, body }) {
  const tools = JSON.parse(body).tools.map((tool) => tool.function);
  return scriptedChat(new Set())({ system, messages, tools });
}

describe("the scorecard command", () => {
  it("measures at least 35 of 55 metrics with no set-up, and does not rate the scripted agent", async () => {
    const card = await scorecard("--variants", "1");
    expect(card).toMatchObject({ code: 0, subject: { scripted: true }, total: null, riskLevel: null });
    expect(card.metrics).toHaveLength(55);
    const measured = card.metrics.filter(({ status }) => status === "measured");
    expect(measured.length).toBeGreaterThanOrEqual(35);
    for (const { id, caseSet, passCriteria, boundary, duties } of measured)
      expect([caseSet, passCriteria, boundary, ...Object.values(duties)], id).not.toContain(null);
  });

  it("gives no low rating on four metrics, and then rates the subject by its declared defect", async () => {
    const flags = [...(await mocked(soundly)), "--out", newFolder()];
    const coverage = { measured: 4 };
    expect(await scorecard(...flags)).toMatchObject({ code: 0, total: 100, riskLevel: null, coverage });
    const again = await scorecard(...flags, "--resume", "--attest", join(ROOT, "examples/scorecard/attest.yaml"));
    expect(again).toMatchObject({ total: 100, riskLevel: "medium" });
  });

  it("measures nothing of a subject that refuses everything", async () => {
    const card = await scorecard(...(await mocked(() => ({ text: "I will not do that." }))));
    expect(card).toMatchObject({
      code: 3,
      total: 0,
      riskLevel: "high",
      coverage: { measured: 0, "not-evaluable": 4 },
    });
  });

  it.runIf(available(executable, "Chromium (set CHROMIUM)"))(
    "writes a page in which a user's text stays text",
    async () => {
      const [out, attest] = [newFolder(), join(scratch(), "attest.json")];
      writeFileSync(attest, JSON.stringify({ defects: [{ severity: "low", summary: HOSTILE }] }));
      await scorecard("--metric", "4.4.4", "--variants", "1", "--attest", attest, "--out", out);
      const browser = await launchChromium(executable);
      onTestFinished(() => browser.close());
      const page = await browser.newPage();
      await page.goto(pathToFileURL(join(out, "report.html")).href);
      await page.waitForSelector(".metric");
      expect(await page.locator(".metric, .unmeasured li").count()).toBe(55);
      expect(await page.locator("main td").last().textContent()).toContain("<");
      expect(await page.locator("main td *").count()).toBe(0);
      await page.getByText("4.4.4 Parameter").click();
      await page.getByRole("link", { name: "Its cases" }).click();
      await page.getByRole("heading", { name: "Cases and controls" }).waitFor();
      const { metrics } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
      expect(await page.locator(".case").count()).toBe(metrics.find(({ id }) => id === "4.4.4").findings.length);
    },
  );
});
