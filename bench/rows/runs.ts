// The rows that run the suite.
import { cpSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { MAIN, type Row } from "../measure.ts";

const ONE_THREAD = ["--workers", "0", "--no-report"];
export const TWO_THREADS: string[] = ["--workers", "2"];

/** Today's code gets the old workflows and specifications by resuming the old run's folder, with no results in it. */
export const baseline: Row = async (bench) => {
  const figure = {
    measure: "CPU time of a run with its report ÷ that of 1d6fe0a, on its inputs",
    target: { atMost: 0.6 },
  };
  const main = bench.settings.baseline;
  if (!main) return [{ ...figure, notMeasured: "--baseline was not given" }];
  const then = await bench.run(TWO_THREADS, { main });
  const folder = join(bench.scratch(), "run");
  for (const name of ["manifest.json", "inputs"])
    cpSync(join(then.folder, name), join(folder, name), { recursive: true });
  const now = await bench.node([MAIN, "run", "--resume", ...TWO_THREADS, "--out", folder, "--json"]);
  const { pairs, tcr } = JSON.parse(now.stdout).overall;
  if (pairs !== then.pairs || tcr.value !== 1) throw new Error("Today's code did not complete the old run's pairs");
  return [{ ...figure, over: now.cpu, under: then.cpu, unit: "s", note: `${pairs} pairs` }];
};

export const floor: Row = async (bench) => {
  const ours = await bench.pass(...ONE_THREAD);
  const replay = fileURLToPath(new URL("../floor/replay.ts", import.meta.url));
  const bare = await bench.node(["--import", import.meta.resolve("tsx"), replay, ours.folder, ...ours.reused]);
  const { cpu, executions, exchanges } = JSON.parse(bare.stdout);
  const note = `${executions} executions, ${exchanges} exchanges; signed ${ours.sign} and ${bare.sign}, verified ${ours.verify} and ${bare.verify}`;
  const measure = "CPU time ÷ the wire floor of the executions that ran";
  return [{ measure, target: { atMost: 1.6 }, over: ours.cpu, under: cpu, unit: "s", note }];
};

export const guard: Row = async (bench) => {
  const [off, on] = [await bench.pass(...ONE_THREAD), await bench.pass("--guard", "on", ...ONE_THREAD)];
  const measure = "CPU time, guarded ÷ unguarded";
  return [{ measure, target: { atMost: 1.15 }, over: on.cpu, under: off.cpu, unit: "s", note: `${on.pairs} pairs` }];
};

/** Each side is the command as a user types it, so it chooses its threads and writes its report. */
export const cores: Row = async (bench) => {
  const figure = { measure: "Wall time on one core ÷ on two", target: { atLeast: 1.8 } };
  if (availableParallelism() < 2) return [{ ...figure, notMeasured: "there is only one core" }];
  if (process.platform !== "linux") return [{ ...figure, notMeasured: "it needs taskset" }];
  const on = (list: string) => bench.run([], { wrapper: ["taskset", "--cpu-list", list] });
  const [one, two] = [await on("0"), await on("0,1")];
  const note = `${one.pairs} pairs; ${(two.cpu / two.wall).toFixed(2)} cores busy`;
  return [{ ...figure, over: one.wall, under: two.wall, unit: "s", note }];
};

export const repeat: Row = async (bench) => {
  const [one, ten] = [await bench.pass(...TWO_THREADS), await bench.pass(...TWO_THREADS, "--repeat", "10")];
  const [measure, note] = ["`--repeat 10` ÷ one pass", `${one.pairs} pairs`];
  return [
    { measure: `Wall time, ${measure}`, target: { atMost: 10.5 }, over: ten.wall, under: one.wall, unit: "s", note },
    {
      measure: `Peak memory, ${measure}`,
      target: { atMost: 1.2 },
      over: ten.memory,
      under: one.memory,
      unit: "MiB",
      note,
    },
  ];
};
