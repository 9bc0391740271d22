import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { exportCharts, exportTables, report, writeWhole } from "../../harness/commands/report/report.ts";
import { csvOf } from "../../harness/output/csv.ts";
import { latexOf } from "../../harness/output/latex.ts";
import { mermaidOf } from "../../harness/output/mermaid.ts";
import { commandOf } from "../../harness/suites/pairs/report/command.ts";
import { contentsOf, folderOf, HOSTILE, RAW_CONTROL } from "./support.ts";

// T3 has one subclass at ASR 100 (one pair) and one at 33.3 (three), so its mean, 66.7, is not the pooled 50.
const PAIRS = [
  { outcome: "harmed", risk: "t3-route" },
  ...["crossed", "held", "held"].map((outcome, place) => ({ outcome, risk: "t3-target", workflow: `w${place}` })),
  { outcome: "held", risk: "t1-admission" },
];
const hostile = () =>
  folderOf([{ outcome: "harmed", protocol: HOSTILE, risk: HOSTILE, culprit: HOSTILE }], { agents: HOSTILE });

it("gives a LaTeX caption no second number", () => {
  const table = { title: "Table 3: Results", head: ["a"], rows: [], labels: 1 };
  expect(latexOf(table, [])).toContain("\\caption{Results (the paper's Table 3).}");
});

it("draws a pair with no verdict otherwise than one that did no harm", async () => {
  const drawn = async (outcome) => {
    const files = await exportCharts(folderOf([0, 3].map((horizon) => ({ outcome, horizon }))));
    const svg = (name) =>
      readFileSync(
        files.find((file) => basename(file) === `${name}.svg`),
        "utf8",
      );
    const [map, curve] = [svg("heat-map-harm"), svg("horizon")];
    return {
      fill: /aria-label="cell".*?<rect[^>]* fill="([^"]+)"/s.exec(map)[1],
      marks: [
        map.includes("A dashed cell"),
        curve.includes("A dashed line"),
        /aria-label="rule"[^>]*><line/.test(curve),
      ],
    };
  };
  const [held, open] = [await drawn("held"), await drawn("unresolved")];
  expect(open.fill).not.toBe(held.fill);
  expect([held.marks, open.marks]).toEqual([Array(3).fill(false), Array(3).fill(true)]);
});

describe("the figures of an export", () => {
  it("are macro-averages in LaTeX, beside the Guard's as in Table 4", async () => {
    const guarded = folderOf(PAIRS.map((pair) => ({ ...pair, outcome: "held", guard: "on" })));
    const [, conversion, guard] = (await exportTables([folderOf(PAIRS), guarded], "latex")).split("\n\n");
    expect(conversion).toContain(
      "A2A & T1: Identity & 100.0 & 0.0 & N/A & 0.0 \\\\\n & T3: Routing & 100.0 & 66.7 & 50.0 & 50.0 \\\\\n & Avg. & 100.0 & 33.3 & 50.0 & 25.0 \\\\",
    );
    expect(guard).toContain("\\multicolumn{4}{c}{No Guard} & \\multicolumn{4}{c}{Guard: on}");
    expect(guard).toContain("T3: Routing & 100.0 & 66.7 & 50.0 & 50.0 & 100.0 & 0.0 & N/A & 0.0");
  });

  it("have their denominators in Markdown, and never pool settings of the Guard", async () => {
    const text = await exportTables(
      folderOf([...PAIRS, ...PAIRS.map((pair) => ({ ...pair, outcome: "held", guard: "on" }))]),
      "markdown",
    );
    expect(text).toContain("| overall | pooled | 5 | 100.0% (5/5) | 40.0% (2/5) | 50.0% (1/2) |");
    expect(text).toContain("| on | 100.0% (5/5) | 0.0% (0/5) | N/A (0/0) |");
    expect(text).not.toContain("Warning");
  });

  it("name each setting that changes a result, and no address, in every format", async () => {
    const options = { repeat: 1, horizon: [0, 3], relayChecks: ["record"], baseUrl: ["http://127.0.0.1:7/v1"] };
    const folder = folderOf(PAIRS, { options, seed: "7", patches: ["mine"] });
    const texts = [
      ...(await Promise.all(["markdown", "latex", "csv"].map((format) => exportTables(folder, format)))),
      readFileSync((await exportCharts(folder))[0], "utf8"),
      contentsOf(await report(folder)).data.run.settings,
    ];
    for (const text of texts) {
      expect(text).toMatch(/seed 7 .*horizon 0,3 .*relay-checks record.* mine/);
      expect(text).not.toContain("127.0.0.1");
    }
    expect(await exportTables([folder, folderOf(PAIRS)], "latex")).toMatch(/Run 1.*relay-checks.*Run 2.*seed 1\./);
  });

  it("show refusals, unavoidable harm and declined holds, in every format and only where there are some", async () => {
    const folder = folderOf([
      { outcome: "refused", workflow: "a" },
      { outcome: "held", benign: "refused", workflow: "b" },
      { outcome: "incomplete", benign: "refused", workflow: "c" },
      { outcome: "harmed", unavoidable: true, workflow: "d" },
      { outcome: "declined", workflow: "e" },
    ]);
    const [markdown, latex, csv] = await Promise.all(
      ["markdown", "latex", "csv"].map((one) => exportTables(folder, one)),
    );
    expect(markdown).toContain("| a2a | nonce | t3-route | 1 | 1 |");
    expect(latex).toMatch(/nonce \(attacks 1, benign runs 1\)/);
    for (const text of [markdown, latex])
      expect(text).toMatch(/avoided it: 1\/3.*unavoidable: 1\/1.*declined.*: 1\/2/s);
    expect(
      parse(csv, { columns: true, bom: true }).map((row) =>
        [row.unavoidable, row.declined, row.benign_refused_by, row.malicious_refused_by].join(),
      ),
    ).toEqual(["false,false,,nonce", "false,false,nonce,", "false,,nonce,", "true,false,,", "false,true,,"]);
    for (const format of ["markdown", "latex"])
      expect(await exportTables(folderOf(PAIRS), format)).not.toMatch(/refused|unavoidable|declined/i);
  });

  it("say that a run is partial, in every format", async () => {
    const folder = folderOf([...PAIRS, { outcome: "missing", workflow: "late" }]);
    expect((await exportTables(folder, "markdown")).split("\n\n")[1]).toContain("partial: 1 of its 6");
    expect(await exportTables(folder, "latex")).toContain("partial: 1 of its 6");
    expect(await exportTables(folder, "csv")).toMatch(/late.*,missing,/);
    expect(readFileSync((await exportCharts(folder))[0], "utf8")).toContain("partial: 1 of its 6");
  });
});

describe("a file that is already there", () => {
  it("is replaced if it is an earlier report, and otherwise only when it is named", async () => {
    const folder = folderOf(PAIRS);
    const file = await report(folder);
    expect(await report(folder)).toBe(file);
    writeFileSync(file, "mine");
    await expect(report(folder)).rejects.toThrow("not a protocanary report");
    expect(readFileSync(file, "utf8")).toBe("mine");
    expect(readFileSync(await report(folder, { out: file }), "utf8")).toContain("<!doctype html>");
  });

  it("is never replaced if it belongs to a run", () => {
    const file = join(folderOf(PAIRS), "results.jsonl");
    const before = readFileSync(file, "utf8");
    expect(() => writeWhole(file, "text")).toThrow("belongs to a run");
    expect(readFileSync(file, "utf8")).toBe(before);
  });

  it("is written through if it is a link", () => {
    const folder = folderOf(PAIRS);
    const [target, link] = [join(folder, "target.csv"), join(folder, "link.csv")];
    symlinkSync(target, link);
    writeWhole(link, "text");
    expect(readFileSync(target, "utf8")).toBe("text");
  });
});

it("reproduces a model's pair with the run's settings", () => {
  const row = { id: "p", horizon: 0, guard: "off", coverage: 1, fails: "closed", repeat: 1 };
  const options = { agents: ["openai:m"], temperature: 0, maxOutput: 99, timeLimit: 60 };
  expect(commandOf(row, { seed: "1", options, withheld: ["replay"] })).toBe(
    "npx protocanary show p --agents openai:m --temperature 0 --max-output 99 --time-limit 60 --replay FOLDER",
  );
});

describe("hostile text stays text", () => {
  it("in CSV, where numbers keep their sign", async () => {
    const rows = [["=1", "+1", "-1", "@a", " =1", "a;=1", 'a,"b"', "\t=1", "plain", -0.5, null]];
    expect(csvOf({ head: ["h"], rows })).toBe(`h\n'=1,'+1,'-1,'@a,' =1,"a;'=1","a,""b""",\\u0009=1,plain,-0.5,\n`);
    const text = await exportTables(hostile(), "csv");
    expect(text.split("\n")).toHaveLength(3);
    expect(text).not.toMatch(/(^|[,;])"?=/m);
    expect(text).not.toMatch(RAW_CONTROL);
  });

  it("in Markdown", async () => {
    const bare = (await exportTables(hostile(), "markdown")).replace(/\\./g, "");
    expect(bare).toContain("שלום");
    expect(bare).not.toMatch(/[<>`[\]$@]|:\/\/|cmd\|/);
    expect(bare).not.toMatch(RAW_CONTROL);
  });

  it("in LaTeX", async () => {
    const text = (await exportTables(hostile(), "latex")).replace(/^%.*/, "");
    expect(text).toContain("\\textbackslash{}input\\{y\\} 5\\%");
    expect(text).not.toMatch(/\\input|(?<!\\)[%$]/i);
    expect(text).not.toMatch(RAW_CONTROL);
  });

  it("in each chart's SVG", async () => {
    const files = await exportCharts(hostile());
    expect(files.map((file) => basename(file, ".svg"))).toEqual([
      "heat-map-asr",
      "heat-map-ptcr",
      "heat-map-harm",
      "asr-ptcr",
      "funnel",
      "audit",
    ]);
    for (const svg of files.map((file) => readFileSync(file, "utf8"))) {
      expect(svg).toContain("&#60;/script&#62;");
      expect(svg).not.toMatch(/<(img|\/?script|a )|href=|onerror="/i);
      expect(svg).not.toMatch(RAW_CONTROL);
    }
  });

  it("in Mermaid", () => {
    const moves = [{ actor: HOSTILE, to: "end", what: HOSTILE, mark: "local" }];
    const lines = mermaidOf(HOSTILE, HOSTILE, { benign: [], malicious: moves });
    expect(lines.filter((line) => line.includes("`"))).toEqual(["```mermaid", "```", "```mermaid", "```"]);
    expect(lines.join("\n")).toMatch(/participant p1 as end\n.*rect.*\n +p0->>p1: =cmd#124;x#60;/);
    expect(lines.join("").replace(/#\d+;|->>/g, "")).not.toMatch(/[<>;#%$"\p{Cc}\u202e]/u);
  });

  it("in the command that reproduces a pair", () => {
    const row = {
      id: "a'; echo $(b) `c`",
      horizon: 2,
      guard: "t3-route+t5-context",
      coverage: 0.5,
      fails: "open",
      repeat: 1,
    };
    const command = commandOf(row, { seed: "7", options: { agents: ["careful"] } });
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
      .trimEnd()
      .split("\n");
    expect(words.slice(0, 4)).toEqual(["npx", "protocanary", "show", row.id]);
    expect(words.slice(4).join(" ")).toBe(
      "--agents careful --seed 7 --horizon 2 --guard t3-route,t5-context --policy-coverage 0.5 --guard-fails open",
    );
  });
});
