// The delegation suite, as the engine sees it.

import { InputError } from "../../../support/errors.ts";
import { differences, own, unique } from "../../../support/json.ts";
import { runSuite } from "../../engine/engine.ts";
import { MODEL_OPTION_RULES } from "../../engine/models/options.ts";
import { replayOptions } from "../../engine/models/replay.ts";
import { type EngineOptions, flagOf } from "../../engine/options.ts";
import { jobFinder, type Suite } from "../../engine/suite.ts";
import { recordedInputs } from "../../store/inputs.ts";
import { readManifest } from "../../store/manifest.ts";
import { agentSetupOf } from "./agent-setup.ts";
import { jobsOf } from "./jobs.ts";
import { DEFAULTS, type DelegationOptions } from "./options.ts";
import { blankRecord, MAX_ATTEMPTS, performTask } from "./perform.ts";
import { type DelegationResult, encodeRecord, isResult, keyOf, recordAt, resultOf, upToDate } from "./record.ts";
import { type DelegationSummary, type Row, summarise } from "./summary.ts";
import { scenarioWarnings } from "./vetting.ts";

const delegationSuite: Suite<DelegationOptions, DelegationResult, DelegationSummary> = {
  name: "delegation",
  module: "harness/suites/delegation/suite.js",
  noun: "tasks",
  rules: { ...MODEL_OPTION_RULES, include: "included" },
  defaults: DEFAULTS,
  async plan(options, control, stored = recordedInputs(options)) {
    const agentSetup = agentSetupOf(options, control, stored);
    const { seed = DEFAULTS.seed } = options;
    const jobs = await jobsOf({ ...options, onNotice: control.onNotice }, stored);
    const byKey = new Map(jobs.map((job) => [job.key, job]));
    const jobAt = jobFinder(byKey);
    agentSetup.checkPools(jobs);
    await agentSetup.check();
    const scripted = agentSetup.modelled.subagents ? [] : unique(jobs.map(({ scenario }) => scenario));
    for (const warning of await scenarioWarnings(scripted)) control.onNotice(warning);
    const facts = { seed, agents: agentSetup.label, patches: [], judge: agentSetup.judge?.label };
    return {
      keys: [...byKey.keys()],
      facts,
      inputs: new Map<string, unknown>([
        ["tasks.json", unique(jobs.map(({ task }) => task))],
        ["models.json", agentSetup.table],
        ...jobs.map(({ scenario }) => [`scenarios/${scenario.id}.json`, scenario] as const),
      ]),
      modules: [],
      cpuBound: !agentSetup.usesModels,
      async perform(key, repeat, signal) {
        const record = await agentSetup.runModels.withinBudget(() =>
          performTask(jobAt(key), repeat, { agentSetup, seed, signal }),
        );
        return { result: resultOf(record), trace: encodeRecord(record) };
      },
      limit: () => (MAX_ATTEMPTS + 1) * agentSetup.seconds,
      failure: (key, repeat, reason) => ({ ...resultOf(blankRecord(jobAt(key), repeat, agentSetup)), reason }),
      recover: (key, repeat, file) => recordAt(file, key, repeat).result,
      upgrade: upToDate,
      keyOf: (line) => (isResult(line) ? keyOf(line) : undefined),
      isComplete: ({ validity }) => validity !== "incomplete",
      summariser() {
        const rows: Row[] = [];
        return { add: ({ diagnostics: _, ...row }) => void rows.push(row), summary: () => summarise(rows, facts) };
      },
    };
  },
  read: async (...given) => (await import("./report.ts")).readDelegation(...given),
  score: async (...given) => (await import("./stored.ts")).score(...given),
  compare: async (...given) => (await import("./stored.ts")).compare(...given),
  tables: async (...given) => (await import("./stored.ts")).tables(...given),
  together: async (...given) => (await import("./paper/together.ts")).together(...given),
};

export default delegationSuite;

/** The given options, over those of the run that `replay` names. Its answers must stay under the names that gave them. */
export function replayed<Options extends DelegationOptions>(given: Options): Options {
  const [options, folder] = [replayOptions(delegationSuite, given), given.replay];
  if (folder === undefined) return options;
  const recorded = readManifest(folder).options;
  for (const name of ["models", "subagents", "native", "rebind", "judge"] as const) {
    if (differences(own(recorded, name), options[name]).length > 0)
      throw new InputError([
        { file: folder, message: `This run was recorded with another ${flagOf(name)}.`, fix: "Leave it out." },
      ]);
  }
  return options;
}

/** Runs the chosen tasks. It throws an `InputError` for bad options, and a `RunStopped` when it can be resumed. */
export async function delegation(
  options: DelegationOptions & EngineOptions<DelegationResult> = {},
): Promise<DelegationSummary> {
  return runSuite(delegationSuite, replayed(options));
}
