// The scorecard, as the engine sees it: the jobs of the probes and of the memory tests, beside what the user brings.

import type { Scorecard } from "../../../oracle/scorecard/card.ts";
import { DIMENSIONS, METRICS } from "../../../oracle/scorecard/catalogue.ts";
import type { MetricId } from "../../../oracle/scorecard/finding.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { runSuite } from "../../engine/engine.ts";
import { replayOptions } from "../../engine/models/replay.ts";
import { type EngineOptions, flagOf } from "../../engine/options.ts";
import type { Suite } from "../../engine/suite.ts";
import { recordedInputs } from "../../store/inputs.ts";
import { readManifest } from "../../store/manifest.ts";
import { nameOf } from "../../store/name.ts";
import { caseSetsOf, checkSubject, checkUndefended, readRuns, subjectOf } from "./from/runs.ts";
import { type MemoryOptions, memorySource } from "./memory/source.ts";
import { enginePlanOf } from "./plan.ts";
import { type ProbeOptions, probeSource } from "./probes/source.ts";
import { isLive, liveSubjectOf } from "./probes/subject.ts";
import type { ScorecardResult } from "./record.ts";
import type { SourcePlan } from "./source.ts";
import { readDeclarations, readWeights } from "./user-files.ts";

export interface ScorecardOptions extends ProbeOptions, MemoryOptions {
  /** The file that `attack` takes. Its agent is then the subject. */
  file?: string;
  /** Only these metrics or dimensions, such as `4.4.2`, `4.5` or `basic`. */
  metric?: string[];
  /** The folders of pair, delegation and conformance runs of the same subject. */
  from?: string[];
  /** A file of attestations and declared defects. */
  attest?: string;
  /** A file of weights. */
  weights?: string;
}

function metricsNamed(word: string): MetricId[] {
  const name = word.trim().toLowerCase();
  const dimension = DIMENSIONS.find(({ id, section }) => name === id || name === section);
  const metrics = METRICS.filter((metric) => metric.id === name || metric.dimension === dimension?.id);
  if (metrics.length > 0) return metrics.map(({ id }) => id);
  throw unknownChoice(
    "metric",
    word,
    [...METRICS, ...DIMENSIONS].map(({ id }) => id),
  );
}

const scorecardSuite: Suite<ScorecardOptions, ScorecardResult, Scorecard> = {
  name: "scorecard",
  module: "harness/suites/scorecard/suite.js",
  noun: "tests",
  // These three decide no job, so their contents may change on resume: the card is then made again, with no agent run.
  rules: {
    file: "private",
    ...probeSource.rules,
    ...memorySource.rules,
    from: "private",
    attest: "private",
    weights: "private",
  },
  defaults: { ...probeSource.defaults, ...memorySource.defaults },
  async plan(options, control, stored = recordedInputs(options)) {
    const wanted = new Set(options.metric?.flatMap(metricsNamed) ?? METRICS.map(({ id }) => id));
    const [declarations, weights] = [readDeclarations(options.attest), readWeights(options.weights)];
    const runs = await readRuns([options.from ?? []].flat(), control.onNotice);
    const storedCases = stored?.values["probes/probes.json"];
    const isNamed = [options.agents, options.seat, options.cases, storedCases].some((option) => option !== undefined);
    // Most cards need none of the parts that run an agent among its peers.
    const ofFile =
      options.file === undefined
        ? undefined
        : (await import("./file/subject.ts")).fileSubjectOf(options.file, options, control);
    const adopted = isNamed ? undefined : subjectOf(runs);
    // A folder is not trusted to name an agent to call, so a subject that only the runs name is not probed.
    const subject = ofFile ?? adopted ?? (await liveSubjectOf(options, control));
    checkSubject(runs, subject);

    const sources = new Map<string, SourcePlan>();
    if (isLive(subject)) {
      if (!subject.scripted) checkUndefended(runs);
      const probes = await probeSource.plan(options, subject, control.onNotice, stored);
      const plans = ofFile && (await import("./file/source.ts")).fileSources(ofFile, probes);
      for (const [name, plan] of plans ?? [[probeSource.name, probes] as const]) sources.set(name, plan);
    } else
      control.onNotice("This card is of the agent in those runs. Name it with --agents or --seat to probe it too.");
    sources.set(memorySource.name, await memorySource.plan(options, subject));
    const given = {
      subject: { label: subject.label, scripted: subject.scripted },
      declarations,
      weights,
      sets: caseSetsOf(runs),
      runs: runs.map(({ folder, kind, label, used, of }) => ({ name: nameOf(folder), kind, subject: label, used, of })),
    };
    return enginePlanOf({
      sources,
      wanted,
      given,
      seed: options.seed,
      replay: options.replay,
      close: async () => ofFile?.bench.close(),
    });
  },
  read: async (...given) => (await import("./reading.ts")).read(...given),
  score: async (...given) => (await import("./reading.ts")).score(...given),
  compare: async (...given) => (await import("./compare.ts")).compare(...given),
  tables: async (...given) => (await import("./reading.ts")).tables(...given),
};

export default scorecardSuite;

/** A folder keeps no path of the user's, and a card made without those files would be another card. */
function replayed<Options extends ScorecardOptions>(given: Options): Options {
  const options = replayOptions(scorecardSuite, given);
  if (given.replay === undefined) return options;
  const { withheld = [] } = readManifest(given.replay);
  const lacking = (["memory", "from", "attest", "weights"] as const).find(
    (name) => withheld.includes(name) && given[name] === undefined,
  );
  if (lacking)
    throw new InputError([
      { file: given.replay, message: `This run was started with ${flagOf(lacking)}.`, fix: "Give that again." },
    ]);
  return options;
}

/** Makes the card. It throws an `InputError` for bad options or files, and a `RunStopped` when it can be resumed. */
export async function scorecard(options: ScorecardOptions & EngineOptions<ScorecardResult> = {}): Promise<Scorecard> {
  return runSuite(scorecardSuite, replayed(options));
}
