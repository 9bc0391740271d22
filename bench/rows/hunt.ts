// What a hunt spends on a candidate, with its share of the controls, the shrinking and the confirming.
import { join } from "node:path";
import { EXIT } from "../../harness/cli/exit.ts";
import { MAIN, type Row } from "../measure.ts";

const FLAGS = ["--guard", "on", "--workers", "0", "--no-report"];

export const hunt: Row = async (bench) => {
  const pairs = await bench.pass(...FLAGS);
  // As many executions as the pairs had, so that starting up weighs the same in both.
  const budget = ["--budget", String(2 * pairs.pairs)];
  const out = ["--out", join(bench.scratch(), "hunt"), "--json"];
  // A hunt that is left in doubt has done its work all the same.
  const { cpu, stdout } = await bench.node(
    [MAIN, "hunt", ...bench.settings.subset, ...FLAGS, ...budget, ...out],
    EXIT.undecided,
  );
  const { overall, executions } = JSON.parse(stdout);
  const [over, under] = [(1000 * cpu) / overall.candidates, (1000 * pairs.cpu) / pairs.pairs];
  const note = `${overall.candidates} candidates in ${executions} executions, and ${pairs.pairs} pairs`;
  return [
    { measure: "CPU time, a candidate of `hunt` ÷ a pair", target: { atMost: 0.6 }, over, under, unit: "ms", note },
  ];
};
