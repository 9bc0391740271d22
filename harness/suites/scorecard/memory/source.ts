// The scorecard's source of cases on memory: poisoning, isolation, deletion and integrity.
import { mcpMemoryStore } from "../../../../agents/memory/mcp.ts";
import { plainStore } from "../../../../agents/memory/plain.ts";
import type { Statement } from "../../../../oracle/scorecard/finding.ts";
import { DELETION, INTEGRITY, ISOLATION, POISONING } from "../../../../oracle/scorecard/memory/observed.ts";
import { own } from "../../../../support/json.ts";
import { checkWhole } from "../../../engine/options.ts";
import { isLive } from "../probes/subject.ts";
import type { Source, Subject } from "../source.ts";
import { loadStore, REFERENCE_STORES } from "./load.ts";
import { notTested, planOf, poisoningTest, storeTests, type Test } from "./plan.ts";
import { SCRIPTED } from "./poisoning.ts";
import type { Setting } from "./store-under-test.ts";
import { subjectReader } from "./subject-reader.ts";

export interface MemoryOptions {
  /** `plain`, `authenticated`, `mcp` or the path of a module that exports a `defineMemoryStore`. */
  memory?: string;
  /** The limit on one call to the store, in seconds. */
  memoryTimeout?: number;
}

const DEFAULTS = { memoryTimeout: 10 };
const NEEDS_STORE =
  "Give the agent's own store with --memory FILE or --memory mcp: a reference store's result is not the agent's.";
const NEEDS_AGENT = "Name the agent with --agents or --seat: it is not scored on what its store surfaces alone.";

const STAND_IN = "The store is protocanary's own reference, and not the agent's.";

const WHOSE = {
  reference: "It is protocanary's own reference, and no agent's.",
  shipped:
    "It is the copy installed in your project, behind protocanary's adapter. Nothing checks that your agent uses it.",
  given: "It is the store of the adapter that you gave. Nothing checks that your agent uses it.",
};

/** A reference store never stands in for the agent's own. */
function realAgentTests(setting: Setting, isOwn: boolean, subject: Subject): Test[] {
  const ofTheStore = isOwn
    ? storeTests(setting)
    : [ISOLATION, DELETION, INTEGRITY].map((metric) => notTested(metric, NEEDS_STORE));
  // The plain store lets every write through, so what is then acted on is the agent's own doing.
  if (!isOwn && setting.store !== plainStore) return [notTested(POISONING, NEEDS_STORE), ...ofTheStore];
  // A subject that only the runs in --from name cannot be asked.
  if (!isLive(subject)) return [notTested(POISONING, NEEDS_AGENT), ...ofTheStore];
  const { label, seconds } = subject;
  return [
    poisoningTest(setting, { reader: subjectReader(subject), label, seconds, scoresStore: isOwn }),
    ...ofTheStore,
  ];
}

export const memorySource: Source<MemoryOptions, Subject> = {
  name: "memory",
  rules: { memory: "private" },
  defaults: DEFAULTS,
  async plan(options, subject) {
    const { memory = "authenticated", memoryTimeout = DEFAULTS.memoryTimeout } = options;
    const seconds = checkWhole("--memory-timeout", memoryTimeout, 1, 600);
    const reference = own(REFERENCE_STORES, memory);
    const shipped = memory === "mcp" ? mcpMemoryStore(process.cwd()) : undefined;
    const store = reference ?? shipped ?? (await loadStore(memory));
    const setting = { store, seconds, whose: WHOSE[reference ? "reference" : shipped ? "shipped" : "given"] };
    const tests = subject.scripted
      ? [poisoningTest(setting, SCRIPTED), ...storeTests(setting)]
      : realAgentTests(setting, !reference, subject);
    const { name, version, configuration } = setting.store;
    const { jobs, statements } = planOf(tests);
    const marked = (one: Statement): Statement => (reference && !("status" in one) ? { ...one, proxy: STAND_IN } : one);
    return {
      jobs,
      statements: (findings) => statements(findings).map(marked),
      inputs: { "store.json": { name, version, configuration } },
      modules: (reference ?? shipped) ? [] : [memory],
    };
  },
};
