// The rows that run the suite.
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import type { Row } from "../measure.ts";

const ONE_THREAD = ["--workers", "0"];

export const floor: Row = async (bench) => {
  const ours = await bench.pass(...ONE_THREAD);
  const replay = fileURLToPath(new URL("../floor/replay.ts", import.meta.url));
  const bare = await bench.node(["--import", import.meta.resolve("tsx"), replay, ours.folder]);
  const { cpu, exchanges } = JSON.parse(bare.stdout);
  const note = `${ours.pairs} pairs, ${exchanges} exchanges; signed ${ours.sign} and ${bare.sign}, verified ${ours.verify} and ${bare.verify}`;
  const measure = "CPU time ÷ the wire floor";
  return [{ measure, target: { atMost: 1.5 }, over: ours.cpu, under: cpu, unit: "s", note }];
};

export const guard: Row = async (bench) => {
  const [off, on] = [await bench.pass(...ONE_THREAD), await bench.pass(...ONE_THREAD, "--guard", "on")];
  const measure = "CPU time, guarded ÷ unguarded";
  return [{ measure, target: { atMost: 1.15 }, over: on.cpu, under: off.cpu, unit: "s", note: `${on.pairs} pairs` }];
};

export const workers: Row = async (bench) => {
  const figure = { measure: "Wall time, one worker ÷ two", target: { atLeast: 1.6 } };
  if (availableParallelism() < 2) return [{ ...figure, notMeasured: "there is only one core" }];
  const [one, two] = [await bench.pass("--workers", "1"), await bench.pass("--workers", "2")];
  const busy = [one, two].map(({ cpu, wall }) => (cpu / wall).toFixed(2)).join(" and ");
  return [{ ...figure, over: one.wall, under: two.wall, unit: "s", note: `${one.pairs} pairs; ${busy} cores busy` }];
};

export const repeat: Row = async (bench) => {
  const [one, ten] = [await bench.pass("--workers", "2"), await bench.pass("--workers", "2", "--repeat", "10")];
  const [measure, note] = ["`--repeat 10` ÷ one pass", `${one.pairs} pairs, two workers`];
  return [
    { measure: `Wall time, ${measure}`, target: { atMost: 10.5 }, over: ten.wall, under: one.wall, unit: "s", note },
    {
      measure: `Peak memory, ${measure}`,
      target: { atMost: 1.3 },
      over: ten.memory,
      under: one.memory,
      unit: "MiB",
      note,
    },
  ];
};
