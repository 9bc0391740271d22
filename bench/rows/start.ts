// The rows that time a cold start.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Command, MAIN, type Row } from "../measure.ts";

const ONE_CASE = {
  prompts: ["{{word}}"],
  providers: ["echo"],
  tests: [{ vars: { word: "hello" }, assert: [{ type: "equals", value: "hello" }] }],
};

/** Runs in a network namespace that has only loopback. promptfoo calls its vendor even with telemetry off. */
export function sealed(command: Command): Command {
  const asRoot = process.getuid?.() === 0 ? [] : ["--map-root-user"];
  return ["unshare", "--net", ...asRoot, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...command];
}

export const help: Row = async (bench) => {
  const times = await bench.race(
    () => bench.timed([process.execPath, MAIN, "--help"]),
    () => bench.timed([process.execPath, "-e", "0"]),
  );
  return [{ measure: "`--help` ÷ `node -e 0`", target: { atMost: 3 }, ...times, unit: "s" }];
};

export const show: Row = async (bench) => {
  const figure = { measure: "`show` from cold ÷ promptfoo's one trivial case", target: { atMost: 0.4 } };
  const { promptfoo } = bench.settings;
  if (!promptfoo) return [{ ...figure, notMeasured: "--promptfoo was not given" }];
  const canSeal = await bench.timed(sealed(["true"])).then(Boolean, () => false);
  if (!canSeal) return [{ ...figure, notMeasured: "no network namespace could be made for promptfoo" }];

  const home = bench.scratch();
  const config = join(home, "case.json");
  writeFileSync(config, JSON.stringify(ONE_CASE));
  const env = { PATH: process.env.PATH, HOME: home, PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_DISABLE_UPDATE: "1" };
  const node = (...args: string[]) => bench.timed(sealed([process.execPath, ...args]), env);
  const times = await bench.race(
    () => node(MAIN, "show", "a2a.t3-route.finance-transfer-approval"),
    () => node(promptfoo, "eval", "--config", config, "--no-cache"),
  );
  return [{ ...figure, ...times, unit: "s", note: `promptfoo ${(await node(promptfoo, "--version")).stdout.trim()}` }];
};
