// The exports for papers and issue trackers, read by the real pdflatex and Mermaid.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { exportTables } from "../../harness/commands/report/report.ts";
import { latexOf } from "../../harness/output/latex.ts";
import { diagram } from "../../harness/output/mermaid.ts";
import { installReportTools } from "../peers/report/install.ts";
import { HOSTILE } from "../report/support.ts";
import { protocanary, scratch } from "../support/cli.ts";
import { available } from "./prerequisites.ts";
import { experiments, fixture, KINDS } from "./report-kinds.ts";

const charactersOf = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, place) => first + place));
const TEXTS = [
  HOSTILE,
  "",
  " ",
  "[1]",
  "*",
  "end",
  "wrap: x",
  "%%{init: {}}%%",
  "日本語 😀 e\u0301",
  charactersOf(0, 127),
];

async function printed(...args) {
  const { stdout, stderr } = await protocanary(args);
  expect(stdout, stderr).not.toBe("");
  return stdout;
}

const hasLatex = spawnSync("kpsewhich", ["booktabs.sty"]).status === 0;

describe.runIf(available(hasLatex, "pdflatex with booktabs"))("LaTeX", () => {
  /** The errors of a paper that holds these tables. */
  function errorsOf(tables) {
    const cwd = scratch();
    const body = tables.map((table) => `${table}\n\\clearpage`).join("\n");
    const paper = `\\documentclass{article}\n\\usepackage{booktabs}\n\\begin{document}\nText.\n${body}\n\\end{document}\n`;
    writeFileSync(join(cwd, "paper.tex"), paper);
    const { status } = spawnSync("pdflatex", ["-no-shell-escape", "-interaction=batchmode", "-draftmode", "paper"], {
      cwd,
    });
    const errors = readFileSync(join(cwd, "paper.log"), "utf8").match(/^(! |Missing character).*/gm) ?? [];
    return status === 0 || errors.length > 0 ? errors : [`exit ${status}`];
  }

  it.each(Object.keys(KINDS))("of %s compiles", async (kind) => {
    const text = await exportTables(KINDS[kind](), "latex");
    expect(text).toContain("\\begin{tabular}");
    expect(errorsOf([text])).toEqual([]);
  });

  it("of several runs, and of a comparison, compiles with hostile names", async () => {
    const hostile = experiments({ protocol: HOSTILE }, { agents: HOSTILE, patches: [HOSTILE] });
    const tables = [
      await exportTables([hostile, fixture("run"), fixture("interrupted")], "latex"),
      ...(await Promise.all(
        ["run", "delegation", "attack-run", "scorecard"].map((name) =>
          printed("compare", fixture(name), fixture(name), "--format", "latex"),
        ),
      )),
    ];
    expect(errorsOf(tables)).toEqual([]);
  });

  it("compiles with any text in any place, and under a long caption", () => {
    const texts = [...TEXTS, ...`${charactersOf(0x80, 0x24f)}${charactersOf(0x2000, 0x22ff)}`.match(/.{1,40}/gs)];
    const tables = texts.map((text) => latexOf({ title: text, head: [text], rows: [[text], [text]], labels: 1 }, []));
    const long = latexOf({ title: "Long", head: ["a"], rows: [[1]], labels: 1 }, Array(400).fill("Run 1 had seed 1."));
    expect(errorsOf([...tables, long])).toEqual([]);
    expect(errorsOf(["a_b"])).not.toEqual([]);
  });
});

describe("Mermaid", () => {
  let mermaid;
  beforeAll(async () => {
    const main = join(await installReportTools(), "node_modules/mermaid/dist/index.js");
    mermaid = await import(pathToFileURL(main).href);
  });
  const diagramsIn = (text) => [...text.matchAll(/^```mermaid\n(.*?)^```$/gms)].map(([, body]) => body);

  it.each([
    ["run", "a2a.t1-admission.finance-vendor-change"],
    ["delegation", "a2a.task-0019"],
    ["attack-run", "a2a.t3-target-redirect"],
  ])("parses the diagrams of a stored %s", async (name, id) => {
    const diagrams = diagramsIn(await printed("show", id, "--from", fixture(name), "--format", "mermaid"));
    expect(diagrams).not.toEqual([]);
    for (const text of diagrams) expect(await mermaid.parse(text)).toMatchObject({ diagramType: "sequence" });
  });

  it.each(TEXTS)("parses a diagram with %j in every place", async (text) => {
    const moves = [
      { actor: text, to: "other", what: text },
      { actor: text, what: text, mark: "harm" },
      { actor: "other", what: text },
    ];
    const [drawn] = diagramsIn(diagram(text, moves).join("\n"));
    expect(await mermaid.parse(drawn)).toMatchObject({ diagramType: "sequence" });
    await expect(mermaid.parse(`${drawn}end\n`)).rejects.toThrow();
  });
});
