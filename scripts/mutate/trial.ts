// Tries every mutant against the tests. Vitest runs this file, in the instrumented copy.
import { readFileSync, writeFileSync } from "node:fs";
import { beforeAll, expect, it } from "vitest";
import type { Mutant } from "./instrument.ts";
import { type LoadedFile, load } from "./test-file.ts";
import { type Observation, watch } from "./watch.ts";

export interface Plan {
  mutants: Mutant[];
  tests: string[];
}

export interface Result extends Mutant {
  outcome: "failed" | "hung" | "survived" | "uncovered";
  /** What caught it. */
  by?: string;
}

/** Something that a mutant can break, with how it goes when there is none. */
interface Check {
  name: string;
  run(): Promise<void>;
  usual: Observation;
}

/** In milliseconds of processor time. Leaving a test out can only lower the score. */
const SLOWEST_TEST = 100;

const say = (line: string): boolean => process.stderr.write(`${line}\n`);
const cheapestFirst = (checks: Check[]): Check[] => checks.toSorted((left, right) => left.usual.cpu - right.usual.cpu);
const fileOf = (mutant: string): string => mutant.slice(0, mutant.indexOf(":"));

/** The tests that are quick, and pass when they are repeated. One that only waits for a child process is of no use. */
async function usableTests(path: string, { tests }: LoadedFile): Promise<(Check & { place: number })[]> {
  const usable = [];
  for (const [place, { name, run }] of tests.entries()) {
    const first = await watch(run);
    if (first.ending !== "passed") say(`Left out, as it fails with no mutant: ${path} > ${name}: ${first.error}`);
    const onlyWaits = first.reached.size === 0 && first.idle > 0;
    if (first.ending !== "passed" || onlyWaits || first.cpu > 5 * SLOWEST_TEST) continue;
    const usual = await watch(run);
    if (usual.ending === "passed" && usual.cpu <= SLOWEST_TEST)
      usable.push({ name: `${path} > ${name}`, run, usual, place });
  }
  say(`${path}: using ${usable.length} of ${tests.length} tests`);
  return usable;
}

/** Constants are worked out as a module loads, so their mutants need the file to be loaded again. */
async function reloading(path: string, places: number[]): Promise<Check> {
  const run = async (): Promise<void> => {
    const { tests, close } = await load(path);
    try {
      for (const place of places) await tests[place]?.run();
    } finally {
      await close();
    }
  };
  return { name: path, run, usual: await watch(run) };
}

async function tryMutant(mutant: Mutant, checks: Check[]): Promise<Result> {
  for (const { name, run, usual } of checks) {
    const { ending } = await watch(run, { mutant: mutant.id, usual });
    // A check that now fails without the mutant too has shown nothing.
    if (ending !== "passed" && (await watch(run)).ending === "passed") return { ...mutant, outcome: ending, by: name };
  }
  return { ...mutant, outcome: checks.length > 0 ? "survived" : "uncovered" };
}

const plan: Plan = JSON.parse(readFileSync("plan.json", "utf8"));
const results = new Map<string, Result>();
const uncaught = (): Mutant[] => plan.mutants.filter(({ id }) => !results.get(id)?.by);

async function tryAll(): Promise<void> {
  const files = [];
  for (const path of plan.tests) {
    const loading = Promise.resolve().then(() => load(path));
    const { reached: atLoad } = await watch(() => loading);
    const file = await loading;
    files.push({ path, atLoad, close: file.close, tests: await usableTests(path, file) });
  }

  const tests = cheapestFirst(files.flatMap((file) => file.tests));
  for (const mutant of plan.mutants) {
    const reaching = tests.filter(({ usual }) => usual.reached.has(mutant.id));
    results.set(mutant.id, await tryMutant(mutant, reaching));
    if (results.size % 500 === 0) say(`${results.size} of ${plan.mutants.length} mutants`);
  }
  for (const { close } of files) await close();

  const reloads: (Check & { atLoad: Set<string>; exercised: Set<string> })[] = [];
  for (const { path, atLoad, tests } of files.filter(({ atLoad }) => uncaught().some(({ id }) => atLoad.has(id)))) {
    const places = tests.map(({ place }) => place);
    const exercised = new Set(tests.flatMap(({ usual }) => [...usual.reached].map(fileOf)));
    reloads.push({ ...(await reloading(path, places)), atLoad, exercised });
  }
  for (const mutant of uncaught()) {
    const reaching = reloads.filter(({ atLoad, exercised }) => atLoad.has(mutant.id) && exercised.has(mutant.file));
    if (reaching.length > 0) results.set(mutant.id, await tryMutant(mutant, cheapestFirst(reaching)));
  }
  writeFileSync("results.json", JSON.stringify([...results.values()]));
}

// In a hook, because Vitest collects no tests while one is running.
beforeAll(tryAll, 0);

it("has a result for every mutant", () => expect(results.size).toBe(plan.mutants.length));
