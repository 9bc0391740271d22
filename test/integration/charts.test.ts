// What a chart draws, measured by a browser and held against what it says.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { exportCharts } from "../../harness/commands/report/report.ts";
import { loadCatalog } from "../../harness/suites/pairs/catalog/load.ts";
import { folderOf } from "../report/support.ts";
import { scratch } from "../support/cli.ts";
import { misplacedIn } from "./overprint.ts";
import { KINDS } from "./report-kinds.ts";
import { hasChromium, newTab } from "./report-page.ts";

const OUTCOMES = ["harmed", "crossed", "held"];

describe.runIf(hasChromium)("saved charts in Chromium", () => {
  let page;
  let svgs;
  beforeAll(async () => {
    const risks = [...(await loadCatalog([])).subclasses.keys(), "t5-repeated-message"];
    const settings = [
      ...[0, 3, 8].map((horizon) => ({ horizon })),
      ...[0.25, 0.5, 1].map((coverage) => ({ guard: "on", coverage })),
      { guard: risks.slice(0, 5).join("+") },
    ];
    const pairs = settings.flatMap((setting, step) =>
      risks.flatMap((risk) =>
        Array.from({ length: 8 }, (_, place) => {
          const outcome = OUTCOMES[Math.min(2, Math.floor((place + 2 * (step % 3)) / 5))];
          return { ...setting, risk, workflow: `w${place}`, outcome };
        }),
      ),
    );
    const files = await exportCharts(folderOf(pairs));
    svgs = Object.fromEntries(files.map((file) => [basename(file, ".svg"), readFileSync(file, "utf8")]));
    for (const kind of ["experiments", "hunt", "delegation", "delegation runs"])
      for (const file of await exportCharts(KINDS[kind](), { out: scratch() }))
        svgs[`${kind} ${basename(file)}`] = readFileSync(file, "utf8");
    page = await newTab({ viewport: { width: 2000, height: 1200 } });
  });

  it.each(["horizon", "guard-coverage-on"])("%s has each band between the ends of its interval", async (id) => {
    await page.setContent(svgs[id]);
    const { levels, bands, dots } = await page.evaluate(() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      return {
        levels: all('[aria-label="y-grid"] line').map((line) => Number(line.getAttribute("y1"))),
        bands: all("path[d$=Z]:not([transform])").map((path) => [path.getAttribute("fill"), path.getAttribute("d")]),
        dots: all('[aria-label*="95% interval"]').map((dot) =>
          ["stroke", "transform", "aria-label"].map((name) => dot.getAttribute(name)),
        ),
      };
    });
    const numbersIn = (text) => text.match(/[\d.]+/g).map(Number);
    const shareAt = (y) => (100 * (levels[0] - y)) / (levels[0] - levels.at(-1));
    expect(dots.length).toBeGreaterThan(5);
    expect(bands).toHaveLength(new Set(dots.map(([colour]) => colour)).size);
    for (const [colour, place, label] of dots) {
      const corners = bands
        .find(([fill]) => fill === colour)[1]
        .match(/[\d.]+,[\d.]+/g)
        .map(numbersIn);
      const edges = corners.filter(([x]) => Math.abs(x - numbersIn(place)[0]) < 1).map(([, y]) => shareAt(y));
      const ends = numbersIn(label.split("95% interval")[1]);
      expect(corners, label).toHaveLength(6);
      expect(edges, label).toHaveLength(2);
      // A label rounds its interval outwards, to whole points.
      for (const [end, edge] of edges.sort((a, b) => a - b).entries())
        expect(Math.abs(edge - ends[end]), label).toBeLessThan(1.01);
    }
  });

  it("fit their canvas, and print no text over another", async () => {
    expect(Object.keys(svgs)).toContain("guard-matrix-harm");
    for (const [id, svg] of Object.entries(svgs)) {
      await page.setContent(svg);
      expect(await page.evaluate(misplacedIn, "body > svg"), id).toEqual([]);
    }
  });
});
