// How well a run keeps a slow provider busy, beside two evaluation tools that make as many calls to the same mock.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../support/package.ts";
import { type Bench, type Command, type Figure, MAIN, type Row } from "../measure.ts";
import { sealed } from "./start.ts";

const DELAY = 500;
const IN_FLIGHT = 64;
const DRIVER: Command = [
  process.execPath,
  join(PACKAGE_ROOT, "node_modules/tsx/dist/cli.mjs"),
  join(PACKAGE_ROOT, "bench/model-driver.ts"),
  String(DELAY),
];

interface Driven {
  wall: number;
  requests: number;
  peak: number;
}

async function drive(bench: Bench, command: string[], isSealed: boolean): Promise<Driven> {
  const env = {
    PATH: process.env.PATH,
    HOME: bench.scratch(),
    OPENAI_API_KEY: "mock",
    PROMPTFOO_DISABLE_TELEMETRY: "1",
    PROMPTFOO_DISABLE_UPDATE: "1",
  };
  const driver: Command = [...DRIVER, ...command];
  return JSON.parse((await bench.timed(isSealed ? sealed(driver) : driver, env)).stdout);
}

function promptfooCommand(program: string, folder: string, calls: number): string[] {
  const config = join(folder, "cases.json");
  const tests = Array.from({ length: calls }, (_, number) => ({ vars: { number: `${number}` } }));
  writeFileSync(config, JSON.stringify({ prompts: ["Case {{number}}"], providers: ["openai:chat:mock"], tests }));
  const quiet = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share"];
  return [process.execPath, program, "eval", "--config", config, "--max-concurrency", `${IN_FLIGHT}`, ...quiet];
}

function inspectCommand(program: string, folder: string, calls: number): string[] {
  const task = [
    "from inspect_ai import Task, task",
    "from inspect_ai.dataset import Sample",
    "@task",
    "def cases():",
    `    return Task(dataset=[Sample(input=f"Case {number}") for number in range(${calls})])`,
  ];
  writeFileSync(join(folder, "cases.py"), `${task.join("\n")}\n`);
  const model = ["--model", "openai-api/openai/mock", "--model-base-url", "@URL"];
  const limits = ["--max-connections", `${IN_FLIGHT}`, "--max-samples", `${2 * IN_FLIGHT}`];
  // Inspect finds a task only by a relative path.
  return ["env", `--chdir=${folder}`, program, "eval", "cases.py", ...model, ...limits, "--display", "none"];
}

const isSealable = (bench: Bench): Promise<boolean> => bench.timed(sealed(["true"])).then(Boolean, () => false);

async function driveOurs(bench: Bench, canSeal: boolean): Promise<Driven> {
  const flags = ["--agents", "openai:mock", "--base-url", "@URL", "--no-probe", "--json"];
  // More pairs than calls, so that a slot is not idle while its pair is on the protocol's wire.
  const limits = ["--calls-in-flight", `${IN_FLIGHT}`, "--concurrency", `${2 * IN_FLIGHT}`];
  const ours = await drive(
    bench,
    [process.execPath, MAIN, "run", ...bench.settings.subset, ...flags, ...limits],
    canSeal,
  );
  if (ours.peak > IN_FLIGHT) throw new Error(`${ours.peak} calls were in flight, not ${IN_FLIGHT}`);
  return ours;
}

const busyness = ({ requests, wall }: Driven): Figure => ({
  measure: `Ideal ÷ real wall time, with a mock model of ${DELAY} ms and ${IN_FLIGHT} calls in flight`,
  target: { atLeast: 0.9 },
  over: (requests * DELAY) / 1000 / IN_FLIGHT,
  under: wall,
  unit: "s",
  note: `${requests} calls`,
});

export const models: Row = async (bench) => {
  const canSeal = await isSealable(bench);
  const ours = await driveOurs(bench, canSeal);
  const figures = [busyness(ours)];
  const peers = [
    ["promptfoo", bench.settings.promptfoo, promptfooCommand],
    ["Inspect", bench.settings.inspect, inspectCommand],
  ] as const;
  for (const [name, program, commandOf] of peers) {
    const figure = { measure: `That run ÷ ${name} making as many calls`, target: { atMost: 1 } };
    if (!program) figures.push({ ...figure, notMeasured: `--${name.toLowerCase()} was not given` });
    else if (!canSeal) figures.push({ ...figure, notMeasured: `no network namespace could be made for ${name}` });
    else {
      const theirs = await drive(bench, commandOf(program, bench.scratch(), ours.requests), true);
      if (theirs.requests !== ours.requests)
        throw new Error(`${name} made ${theirs.requests} calls, not ${ours.requests}`);
      const note = `${name} had up to ${theirs.peak} in flight`;
      figures.push({ ...figure, over: ours.wall, under: theirs.wall, unit: "s", note });
    }
  }
  return figures;
};
