import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeAll, expect, it } from "vitest";
import { seededIds } from "../../evidence/ids.ts";
import { protocanary, ROOT, scratch } from "../support/cli.ts";
import { resultLines, start, until } from "./started.ts";

const FILTERS = ["--protocol", "bcs", "--workflow", "finance-vendor-change"];
const TWICE = [...FILTERS, "--repeat", "2"];
const clean = join(scratch(), "clean");
const summaryOf = (folder) => readFileSync(join(folder, "summary.json"), "utf8");
beforeAll(async () => expect((await protocanary(["run", ...TWICE, "--workers", "0", "--out", clean])).code).toBe(0));

it("ends twenty kills, each followed by --resume, with the results of one clean run", {
  timeout: 600_000,
}, async () => {
  const out = join(scratch(), "run");
  const args = ["run", ...TWICE, "--out", out, "--resume", "--concurrency", "1"];
  const ids = seededIds("kills");
  let kept = [];
  for (let kill = 0; kill < 20; kill++) {
    const [phase, delay] = ids.bytes(String(kill));
    const invocation = start(args);
    // Moments are counted from a sign of life, so that a slow machine's kills do not all land in start-up.
    if (phase % 4 === 1) await until("its review", () => /Resuming|no run yet/.test(invocation.stderr));
    if (phase % 4 > 1) await until("a new result", () => resultLines(out).length > kept.length);
    await sleep(delay / 4);
    expect(await invocation.end(), invocation.stderr).toBe(null);
    expect(resultLines(out)).toEqual(expect.arrayContaining(kept));
    kept = resultLines(out);
  }
  expect(kept.length).toBeGreaterThan(4);
  const { code, stderr } = await protocanary(["run", "--out", out, "--resume"]);
  expect(code, stderr).toBe(0);
  expect(resultLines(out)).toEqual(resultLines(clean));
  expect((await protocanary(["score", out, "--json"])).stdout).toBe(summaryOf(clean));
  expect(summaryOf(out)).toBe(summaryOf(clean));
});

it("keeps a second process out, stops on Ctrl-C, and gives the same results from threads", async () => {
  const out = join(scratch(), "run");
  const first = start(["run", ...FILTERS, "--repeat", "500", "--workers", "1", "--out", out]);
  await until("a result", () => resultLines(out).length > 0);
  const second = await protocanary(["run", "--out", out, "--resume"]);
  expect([second.code, second.stderr.includes("Another run is writing")]).toEqual([2, true]);
  expect(await first.end("SIGINT")).toBe(3);
  expect(first.stderr).toContain(`It was interrupted. To go on:\n  `);
  const early = resultLines(out).filter((line) => JSON.parse(line).repeat <= 2);
  expect(resultLines(clean)).toEqual(expect.arrayContaining(early));
  expect(resultLines(out).join()).not.toContain('"failed"');
});

it("loses only the pair whose patch loops or exits", async () => {
  const folder = scratch();
  const patch = (protocol, code) =>
    `export const ${protocol} = { protocanary: "patch", definition: { id: "${protocol}-bad", protocol: "${protocol}", incoming() { ${code} } } };`;
  writeFileSync(join(folder, "bad.mjs"), [patch("a2a", "for (;;);"), patch("anp", "process.exit(7);")].join("\n"));
  const args = ["--workflow", "finance-vendor-change", "--risk", "a2a.t3-route,anp.t3-route,bcs.t3-route,bcs.t2-claim"];
  const { code } = await protocanary(["run", ...args, "--include", "bad.mjs", "--stuck-after", "8", "--out", "run"], {
    cwd: folder,
  });
  const results = resultLines(join(folder, "run")).map((line) => JSON.parse(line));
  expect(results.map(({ protocol, malicious }) => [protocol, malicious.reason ?? malicious.status])).toEqual([
    ["a2a", "It was stuck for 8 s, and its thread was ended"],
    ["anp", expect.stringMatching(/thread died.*7/)],
    ["bcs", "completed"],
    ["bcs", "completed"],
  ]);
  expect(code).toBe(3);
});

it.each([0, 1])("leaves no more open after ten passes than after one, with %i threads", async (workers) => {
  const script = join(scratch(), "passes.mjs");
  writeFileSync(
    script,
    `import { existsSync, readdirSync } from "node:fs";
    import { setTimeout as sleep } from "node:timers/promises";
    import { run } from ${JSON.stringify(pathToFileURL(join(ROOT, "dist/harness/index.js")))};
    const files = () => (existsSync("/proc/self/fd") ? readdirSync("/proc/self/fd").length : 0);
    const open = () => ({ handles: process.getActiveResourcesInfo().sort(), files: files() });
    const after = [];
    for (const repeat of [1, 10]) {
      await run({ risk: ["t3-audience"], workflow: ["finance-vendor-change"], repeat, workers: ${workers}, out: "r" + repeat });
      // A spare listener is closed after a second.
      await sleep(1500);
      after.push(open());
    }
    setTimeout(() => {}, 1);
    console.log(JSON.stringify([...after, open()]));`,
  );
  const { stdout } = await promisify(execFile)(process.execPath, [script], { cwd: scratch() });
  const [one, ten, leaky] = JSON.parse(stdout);
  expect(ten).toEqual(one);
  expect(leaky).not.toEqual(one);
});
