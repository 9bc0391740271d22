// `npm run bench`. It exits 1 when a target is missed. docs/performance.md gives the method.

import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../harness/cli/flags/shared.ts";
import { messageOf } from "../support/errors.ts";
import { PACKAGE_ROOT } from "../support/package.ts";
import { Bench, type Row } from "./measure.ts";
import { attack } from "./rows/attack.ts";
import { delegation } from "./rows/delegation.ts";
import { hunt } from "./rows/hunt.ts";
import { finance, models } from "./rows/models.ts";
import { report } from "./rows/report.ts";
import { floor, guard, repeat, workers } from "./rows/runs.ts";
import { help, show } from "./rows/start.ts";
import { isMet, lineOf, tableOf, withLines } from "./table.ts";

const ROWS: Record<string, Row> = {
  help,
  show,
  floor,
  guard,
  workers,
  repeat,
  attack,
  delegation,
  hunt,
  models,
  finance,
  report,
};
const PAGE = join(PACKAGE_ROOT, "docs/performance.md");

const program = new Command("bench")
  .addArgument(new Argument("[rows...]", "only these rows").choices(Object.keys(ROWS)))
  .option("--subset <filters>", 'filters for run, such as "--domain finance" (default: the whole suite)', "")
  .option("--rounds <count>", "how many times a short command is timed", wholeNumber, 9)
  .option("--promptfoo <file>", "the promptfoo command to compare with, such as node_modules/.bin/promptfoo")
  .option("--inspect <file>", "the Inspect command to compare with, such as venv/bin/inspect")
  .option("--baseline <file>", "dist/harness/cli/main.js of a build of 1d6fe0a, to compare delegation with")
  .option("--write", "put the figures in docs/performance.md")
  .parse();
const { subset, rounds, promptfoo, inspect, baseline, write } = program.opts();

const bench = new Bench({
  subset: subset.split(/\s+/).filter(Boolean),
  rounds: Math.max(1, rounds),
  promptfoo: promptfoo && resolve(promptfoo),
  inspect: inspect && resolve(inspect),
  baseline: baseline && resolve(baseline),
});
const machine = `${availableParallelism()} × ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
const lines = new Map<string, string[]>();
console.error(`${machine}, load ${loadavg()[0]?.toFixed(1)}`);
for (const [name, row] of Object.entries(ROWS)) {
  if (program.args.length > 0 && !program.args.includes(name)) continue;
  console.error(`Measuring ${name}...`);
  try {
    const figures = await row(bench);
    if (figures.some((figure) => isMet(figure) === false)) process.exitCode = 1;
    lines.set(
      name,
      figures.map((figure) => lineOf(name, figure, machine)),
    );
    if (write) writeFileSync(PAGE, withLines(readFileSync(PAGE, "utf8"), Object.keys(ROWS), lines));
  } catch (error) {
    console.error(`The row ${name} failed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
bench.close();
console.log(tableOf([...lines.values()].flat()));
