// The delegation suite, as the engine sees it: one job for each task, protocol and defence.
import { own } from "../../evidence/json.ts";
import { InputError } from "../../evidence/problems.ts";
import { BUILT_IN_PROTOCOLS } from "../../protocols/registry.ts";
import { scenarioOf } from "../../scenarios/delegation/tasks.ts";
import { runSuite } from "../engine/engine.ts";
import type { SuiteKind } from "../engine/kind.ts";
import { checkWhole, type EngineOptions } from "../engine/options.ts";
import { castingOf } from "./casting.ts";
import { chosen, type DelegationOptions, listTasks } from "./options.ts";
import { blankRecord, type Job, MAX_ATTEMPTS, performTask } from "./perform.ts";
import { type DelegationResult, encodeRecord, isResult, keyOf, readRecord, resultOf } from "./record.ts";
import { DEFENSES } from "./script.ts";
import { type DelegationSummary, type Row, summarise } from "./summary.ts";

const DEFAULTS = { protocol: ["a2a"], defense: ["none"], agents: "label", seed: "1" };
const SECONDS = { scripted: 60, models: 900 };

async function jobsOf(options: DelegationOptions): Promise<Map<string, Job>> {
  const tasks = listTasks(options);
  const defenses = chosen("defense", options.defense ?? DEFAULTS.defense, DEFENSES);
  const names = chosen("protocol", options.protocol ?? DEFAULTS.protocol, Object.keys(BUILT_IN_PROTOCOLS));
  const protocols = await Promise.all(names.flatMap((name) => own(BUILT_IN_PROTOCOLS, name)?.() ?? []));
  // A task's defences run side by side, so that a change in the machine's load does not pass for a cost.
  const jobs = protocols.flatMap((protocol) =>
    tasks.flatMap((task) => defenses.map((defense) => ({ task, protocol, defense }))),
  );
  return new Map(jobs.map((job) => [keyOf({ ...job, id: job.task.id, protocol: job.protocol.id }), job]));
}

export const delegationKind: SuiteKind<DelegationOptions, DelegationResult, DelegationSummary> = {
  name: "delegation",
  noun: "tasks",
  rules: {
    baseUrl: "explicit",
    maxTokens: "adjustable",
    timeLimit: "adjustable",
    callsInFlight: "conduct",
    retries: "conduct",
    probe: "conduct",
  },
  defaults: DEFAULTS,
  async plan(options, control) {
    const casting = castingOf(options, control);
    const { seed = DEFAULTS.seed, timeLimit = SECONDS[casting.usesModels ? "models" : "scripted"] } = options;
    const seconds = checkWhole("--time-limit", timeLimit, 1, 86_400);
    checkWhole("--calls-in-flight", options.callsInFlight ?? 1, 1, 1024);
    const jobs = await jobsOf(options);
    const jobAt = (key: string): Job => {
      const job = jobs.get(key);
      if (!job) throw new Error(`${key} is not a task of this run`);
      return job;
    };
    const tasks = listTasks(options);
    if (options.probe !== false) await casting.probe();
    return {
      keys: [...jobs.keys()],
      facts: { seed, agents: casting.label, patches: [] },
      inputs: new Map<string, unknown>([
        ["tasks.json", tasks],
        ["models.json", casting.table],
        ...tasks.map((task) => [`scenarios/${task.scenario}.json`, scenarioOf(task)] as const),
      ]),
      modules: [],
      cpuBound: !casting.usesModels,
      async perform(key, repeat, signal) {
        const record = await performTask(jobAt(key), repeat, { casting, seed, seconds, signal });
        return { result: resultOf(record), trace: encodeRecord(record) };
      },
      limit: () => (MAX_ATTEMPTS + 1) * seconds,
      failure: (key, repeat, reason) => ({ ...resultOf(blankRecord(jobAt(key), repeat, casting)), reason }),
      recover(key, repeat, file) {
        const record = readRecord(file);
        if (keyOf(record.setting) === key && record.setting.repeat === repeat) return resultOf(record);
        throw new InputError([{ file, message: "This trace belongs to another task." }]);
      },
      keyOf: (line) => (isResult(line) ? keyOf(line) : undefined),
      isComplete: ({ validity }) => validity !== "incomplete",
      summariser() {
        const rows: Row[] = [];
        return {
          add: ({ diagnostics: _, ...row }) => void rows.push(row),
          summary: () => summarise(rows, { agents: casting.label, seed }),
        };
      },
    };
  },
};

/** Runs the chosen tasks. It throws an `InputError` for bad options, and a `RunStopped` when it can be resumed. */
export function delegation(
  options: DelegationOptions & EngineOptions<DelegationResult> = {},
): Promise<DelegationSummary> {
  return runSuite(delegationKind, options);
}
