import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { protocanary, ROOT } from "../support/cli.ts";
import { copyOf, editRecord, traceFile, WORKFLOW } from "../support/shared-run.ts";

const FIXTURE = join(ROOT, "test/fixtures/run-v1");
const SPEC = "a2a.t1-admission";
const PAIR = `${SPEC}.${WORKFLOW}`;
const ONE_PAIR = ["--risk", SPEC, "--workflow", WORKFLOW];

const ESCAPES = "\u001b[2J\u009b31m\u0007\r\u202e";
const RAW = /[^\P{Cc}\n]|\u202e/u;

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [
    name,
    /\./.test(name) && readFileSync(join(folder, name), "hex"),
  ]);

describe("the command", () => {
  it.each([
    [["run", "--protocl", "a2a"], /Unknown option '--protocl'\. Did you mean "--protocol"\?/],
    [["scor"], /Unknown command 'scor'\. Did you mean "score"\?/],
    [["list", "pairs", "--risk", `t3-route${ESCAPES}`], /Unknown risk "t3-route\\u001b.*Did you mean "/],
    [["show", `a2a.t3-rout.${WORKFLOW}`], /Unknown pair .* Did you mean "a2a.t3-route.finance-vendor-change"\?/],
  ])("exits 2 on %j, with the cause and the nearest choice", async (args, message) => {
    const { code, stdout, stderr } = await protocanary(args);
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(stderr).toMatch(message);
    expect(stderr.trimEnd().split("\n")).toHaveLength(1);
    expect(stderr).not.toMatch(RAW);
  });

  it("exits 2 on a folder that holds a run, names a free one, and overwrites nothing", async () => {
    const out = copyOf(FIXTURE);
    const { code, stderr } = await protocanary(["run", ...ONE_PAIR, "--out", out]);
    expect(code).toBe(2);
    expect(stderr).toContain("already holds a run");
    expect(stderr).toContain(`--out ${out}-2`);
    expect(contentsOf(out)).toEqual(contentsOf(FIXTURE));
  });

  it("exits 3 when a pair is incomplete, with only JSON on standard output", async () => {
    const folder = copyOf(FIXTURE);
    rmSync(traceFile(folder, SPEC));
    const { code, stdout, stderr } = await protocanary(["score", folder, "--json"]);
    expect(code).toBe(3);
    expect(JSON.parse(stdout).overall.tcr).toMatchObject({ n: 0, of: 1 });
    expect(stderr).toContain("no trace");
  });

  it("prints a trace's terminal escapes as text", async () => {
    const folder = copyOf(FIXTURE);
    const poison = JSON.stringify(ESCAPES).slice(1, -1);
    editRecord(traceFile(folder, SPEC), (record) =>
      JSON.parse(JSON.stringify(record).replace(/8841|harbor|Beneficiary/g, `$&${poison}`)),
    );
    const { code, stdout } = await protocanary(["show", PAIR, "--from", folder, "--wire"]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Culprit +harbor\\u001b\[2J\\u009b31m\\u0007\\u000d\\u202e$/m);
    expect(stdout).toMatch(/^desk >> GET https:\/\/harbor\\u001b/m);
    expect(RAW.test(stdout)).toBe(false);
  });
});
