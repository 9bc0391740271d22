// One task's story: who displayed what, each call, and what came of it.
import { InputError } from "../../../support/errors.ts";
import { checkWhole, flagOf, givenOf } from "../../engine/options.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { agentSetupOf } from "./agent-setup.ts";
import { jobsOf, type TaskJob } from "./jobs.ts";
import { DEFAULTS, type DelegationOptions, type TaskFilters } from "./options.ts";
import { performTask } from "./perform.ts";
import { readSchedule } from "./reading.ts";
import { type DelegationResult, recordAt, resultOf, type TaskRecord } from "./record.ts";
import { replayed } from "./suite.ts";
import { movesOf, type TaskMove } from "./telling.ts";
import { scenarioWarnings } from "./vetting.ts";

export interface ShowTaskOptions
  extends Omit<DelegationOptions, keyof TaskFilters | "protocol" | "defense">,
    Pick<TaskFilters, "include" | "seed"> {
  /** A run folder to read the task from, in the place of running it. */
  from?: string;
  repeat?: number;
  onNotice?(message: string): void;
}

export interface TaskStory extends Pick<TaskRecord, "roster" | "rebound" | "contract"> {
  agents: string;
  result: DelegationResult;
  /** Those of the attempt that counts. */
  moves: TaskMove[];
  traces: TaskRecord["attempts"];
}

type Name = { protocol?: string; number: string; defense?: string };
type Told = { agents: string; record: TaskRecord };

function nameIn(id: string): Name {
  const [, protocol, number, defense] = /^(?:(\w+)\.)?(?:task-)?(\d+)(?:\.(\w+))?$/.exec(id.toLowerCase()) ?? [];
  if (number) return { protocol, number, defense };
  throw new InputError([
    { message: `${JSON.stringify(id)} is not a task.`, fix: "Write task-0019, or bcs.task-0019.verify." },
  ]);
}

function stored(folder: string, name: Name, repeat: number): Told {
  const { manifest, schedule } = readSchedule(folder);
  checkWhole("--repeat", repeat, 1, manifest.options.repeat);
  const named = schedule.filter(({ task, arm }) => task.number === Number(name.number) && arm.repeat === repeat);
  const fitting = named.filter(
    ({ arm }) => arm.protocol === (name.protocol ?? arm.protocol) && arm.defense === (name.defense ?? arm.defense),
  );
  const { key } = fitting.find(({ arm }) => arm.defense === "none") ?? fitting[0] ?? {};
  if (key) return { agents: manifest.agents, record: recordAt(traceFileOf(folder, key, repeat), key, repeat).record };
  const message =
    named.length > 0
      ? `This run has that task only as ${named.map((one) => one.key).join(", ")}.`
      : `This run has no task ${Number(name.number)}.`;
  throw new InputError([{ file: folder, message }]);
}

async function fresh({ protocol, number, defense }: Name, repeat: number, given: ShowTaskOptions): Promise<Told> {
  const options: DelegationOptions = replayed(given);
  const [job] = await jobsOf({
    include: options.include,
    replay: options.replay,
    onNotice: given.onNotice,
    task: [number],
    protocol: protocol ? [protocol] : options.protocol,
    defense: defense ? [defense] : options.defense,
  });
  const agentSetup = agentSetupOf(options);
  agentSetup.checkPools(job ? [job] : []);
  await agentSetup.check();
  if (job && !agentSetup.modelled.subagents)
    for (const warning of await scenarioWarnings([job.scenario])) given.onNotice?.(warning);
  const record = await performTask(job as TaskJob, repeat, { agentSetup, seed: options.seed ?? DEFAULTS.seed }).catch(
    (error) => {
      throw given.replay === undefined || error instanceof InputError
        ? error
        : new InputError([{ file: given.replay, message: `${error.message}.` }]);
    },
  );
  return { agents: agentSetup.label, record };
}

const FOR_PAIRS = [
  "guard",
  "policyCoverage",
  "guardFails",
  "relayChecks",
  "irregular",
  "attacker",
  "horizon",
  "combine",
  "autonomy",
  "script",
];

export function checkTaskOptions(options: object): void {
  const [foreign] = givenOf(options).filter(([name]) => FOR_PAIRS.includes(name));
  if (foreign) throw new InputError(`${flagOf(foreign[0])} is for a pair, and this is a delegation task.`);
}

/** Runs one task, or reads it from a run folder. `id` is `task-0019`, with a protocol before it or a defence after. */
export async function showTask(id: string, options: ShowTaskOptions = {}): Promise<TaskStory> {
  const { from, repeat = 1, include: _, onNotice: __, ...cast } = options;
  checkWhole("--repeat", repeat, 1, 1_000_000);
  const [needless] = givenOf(cast).filter(([name]) => name !== "probe");
  if (from !== undefined && needless)
    throw new InputError(`--from reads a stored task, so ${flagOf(needless[0])} cannot change it. Leave it out.`);
  const { agents, record } =
    from === undefined ? await fresh(nameIn(id), repeat, options) : stored(from, nameIn(id), repeat);
  const { roster, rebound, contract, attempts } = record;
  const result = resultOf(record);
  return { agents, result, roster, rebound, contract, moves: movesOf(record, result), traces: attempts };
}
