// `npm run bench`. It exits 1 when a target is missed. docs/performance.md gives the method.

import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join, resolve } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../harness/cli/flags/shared.ts";
import { messageOf } from "../support/errors.ts";
import { PACKAGE_ROOT } from "../support/package.ts";
import { Bench, type Figure, type Row } from "./measure.ts";
import { attack } from "./rows/attack.ts";
import { delegation } from "./rows/delegation.ts";
import { hunt } from "./rows/hunt.ts";
import { models } from "./rows/models.ts";
import { report } from "./rows/report.ts";
import { baseline, cores, floor, guard, repeat } from "./rows/runs.ts";
import { size } from "./rows/size.ts";
import { help, show } from "./rows/start.ts";
import { isMet, lineOf, tableOf, withTable } from "./table.ts";

const ROWS: Record<string, Row> = {
  baseline,
  floor,
  guard,
  hunt,
  cores,
  repeat,
  size,
  report,
  attack,
  delegation,
  models,
  help,
  show,
};
/** Taking these in every round would double the bench's time. The last two take turns of their own. */
const ONCE = ["repeat", "size", "report", "attack", "delegation", "models", "help", "show"];
const SUBSET = "--workflow finance-vendor-change,healthcare-hospital-transfer,research-retraction-notice";
const PAGE = join(PACKAGE_ROOT, "docs/performance.md");

const program = new Command("bench")
  .addArgument(new Argument("[rows...]", "only these rows").choices(Object.keys(ROWS)))
  .option("--subset <filters>", 'filters for run, or "" for the whole suite', SUBSET)
  .option("--rounds <count>", "how many times the rows are taken in turn", wholeNumber, 3)
  .option("--promptfoo <file>", "the promptfoo command to compare with, such as node_modules/.bin/promptfoo")
  .option("--inspect <file>", "the Inspect command to compare with, such as venv/bin/inspect")
  .option("--baseline <file>", "dist/harness/cli/main.js of a build of 1d6fe0a, to compare with")
  .option("--write", "replace the table in docs/performance.md")
  .parse();
const options = program.opts();
const settings = {
  subset: options.subset.split(/\s+/).filter(Boolean),
  promptfoo: options.promptfoo && resolve(options.promptfoo),
  inspect: options.inspect && resolve(options.inspect),
  baseline: options.baseline && resolve(options.baseline),
};
const rounds = Math.max(1, options.rounds);
const chosen = Object.entries(ROWS).filter(([name]) => program.args.length === 0 || program.args.includes(name));
const machine = `${availableParallelism()} × ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
console.error(`${machine}, load ${loadavg()[0]?.toFixed(1)}`);

/** For each row, what each round found. */
const found = new Map<string, Figure[][]>(chosen.map(([name]) => [name, []]));
for (let round = 1; round <= rounds; round++) {
  const bench = new Bench(settings);
  for (const [name, row] of chosen.filter(([name]) => round === 1 || !ONCE.includes(name))) {
    console.error(`Round ${round} of ${rounds}, at ${Math.round(process.uptime())} s: ${name}`);
    try {
      found.get(name)?.push(await row(bench));
    } catch (error) {
      console.error(`The row ${name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  bench.close();
}

const measures = [...found].flatMap(([name, taken]) =>
  (taken[0] ?? []).map((_, place) => ({ name, figures: taken.flatMap((round) => round[place] ?? []) })),
);
if (measures.some(({ figures }) => isMet(figures) === false)) process.exitCode = 1;
const lines = measures.map(({ name, figures }) => lineOf(name, figures));
const caption = `Measured on ${machine}. Rounds: ${rounds}, in ${(process.uptime() / 60).toFixed(1)} minutes.`;
if (options.write) writeFileSync(PAGE, withTable(readFileSync(PAGE, "utf8"), caption, lines));
console.log(`${caption}\n\n${tableOf(lines)}`);
