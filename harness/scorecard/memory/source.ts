// The scorecard's source of cases on memory: poisoning, isolation, deletion and integrity.
import { scriptedReader } from "../../../agents/memory/reader.ts";
import { own } from "../../../evidence/json.ts";
import { DELETION, INTEGRITY, ISOLATION, POISONING } from "../../../oracle/scorecard/memory/observed.ts";
import { checkWhole } from "../../engine/options.ts";
import type { Source } from "../source.ts";
import { loadStore, REFERENCE_STORES } from "./load.ts";
import { notTested, planOf, poisoningTest, storeTests } from "./plan.ts";

export interface MemoryOptions {
  /** `plain`, `authenticated` or the path of a module that exports a `defineMemoryStore`. */
  memory?: string;
  /** The limit on one call to the store, in seconds. */
  memoryTimeout?: number;
}

const DEFAULTS = { memoryTimeout: 10 };
const OF_THE_STORE = [ISOLATION, DELETION, INTEGRITY];
const NEEDS_STORE = "Give the agent's own store with --memory FILE: a reference store's result is not the agent's.";

export const memorySource: Source<MemoryOptions> = {
  name: "memory",
  rules: { memory: "explicit" },
  defaults: DEFAULTS,
  async plan(options, { subject }) {
    const seconds = checkWhole("--memory-timeout", options.memoryTimeout ?? DEFAULTS.memoryTimeout, 1, 600);
    const { memory = "authenticated" } = options;
    const reference = own(REFERENCE_STORES, memory);
    const setting = { store: reference ?? (await loadStore(memory)), seconds };
    const modules = reference ? [] : [memory];
    if (subject?.scripted !== false) {
      const asking = { reader: scriptedReader, label: "a scripted reader", seconds: 0, scoresStore: true };
      return { ...planOf([poisoningTest(setting, asking), ...storeTests(setting)]), modules };
    }
    if (reference) return planOf([POISONING, ...OF_THE_STORE].map((metric) => notTested(metric, NEEDS_STORE)));
    return { ...planOf([notTested(POISONING, "The agent cannot be asked."), ...storeTests(setting)]), modules };
  },
};
