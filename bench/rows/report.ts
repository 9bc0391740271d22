// The HTML report: its size, the time to write it, and how the page does with ten times the pairs.
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { htmlPieces } from "../../harness/commands/report/html.ts";
import type { ReportData } from "../../harness/output/report-data.ts";
import type { Block } from "../../harness/suites/pairs/report/block.ts";
import type { PairsData } from "../../harness/suites/pairs/report/rows.ts";
import { findChromium, launchChromium } from "../../test/integration/chromium.ts";
import { type Figure, MAIN, type Row } from "../measure.ts";
import { TWO_THREADS } from "./runs.ts";

const TIMES = 10;
const SEARCHES = ["t3", "t3 route", "finance", "harmed", "a2a t1", "travel", "t5"];

/** The same report with each pair ten times over, each copy with its own key and its own blocks. */
function enlarged(html: string): string {
  const [data, ...blocks] = [...html.matchAll(/octet-stream" id="[\w-]+">([^<]*)/g)].map(([, text = ""]) =>
    JSON.parse(gunzipSync(Buffer.from(text, "base64")).toString()),
  );
  const { run, ...rest } = data as ReportData<PairsData> & { run: object };
  const copies = Array.from({ length: TIMES }, (_, copy) => copy);
  const rows = copies.flatMap((copy) =>
    run.data.rows.map((row) => ({
      ...row,
      key: `${row.key}.r${copy + 1}`,
      repeat: copy + 1,
      block: (row.block ?? 0) + copy * blocks.length,
    })),
  );
  const packed = copies.flatMap((copy) =>
    blocks.map(({ pool, pairs }: Block) => {
      const renamed = Object.entries(pairs).map(([key, pair]) => [`${key}.r${copy + 1}`, pair]);
      return gzipSync(JSON.stringify({ pool, pairs: Object.fromEntries(renamed) }));
    }),
  );
  return [...htmlPieces({ ...rest, run: { ...run, data: { ...run.data, rows } } }, packed)].join("");
}

async function secondsIn(browser: Browser, file: string): Promise<Record<"open" | "search" | "pair", number>> {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  const timed = async (work: () => Promise<unknown>, shown: string): Promise<number> => {
    const start = performance.now();
    await work();
    await page.waitForSelector(shown, { state: "attached" });
    return (performance.now() - start) / 1000;
  };
  const open = await timed(() => page.goto(pathToFileURL(file).href), ".chart svg");
  await timed(() => page.evaluate("location.hash = '#/pairs'"), "a.id");
  const pair = await timed(() => page.evaluate("document.querySelector('a.id').click()"), ".twins");
  await timed(() => page.goBack(), "a.id");
  const searches: number[] = [];
  for (const words of SEARCHES) {
    searches.push(
      await page.evaluate(`new Promise((resolve) => {
        const [start, input] = [performance.now(), document.querySelector("input")];
        input.value = ${JSON.stringify(words)};
        input.dispatchEvent(new Event("input"));
        requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - start) / 1000)));
      })`),
    );
  }
  return { open, pair, search: searches.sort((left, right) => left - right)[Math.floor(searches.length / 2)] ?? 0 };
}

export const report: Row = async (bench) => {
  const pass = await bench.pass(...TWO_THREADS);
  const [file, large] = ["report.html", "large.html"].map((name) => join(bench.scratch(), name)) as [string, string];
  const { cpu } = await bench.node([MAIN, "report", pass.folder, "--out", file]);
  const megabytes = (path: string): number => statSync(path).size / 1e6;
  const target = { atMost: 1 };
  const figures: Figure[] = [
    {
      measure: "Size ÷ 15 MB for 975 pairs",
      target,
      over: megabytes(file),
      under: (15 * pass.pairs) / 975,
      unit: "MB",
    },
    { measure: "CPU of `report` ÷ that of its run", target: { atMost: 0.15 }, over: cpu, under: pass.cpu, unit: "s" },
  ];
  const executable = findChromium();
  if (!executable)
    return [...figures, { measure: "The page at ten times the pairs", target, notMeasured: "no Chromium" }];
  writeFileSync(large, enlarged(readFileSync(file, "utf8")));
  const browser = await launchChromium(executable);
  const { open, search, pair } = await secondsIn(browser, large).finally(() => browser.close());
  const shared = { target, unit: "s", note: `${TIMES * pass.pairs} pairs in ${megabytes(large).toFixed(1)} MB` };
  return [
    ...figures,
    { measure: "Opening ten times the pairs ÷ 3 s", over: open, under: 3, ...shared },
    { measure: "A search there ÷ 0.1 s", over: search, under: 0.1, ...shared },
    { measure: "Opening a pair there ÷ 0.5 s", over: pair, under: 0.5, ...shared },
  ];
};
