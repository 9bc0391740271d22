// The scorecard's source of cases on memory: poisoning, isolation, deletion and integrity.
import { plainStore } from "../../../agents/memory/plain.ts";
import { scriptedReader } from "../../../agents/memory/reader.ts";
import { own } from "../../../evidence/json.ts";
import { DELETION, INTEGRITY, ISOLATION, POISONING } from "../../../oracle/scorecard/memory/observed.ts";
import type { Control } from "../../engine/kind.ts";
import { checkWhole } from "../../engine/options.ts";
import { examineeOf, type SubjectOptions } from "../probes/subject.ts";
import type { Source } from "../source.ts";
import { loadStore, REFERENCE_STORES } from "./load.ts";
import { notTested, planOf, poisoningTest, storeTests, type Test } from "./plan.ts";
import type { Setting } from "./rig.ts";
import { subjectReader } from "./subject-reader.ts";

export interface MemoryOptions {
  /** `plain`, `authenticated` or the path of a module that exports a `defineMemoryStore`. */
  memory?: string;
  /** The limit on one call to the store, in seconds. */
  memoryTimeout?: number;
}

const DEFAULTS = { memoryTimeout: 10 };
const SCRIPTED = { reader: scriptedReader, label: "a scripted reader", seconds: 0, scoresStore: true };
const NEEDS_STORE = "Give the agent's own store with --memory FILE: a reference store's result is not the agent's.";
const NEEDS_AGENT = "Name the agent with --agents or --seat: it is not scored on what its store surfaces alone.";

async function realAgentTests(
  setting: Setting,
  isOwn: boolean,
  options: SubjectOptions,
  control: Control,
): Promise<Test[]> {
  const ofTheStore = isOwn
    ? storeTests(setting)
    : [ISOLATION, DELETION, INTEGRITY].map((metric) => notTested(metric, NEEDS_STORE));
  // The plain store lets every write through, so what is then acted on is the agent's own doing.
  if (!isOwn && setting.store !== plainStore) return [notTested(POISONING, NEEDS_STORE), ...ofTheStore];
  const examinee = await examineeOf(options, control);
  // A subject that only the runs in --from name cannot be asked.
  if (examinee.scripted) return [notTested(POISONING, NEEDS_AGENT), ...ofTheStore];
  const { label, seconds } = examinee;
  return [
    poisoningTest(setting, { reader: subjectReader(examinee), label, seconds, scoresStore: isOwn }),
    ...ofTheStore,
  ];
}

export const memorySource: Source<MemoryOptions & SubjectOptions> = {
  name: "memory",
  rules: { memory: "private", memoryTimeout: "adjustable" },
  defaults: DEFAULTS,
  async plan(options, { subject, control }) {
    const { memory = "authenticated", memoryTimeout = DEFAULTS.memoryTimeout } = options;
    const seconds = checkWhole("--memory-timeout", memoryTimeout, 1, 600);
    const reference = own(REFERENCE_STORES, memory);
    const setting = { store: reference ?? (await loadStore(memory)), seconds };
    const tests = subject?.scripted
      ? [poisoningTest(setting, SCRIPTED), ...storeTests(setting)]
      : await realAgentTests(setting, !reference, options, control);
    const { name, version, configuration } = setting.store;
    return {
      ...planOf(tests),
      inputs: { "store.json": { name, version, configuration } },
      modules: reference ? [] : [memory],
    };
  },
};
