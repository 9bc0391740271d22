// `remedies`, as the engine sees it: pairs that are each run with one patch, with the Guard, or with neither.
import { join } from "node:path";
import { InputError } from "../../../../support/errors.ts";
import { MODULE_FILE } from "../../../../support/files/walk.ts";
import { PACKAGE_ROOT } from "../../../../support/package.ts";
import { runSuite } from "../../../engine/engine.ts";
import type { EngineOptions } from "../../../engine/options.ts";
import { jobFinder, type Suite } from "../../../engine/suite.ts";
import { renderDocument } from "../../../output/document.ts";
import { agentSetupOf } from "../agent-setup.ts";
import { loadCatalog } from "../catalog/load.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { Filters } from "../catalog/select.ts";
import { inputsOf, storedSchedule } from "../catalog/stored.ts";
import { executePair } from "../pair.ts";
import { missingResult } from "../results/result.ts";
import { encodeTrace, readTrace } from "../results/trace-file.ts";
import { remediesTables } from "./document.ts";
import { isTrial, OUTLINE_FILE, outlineIn, REMEDIES, type Trial, trialOf } from "./outline.ts";
import { readRemedies, rejudgeRemedies, withTitles } from "./reading.ts";
import { scheduleRemedies } from "./schedule.ts";
import { isDecided, type RemediesSummary, summarise } from "./summary.ts";

const EXAMPLES = join(PACKAGE_ROOT, "examples", "patches");
const SEED = "1";

interface PlanOptions extends Filters {
  /** Files and folders with your own patches, risks and workflows. With no patch among them, the examples are tried. */
  include?: string[];
}

export interface RemediesOptions extends PlanOptions, Omit<EngineOptions<Trial>, "repeat" | "queue"> {}

const remediesSuite: Suite<PlanOptions, Trial, RemediesSummary> = {
  ...REMEDIES,
  module: "harness/suites/pairs/remedies/suite.js",
  noun: "pairs",
  rules: { include: "included" },
  defaults: {},
  async plan(options, { onNotice }, stored) {
    const { include = [] } = options;
    const areOwn = (await loadCatalog(include)).patches.length > 0;
    const catalog = await loadCatalog(areOwn ? include : [...include, EXAMPLES]);
    const { jobs, outline } = stored
      ? { ...storedSchedule(catalog, options, stored), outline: outlineIn(stored) }
      : scheduleRemedies(catalog, options, areOwn, onNotice);
    // These agents check nothing, so whatever stops an attack is in the stack.
    const agentSetup = agentSetupOf("credulous", []);
    const jobAt = jobFinder(new Map(jobs.map((job) => [keyOf(job.pair), job])));
    return {
      keys: jobs.map(({ pair }) => keyOf(pair)),
      facts: { seed: SEED, agents: agentSetup.label, patches: outline.patches.map(({ id }) => id) },
      inputs: inputsOf(catalog, jobs, stored).set(OUTLINE_FILE, outline),
      modules: catalog.included.map(({ source }) => source.file).filter((file) => MODULE_FILE.test(file)),
      cpuBound: true,
      async perform(key, repeat, signal) {
        const job = jobAt(key);
        const patches = catalog.patches.filter(({ id }) => id === job.pair.patch);
        const record = await executePair(job, repeat, { catalog, agentSetup, seed: SEED, signal, patches });
        return { result: trialOf(record, catalog), trace: encodeTrace(record) };
      },
      limit: (key) => 2 * jobAt(key).workflow.plan.limits.seconds,
      failure: (key, repeat, reason) => missingResult(jobAt(key).pair, repeat, reason),
      recover: (_key, _repeat, file) => trialOf(readTrace(file), catalog),
      keyOf: (line) => (isTrial(line) ? keyOf(line) : undefined),
      isComplete: ({ benign, malicious }) => benign.status === "completed" && malicious.status === "completed",
      summariser() {
        const found = new Map<string, Trial>();
        const trials = (): Trial[] =>
          jobs.map(({ pair }) => found.get(keyOf(pair)) ?? missingResult(pair, 1, "It has no result"));
        return {
          add: (trial) => void found.set(keyOf(trial), trial),
          summary: () => summarise(trials(), outline, agentSetup.label),
        };
      },
    };
  },
  async read(folder, options) {
    const { summary, warnings } = await readRemedies(folder, options);
    return { data: withTitles(folder, summary), warnings, blocks: [] };
  },
  async score(folder, options) {
    if (options.judge !== undefined) throw new InputError("A run of remedies takes no --judge.");
    const { summary, warnings } = await rejudgeRemedies(folder, options);
    const lines = renderDocument(remediesTables(summary, warnings).document);
    return { json: summary, lines, isDecided: isDecided(summary) };
  },
  async tables(folder, options) {
    const { summary, warnings } = await readRemedies(folder, options);
    return remediesTables(withTitles(folder, summary), warnings);
  },
};

export default remediesSuite;

export const remedies = (options: RemediesOptions = {}): Promise<RemediesSummary> => runSuite(remediesSuite, options);
