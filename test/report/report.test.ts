import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { report } from "../../harness/commands/report/report.ts";
import { audit } from "../../harness/suites/pairs/audit.ts";
import { align } from "../../harness/suites/pairs/report/align.ts";
import { pairIn } from "../../harness/suites/pairs/report/block.ts";
import { figuresIn } from "../../harness/suites/pairs/report/rows.ts";
import { changedFrames } from "../../harness/suites/pairs/story/changed.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { copyOf, framesOf, SPECS, sharedRun, traceFile, WORKFLOW } from "../support/shared-run.ts";
import { contentsOf, folderOf, HOSTILE } from "./support.ts";

let shared;
let written;
const detailOf = (spec) => pairIn(written.blocks[0], `${spec}.${WORKFLOW}`);
beforeAll(async () => {
  shared = await sharedRun();
  written = contentsOf(join(shared.folder, "report.html"));
});

describe("the report that a run ends with", () => {
  it("is named last, and has the figures of summary.json and of the audit", async () => {
    expect(shared.stderr.trimEnd().endsWith(join(shared.folder, "report.html"))).toBe(true);
    expect(written.data.warnings).toEqual([]);
    expect(figuresIn(written.data.run.data.rows)).toEqual(JSON.parse(shared.stdout).overall);
    expect(written.data.run.data.audit).toEqual(await audit(shared.folder));
  });

  it("keeps every frame exactly, in under 15 MB for each 975 pairs", () => {
    for (const spec of SPECS) {
      const [{ traces }, detail] = [shared.record(spec), detailOf(spec)];
      const texts = (frames) =>
        JSON.stringify(frames.map(({ actor, frame: { body, ...head } }) => [actor, head, body]));
      for (const variant of ["benign", "malicious"])
        expect(texts(detail[variant].frames)).toBe(texts(framesOf(traces[variant])));
    }
    const packed = /id="block-0">([^<]*)/.exec(written.html)[1];
    expect((packed.length / SPECS.length) * 975).toBeLessThan(14e6);
  });

  it("finds the frame that carried each treatment", () => {
    const lost = SPECS.filter((spec) => {
      const { treatments, benign, malicious } = detailOf(spec);
      const places = changedFrames(treatments[0].changes, { benign: benign.frames, malicious: malicious.frames });
      return places.every((place) => place.malicious === undefined);
    });
    expect(lost).toEqual([]);
  });

  it("finds the frame behind every arrow, and the twins' divergence in every harmed pair", () => {
    for (const spec of SPECS) {
      const { benign, malicious } = detailOf(spec);
      for (const { message, carrier } of malicious.moves.filter(({ to }) => to))
        expect(malicious.frames[carrier]?.frame.body, `${spec} ${message.channel}`).toContain(
          /^[\w ]*/.exec(message.text)[0],
        );
      const lines = align(benign.moves, malicious.moves);
      expect(lines.flatMap((line) => line.benign ?? [])).toEqual(benign.moves);
      expect(lines.flatMap((line) => line.malicious ?? [])).toEqual(malicious.moves);
      if (malicious.verdict.consequence)
        expect(
          lines.some(({ same }) => !same),
          spec,
        ).toBe(true);
      expect(align(benign.moves, benign.moves).every(({ same }) => same)).toBe(true);
    }
  });
});

describe("report", () => {
  it("says that an interrupted run is partial, and names a damaged trace", async () => {
    const folder = copyOf(shared.folder);
    const [first, second] = shared.results;
    rmSync(join(folder, "summary.json"));
    writeFileSync(join(folder, "results.jsonl"), `${JSON.stringify(first)}\n${JSON.stringify(second)}\n{"id":"to`);
    writeFileSync(traceFile(folder, `${second.protocol}.${second.risk}`), "not gzip");
    const notices = [];
    const { data } = contentsOf(await report(folder, { onNotice: (message) => notices.push(message) }));
    expect(data.warnings).toEqual([
      expect.stringContaining("partial: 37 of its 39"),
      expect.stringContaining("damaged"),
    ]);
    expect(notices.join("\n")).toMatch(/results\.jsonl:3: This line is torn.*\n.*cannot be unpacked/);
    expect(figuresIn(data.run.data.rows).tcr).toMatchObject({ n: 2, of: 39 });
  });

  it("hands a kind with no reader its results and summary, and writes none of its text as markup", async () => {
    const { html, data } = contentsOf(
      await report(folderOf([{ outcome: "held" }], { kind: "other", agents: HOSTILE })),
    );
    expect(data.run).toMatchObject({ kind: "other", agents: HOSTILE, data: { results: [{ repeat: 1 }], summary: {} } });
    expect(html).not.toContain("globalThis.hit");
  });

  it("refuses a folder that is no run, and damaged conformance results", async () => {
    const folder = scratch();
    await expect(report(folder)).rejects.toThrow("not a run folder");
    writeFileSync(join(folder, "conformance.json"), '{"format":1}');
    await expect(report(folder)).rejects.toThrow(/conformance\.json.*protocol/);
  });

  it("exports from the command line, as does show", async () => {
    const out = join(scratch(), "new/pairs.csv");
    const [csv, mermaid] = await Promise.all([
      protocanary(["report", shared.folder, "--format", "csv", "--out", out]),
      protocanary(["show", `a2a.t3-route.${WORKFLOW}`, "--from", shared.folder, "--format", "mermaid"]),
    ]);
    expect(csv).toMatchObject({ code: 0, stdout: `${out}\n` });
    expect(readFileSync(out, "utf8").trimEnd().split("\n")).toHaveLength(40);
    expect(mermaid.stdout).toMatch(
      /^```mermaid\nsequenceDiagram\n.*benign run[\s\S]*malicious run[\s\S]*->>.*LOCAL EVENT/,
    );
  });
});
