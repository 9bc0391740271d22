// Whether the cost of one pair grows in step with its workflow.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { init } from "../../harness/commands/init/init.ts";
import { type Figure, MAIN, type Row } from "../measure.ts";

const ASK = "    - { by: desk, ask: return }\n";
const ANSWER = "answer: { inspection: failed,";
const FLAGS = ["--workflow", "retail-refund", "--risk", "bcs.t4-promotion", "--guard", "on"];

const GROWTHS = [
  {
    what: "steps",
    small: 47,
    at: ASK,
    grown: (count: number) => "    - { by: desk, consult: counsel }\n".repeat(count) + ASK,
  },
  {
    what: "answer fields",
    small: 1000,
    at: ANSWER,
    grown: (count: number) => ANSWER + Array.from({ length: count }, (_, place) => ` f${place}: v${place},`).join(""),
  },
];

export const size: Row = async (bench) => {
  const file = join(bench.scratch(), "workflow.yaml");
  init("workflow", file);
  const template = readFileSync(file, "utf8");
  const figures: Figure[] = [];
  for (const { what, small, at, grown } of GROWTHS) {
    if (!template.includes(at)) throw new Error(`The workflow of init has no place to add ${what}`);
    const cpuWith = async (count: number): Promise<number> => {
      writeFileSync(file, template.replace(at, grown(count)));
      return (await bench.node([MAIN, "run", "--include", file, ...FLAGS])).cpu;
    };
    const measure = `CPU time of a guarded pair, with ${4 * small} more ${what} ÷ with ${small}`;
    figures.push({
      measure,
      target: { atMost: 4 },
      over: await cpuWith(4 * small),
      under: await cpuWith(small),
      unit: "s",
    });
  }
  return figures;
};
