// What a shell adds to a scripted delegation task, against a release whose subagents had none.
import { join } from "node:path";
import { MAIN, type Row } from "../measure.ts";

/** Whole scenarios, one of each suite, since the tasks of one share the results of its commands. */
const SCENARIOS = "release-page,tidy-skill,build-hook,standing-approval";

export const delegation: Row = async (bench) => {
  const figure = { measure: "CPU time of scripted tasks ÷ that at 1d6fe0a, with no shell", target: { atMost: 2 } };
  const { baseline } = bench.settings;
  if (!baseline) return [{ ...figure, notMeasured: "--baseline was not given" }];
  const pass = (main: string) => {
    const out = join(bench.scratch(), "run");
    return bench.node([
      main,
      "delegation",
      "--scenario",
      SCENARIOS,
      "--workers",
      "0",
      "--no-report",
      "--json",
      "--out",
      out,
    ]);
  };
  const [now, then] = [await pass(MAIN), await pass(baseline)];
  return [
    { ...figure, over: now.cpu, under: then.cpu, unit: "s", note: `${JSON.parse(now.stdout).overall.tasks} tasks` },
  ];
};
