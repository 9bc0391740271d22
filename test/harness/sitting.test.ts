import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { hint, resumeWords } from "../../harness/cli/hints.ts";
import { progressOf } from "../../harness/cli/progress.ts";
import { durationText, timeLeft } from "../../harness/cli/time-left.ts";
import { ROOT, scratch } from "../support/cli.ts";

const MANIFEST = JSON.parse(readFileSync(join(ROOT, "test/fixtures/run-v1/manifest.json"), "utf8"));

function toGoOn(options) {
  const out = scratch();
  writeFileSync(join(out, "manifest.json"), JSON.stringify({ ...MANIFEST, withheld: Object.keys(options) }));
  return hint("To go on", resumeWords("run", out, { ...options, sample: 3 })).replace(/:\n.*--resume/, ":");
}

describe("the command that resumes", () => {
  it("repeats the options that a resume never takes from the folder", () => {
    const options = { include: ["a b.yaml", "$(x).mjs"], baseUrl: ["http://127.0.0.1:1/v1"], allowRemote: true };
    expect(toGoOn({ ...options, command: "node agent.mjs --port 9" })).toBe(
      "To go on: --include 'a b.yaml' --include '$(x).mjs' --base-url http://127.0.0.1:1/v1 --allow-remote --command 'node agent.mjs --port 9'",
    );
  });

  it.each(["A=b agent", "agent --api-key b", "agent sk-0123456789abcdefghij", "agent http://me:pw@localhost"])(
    "prints no secret, as in %s",
    (command) => {
      expect(toGoOn({ baseUrl: ["http://me:pw@localhost"], command, seatToken: "t" })).toBe(
        "To go on, with your own BASE-URL and COMMAND: --base-url BASE-URL --command COMMAND",
      );
    },
  );

  it("keeps the file, the gate and its outputs, even with no manifest", () => {
    const options = { file: "-a.yaml", expectedFailures: "known.txt", junit: "j.xml" };
    expect(resumeWords("attack", "out", options).join(" ")).toBe(
      "attack ./-a.yaml --out out --resume --expected-failures known.txt --junit j.xml",
    );
  });
});

describe("the time left", () => {
  /** The estimate after each result, as a share of the true time left. */
  function shares(times, kept = 0) {
    const estimate = timeLeft(0);
    return times.map((at, place) => estimate(at, kept + place + 1, kept + times.length) / (times.at(-1) - at));
  }
  const steady = (count, gap, from = 0) => Array.from({ length: count }, (_, place) => from + gap * (place + 1));

  it.each([
    ["a steady run", steady(1000, 100), 0],
    ["a resume", steady(1000, 100), 9000],
    ["a late first result", steady(1000, 100, 20_000), 0],
    ["slow first results", [...steady(10, 500), ...steady(990, 100, 5000)], 0],
  ])("is right within a tenth in %s", (_, times, kept) => {
    const told = shares(times, kept).slice(150, -1);
    expect(told.filter((share) => !(Math.abs(share - 1) < 0.1))).toEqual([]);
  });

  it("is not taken from the first burst of long jobs", () => {
    const bursts = steady(10, 60_000).flatMap((at) => steady(8, 400, at));
    expect(shares(bursts).slice(0, 8)).toEqual(Array(8).fill(Number.NaN));
    expect(shares(bursts)[15]).toBeCloseTo(1, 1);
  });

  it("is rounded up", () => {
    expect([1, 61_000, 121_000, 3_700_000].map(durationText)).toEqual(["5 s", "65 s", "3 min", "1 h 2 min"]);
  });

  it.each([true, false])("is shown only on a terminal (%s)", (isTTY) => {
    const written = [];
    vi.stubEnv("TERM", "xterm");
    const stderr = vi.spyOn(process, "stderr", "get").mockReturnValue({ isTTY, write: (text) => written.push(text) });
    const now = vi.spyOn(performance, "now").mockReturnValue(0);
    const { onResult } = progressOf({ noun: "tasks" });
    for (let done = 1; done <= 10; done++) {
      now.mockReturnValue(1000 * done);
      onResult({}, { done, total: 20 });
    }
    for (const spy of [stderr, now]) spy.mockRestore();
    expect(written.at(-1)).toBe(
      isTTY ? "\r\u001b[K[##########..........] 10/20 tasks, about 10 s left" : "10/20 tasks\n",
    );
  });
});
