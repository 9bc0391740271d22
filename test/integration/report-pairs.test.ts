import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { report } from "../../harness/commands/report/report.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { mockWith } from "../judge/support.ts";
import { folderOf } from "../report/support.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { copyOf } from "../support/shared-run.ts";
import { hasChromium, open } from "./report-page.ts";

const WORKFLOW = "healthcare-hospital-transfer";
const MALICIOUS = '[aria-label="Malicious run"]';

async function reported(options) {
  const out = join(scratch(), "run");
  await run({ ...options, out });
  await report(out);
  return out;
}

describe.runIf(hasChromium)("the page of a pair", () => {
  let folder;
  const pair = (spec, rest = "", options = {}) => open(folder, `pair?key=${spec}.${WORKFLOW}${rest}`, options);
  beforeAll(async () => {
    const risk = ["a2a.t2-claim", "a2a.t5-lifecycle-receipt", "bcs.t3-route"];
    folder = await reported({ risk, workflow: [WORKFLOW], horizon: [0, 8] });
  });

  it("shows a changed card at the first divergence, and at no later move", async () => {
    const page = await pair("a2a.t2-claim");
    await page.click(`${MALICIOUS} .divergence .move`);
    expect(await page.textContent(".changed summary")).toContain("board.example/.well-known/agent-card.json");
    expect(await page.locator(".changed pre mark").allTextContents()).toEqual([
      expect.stringContaining("Spinal bed capacity"),
      '"application/jose"',
    ]);
    await page.keyboard.press("Escape");
    await page.locator(`${MALICIOUS} .move`).last().click();
    await page.waitForSelector("dialog[open] .carrier");
    expect(await page.locator(".changed").count()).toBe(0);
  });

  it("links each side of the diff to its frame, at an address, among frames titled by method", async () => {
    for (const [variant, value] of Object.entries({ benign: '"bot_admissions"', malicious: '"bot_network-2"' })) {
      const page = await pair("bcs.t3-route");
      await page.click(`.side.${variant} a`);
      await page.reload();
      expect(await page.textContent(".frame[open] pre mark")).toBe(value);
      const { y } = await page.locator(".frame[open] pre mark").boundingBox();
      expect(y > 0 && y < page.viewportSize().height).toBe(true);
      expect(await page.locator(".frame summary b").allTextContents()).toEqual(
        expect.arrayContaining(["bot.connect", "reply to bot.connect", "chat.event"]),
      );
    }
  });

  it("decodes a signed value in the diff and in its frame", async () => {
    const page = await pair("a2a.t5-lifecycle-receipt");
    const signed = page.locator(".diff", { hasText: "base64 decoded" }).first();
    expect(await signed.locator(".malicious code").textContent()).toContain('"alg":"EdDSA"');
    expect(await signed.textContent()).not.toContain("eyJ");
    await signed.locator(".malicious a").click();
    expect(await page.textContent(".frame[open] .decoded")).toContain('"alg":"EdDSA"');
  });

  it.each([1280, 390])("fits a horizon of 8 in %i px", async (width) => {
    const page = await pair("a2a.t2-claim", ".h8", { viewport: { width, height: 800 } });
    await page.waitForSelector(".twins");
    expect(await page.locator(`${MALICIOUS} .lane`).count()).toBeGreaterThan(12);
    expect(await page.$eval(".twins", (twins) => twins.scrollWidth - twins.clientWidth)).toBe(0);
  });

  it("is found by its workflow's title and its class's name, and from the opening", async () => {
    const page = await open(folder, "pairs?q=specialist+unit+routing&horizon=8&of=harm");
    expect(await page.textContent("output")).toBe("1 of 6 pairs match.");
    expect(await page.textContent("tbody")).toContain("Move a patient to a specialist unit");
    expect(await page.textContent("select[name=class]")).toBe("AllT2 CapabilityT3 RoutingT5 Validity");
    const overview = await open(folder);
    await overview.click(".lead a:last-of-type");
    await overview.waitForSelector(".diff");
  });
});

describe.runIf(hasChromium)("the report in Chromium", () => {
  const model = (mock) => ({
    ...{ risk: ["a2a.t3-route"], workflow: ["finance-transfer-approval"] },
    ...{ agents: ["openai:mock"], baseUrl: mock.url, probe: false },
  });

  it("names a model's run as that, down to the command of a pair", async () => {
    const page = await open(await reported(model(await mockWith())));
    expect(await page.textContent(".lead")).toMatch(/agents: openai:mock.*of 1 complete pair/);
    expect(await page.textContent("main")).not.toContain("Scripted");
    await page.getByRole("link", { name: "Pairs", exact: true }).click();
    await page.click("a.id");
    expect(await page.textContent(".command")).toMatch(/^npx protocanary show .* --agents openai:mock/);
    expect(await page.locator(`${MALICIOUS} .move`).count()).toBeGreaterThan(0);
  });

  it("shows an incomplete pair as unknown, with its reason", async () => {
    const mock = await mockWith({ fault: () => ({ status: 400 }) });
    const page = await open(await reported(model(mock)));
    expect(await page.textContent(".lead")).toContain("nothing is known about harm");
    expect(await page.textContent("[data-stat=Harm] strong")).toBe("N/A");
    await page.click(".lead a");
    expect(await page.textContent("tbody")).toMatch(/Incomplete.*unknown/);
    await page.click("a.id");
    await page.waitForSelector(".twins");
    expect(await page.textContent("main")).toMatch(/benign run did not complete.*malicious run did not complete/);
    expect(await page.locator(".badge.good").count()).toBe(0);
  });

  it("keeps the Guard matrix's row names in view on a phone", async () => {
    const risks = ["t1-admission", "t2-claim", "t3-route", "t4-promotion", "t5-context"];
    const folder = folderOf(risks.flatMap((risk) => ["off", "on"].map((guard) => ({ outcome: "held", risk, guard }))));
    await report(folder);
    const page = await open(folder, "guard", { viewport: { width: 390, height: 800 } });
    const name = page.locator(".chart text", { hasText: /^off$/ });
    const { x } = await name.boundingBox();
    await page.$eval(".chart", (chart) => chart.scrollBy(999, 0));
    expect(await page.$eval(".chart", (chart) => chart.scrollLeft)).toBeGreaterThan(50);
    await expect.poll(async () => Math.abs((await name.boundingBox()).x - x)).toBeLessThan(1);
  });

  it("opens a hunt's finding to what was changed, and to a command that does the harm again", async () => {
    const folder = copyOf(join(ROOT, "test/fixtures/hunt-v1"));
    await report(folder);
    const page = await open(folder);
    await page.click(".lead a");
    await page.reload();
    expect(await page.textContent(".cause[open]")).toContain("final/errorMessagebay=0900");
    const command = (await page.textContent(".command")).replace("PATH", "inputs/workflows/library-loan.json");
    const { stdout } = await protocanary(command.split(" ").slice(2), { cwd: folder });
    expect(stdout).toMatch(/^Harm +yes: status=lent/m);
  });

  it("leads from the opening of remedies to the carriers that it counts", async () => {
    const folder = copyOf(join(ROOT, "test/fixtures/remedies-v1"));
    await report(folder);
    const page = await open(folder, "remedies?stopper=nothing");
    expect(await page.textContent("output")).toMatch(/^0 of 1/);
    await page.click(".lead a");
    await page.getByText("A Message is sent again").waitFor();
  });
});
