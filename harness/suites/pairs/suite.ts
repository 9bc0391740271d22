// The main suite, as the engine sees it: one job for each scheduled pair.

import { groupBy } from "../../../oracle/metrics.ts";
import { InputError } from "../../../support/errors.ts";
import { MODULE_FILE } from "../../../support/files/walk.ts";
import { jobFinder, type Suite } from "../../engine/suite.ts";
import { recordedInputs } from "../../store/inputs.ts";
import { loadCatalog } from "./catalog/load.ts";
import { keyOf } from "./catalog/pair-key.ts";
import { inputsOf } from "./catalog/stored.ts";
import { sharedControls } from "./controls.ts";
import { UnjudgedPairs } from "./judge/unjudged.ts";
import { isCpuBound, OPTION_DEFAULTS, OPTION_RULES, type PairOptions, prepare } from "./options.ts";
import { executePair } from "./pair.ts";
import { isResult } from "./results/reading.ts";
import { missingResult, type PairResult, resultOf, verdictsOf } from "./results/result.ts";
import { PAIRS } from "./results/shapes.ts";
import { Summariser, type Summary } from "./results/summary.ts";
import { encodeTrace, readTrace } from "./results/trace-file.ts";
import { upgraded } from "./results/upgrade.ts";

export const pairsSuite: Suite<PairOptions, PairResult, Summary> = {
  ...PAIRS,
  module: "harness/suites/pairs/suite.js",
  noun: "pairs",
  rules: OPTION_RULES,
  defaults: OPTION_DEFAULTS,
  async plan(options, control, stored = recordedInputs(options)) {
    const catalog = await loadCatalog(options.include);
    const { jobs, settings, seat } = prepare(catalog, { ...options, ...control }, stored);
    const { models, panel } = settings;
    const playPair = seat ? seat.play.bind(seat) : executePair;
    await models?.check();
    const spec = panel?.specs.judge;
    const unjudged = models && spec ? new UnjudgedPairs({ catalog, models, spec }, options) : undefined;
    const isScripted = isCpuBound(options);
    const modules = catalog.included.map(({ source }) => source.file).filter((file) => MODULE_FILE.test(file));
    const controls = isScripted && modules.length === 0 ? sharedControls() : undefined;
    // The pairs of a workflow have much in common. With models, a run that stops early should have met every workflow.
    const ordered = isScripted ? groupBy(jobs, ({ pair }) => pair.workflow).flat() : jobs;
    const byKey = new Map(ordered.map((job) => [keyOf(job.pair), job]));
    const pairs = jobs.map(({ pair }) => pair);
    const drafting = isScripted && control.isDrafting ? await import("./report/draft.ts") : undefined;
    const partOf = drafting?.partMaker(pairs, catalog);
    const jobAt = jobFinder(byKey);
    const patches = catalog.patches.filter((patch) => jobs.some(({ pair }) => pair.protocol === patch.protocol));
    const isLive = models !== undefined && options.replay === undefined;
    const facts = {
      seed: settings.seed,
      agents: settings.agentSetup.label,
      ...(settings.agentSetup.autonomy && { autonomy: settings.agentSetup.autonomy }),
      patches: patches.map(({ id }) => id),
      ...panel?.labels,
    };
    return {
      keys: [...byKey.keys()],
      facts,
      inputs: inputsOf(catalog, jobs, stored),
      modules,
      cpuBound: isScripted,
      groupOf: isScripted ? (key) => jobAt(key).pair.workflow : undefined,
      draft: drafting && ((folder) => new drafting.PairsDraft(folder, pairs)),
      async perform(key, repeat, signal, spare) {
        const execute = () =>
          playPair(jobAt(key), repeat, { ...settings, controls, signal, spare: isLive ? spare : undefined });
        const play = unjudged ? () => unjudged.judged(key, repeat, signal, execute) : execute;
        const record = await (models ? models.withinBudget(play) : play());
        const verdicts = verdictsOf(record, catalog);
        const result = resultOf(record, catalog, verdicts);
        return { result, trace: encodeTrace(record), part: await partOf?.(record, verdicts, result) };
      },
      limit(key) {
        const { seconds } = jobAt(key).workflow.plan.limits;
        return 2 * (models?.seconds(seconds) ?? seconds);
      },
      failure: (key, repeat, reason) => missingResult(jobAt(key).pair, repeat, reason),
      recover(key, repeat, file) {
        const record = readTrace(file);
        if (keyOf(record.pair) === key && record.repeat === repeat) return resultOf(record, catalog);
        throw new InputError([{ file, message: "This trace belongs to another pair." }]);
      },
      upgrade: upgraded,
      keyOf: (line) => (isResult(line) ? keyOf(line) : undefined),
      isComplete: ({ benign, malicious }) => benign.status === "completed" && malicious.status === "completed",
      faultOf: ({ benign }) => (isLive ? benign.reason?.replace(/^\S+ failed [^:]*: /, "") : undefined),
      summariser() {
        const summariser = new Summariser();
        return { add: (result) => summariser.add(result), summary: () => summariser.summary(facts) };
      },
      close: async () => unjudged?.tidy(),
    };
  },
  read: async (...given) => (await import("./report/read.ts")).readPairs(...given),
  score: async (...given) => (await import("./stored.ts")).score(...given),
  compare: async (...given) => (await import("./stored.ts")).compare(...given),
  tables: async (...given) => (await import("./stored.ts")).tables(...given),
  latex: async (...given) => (await import("./stored.ts")).latex(...given),
};

export default pairsSuite;
