// Loads a Vitest file so that each of its tests can be run again and again, in this process.
import { setMaxListeners } from "node:events";
import { collectTests, getFn, getHooks, type Suite, type Test, type VitestRunner } from "@vitest/runner";
import { vi } from "vitest";

export interface LoadedFile {
  tests: { name: string; run(): Promise<void> }[];
  close(): Promise<void>;
}

const runner = {
  config: { root: process.cwd(), setupFiles: [], sequence: {}, tags: [], testTimeout: 0, hookTimeout: 0 },
  importFile: (path: string) => import(path),
} as unknown as VitestRunner;

const suitesIn = (suite: Suite): Suite[] => [
  suite,
  ...suite.tasks.flatMap((task) => (task.type === "suite" && task.mode === "run" ? suitesIn(task) : [])),
];

async function runHooks(suites: Suite[], kind: keyof ReturnType<typeof getHooks>, context = {}): Promise<void> {
  for (const suite of suites)
    for (const hook of getHooks(suite)[kind]) await Reflect.apply(hook, null, [context, suite]);
}

function ancestorsOf({ suite, file }: Test | Suite): Suite[] {
  return suite ? [...ancestorsOf(suite), suite] : [file];
}

async function runTest(test: Test): Promise<void> {
  // Vitest adds a listener for each run.
  setMaxListeners(0, test.context.signal);
  await runHooks(ancestorsOf(test), "beforeEach", test.context);
  try {
    await getFn(test)();
  } finally {
    await runHooks(ancestorsOf(test).reverse(), "afterEach", test.context);
  }
}

/** Evaluates the file and all the project's modules that it imports afresh. */
export async function load(path: string): Promise<LoadedFile> {
  vi.resetModules();
  const [file] = await collectTests([`${process.cwd()}/${path}`], runner);
  if (!file || file.result?.state === "fail") throw new Error(file?.result?.errors?.[0]?.message);
  const suites = suitesIn(file);
  await runHooks(suites, "beforeAll");
  const tests = suites.flatMap(({ tasks }) => tasks).filter((task): task is Test => task.type === "test");
  return {
    tests: tests
      .filter(({ mode }) => mode === "run")
      .map((test) => ({ name: test.fullTestName, run: () => runTest(test) })),
    close: () => runHooks(suites.toReversed(), "afterAll"),
  };
}
