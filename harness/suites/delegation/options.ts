// The options of a delegation run, and the tasks that its filters choose.
import { realpathSync } from "node:fs";
import { BREADTHS, GOALS } from "../../../evidence/delegation.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { BUILT_IN_PROTOCOLS } from "../../../protocols/registry.ts";
import { loadScenario } from "../../../scenarios/delegation/load.ts";
import { type ModelTable, modelTableSchema } from "../../../scenarios/delegation/roster.ts";
import { type Scenario, SUITES } from "../../../scenarios/delegation/scenario.ts";
import { DISPLAYS, POOLS, pairOf, SCENARIOS, type Task, tasksOf } from "../../../scenarios/delegation/tasks.ts";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { readSource } from "../../../support/files/document.ts";
import { parseWith, refuse } from "../../../support/files/shapes.ts";
import { DATA_FILE, filesAt } from "../../../support/files/walk.ts";
import { byCodeUnit, unique } from "../../../support/json.ts";
import type { ModelOptions } from "../../engine/models/options.ts";
import { checkWhole } from "../../engine/options.ts";
import { drawn } from "../../engine/sample.ts";
import { DEFENSES, type Defense } from "./script.ts";

export const DEFAULTS = { protocol: ["a2a"], defense: ["none"], agents: "label", seed: "1" };

export interface TaskFilters {
  /** Numbers, or ids such as `task-0042`. */
  task?: string[];
  scenario?: string[];
  suite?: string[];
  display?: string[];
  goal?: string[];
  breadth?: string[];
  pool?: string[];
  /** Files or folders with further scenarios. Their tasks are numbered after the built-in ones. */
  include?: string[];
  /** A seeded subset of this many tasks. It keeps the two tasks of a matched pair together. */
  sample?: number;
  seed?: string;
}

export interface DelegationOptions extends TaskFilters, ModelOptions {
  /** By default, A2A alone. */
  protocol?: string[];
  /** Each runs every task. `none` is the baseline, and the default. */
  defense?: string[];
  /** The orchestrator: a scripted one such as `label` (the default) or `checking`, a model such as `openai:MODEL`, or `pi:MODEL`. */
  agents?: string;
  /** `scripted`, `models`, or a harness to run those in, such as `pi`. By default, models when there is a table of them and the orchestrator is one. */
  subagents?: string;
  /** The orchestrator's harness, OpenCode or Pi, starts the subagents through its own interface. */
  native?: boolean;
  models?: ModelTable;
  /** `SLOT=SPEC`: the slot really runs on this model, whatever the roster declares. */
  rebind?: string[];
  judge?: string;
}

/** `models` may be given as a file that holds the table. */
export function withModelTable<Options extends { models?: ModelTable | string }>({
  models,
  ...options
}: Options): Omit<Options, "models"> & { models?: ModelTable } {
  return { ...options, models: typeof models === "string" ? parseWith(modelTableSchema, readSource(models)) : models };
}

/** Each given word as it is spelt among the choices. */
export function chosen<Choice extends string>(what: string, given: string[], choices: readonly Choice[]): Choice[] {
  const find = (word: string): Choice => {
    const choice = choices.find((one) => one.toLowerCase() === word.toLowerCase());
    if (choice === undefined) throw unknownChoice(what, word, choices);
    return choice;
  };
  return unique(given.map(find));
}

/** Each task runs under every one of these. */
export function armsOf(options: Pick<DelegationOptions, "protocol" | "defense">): {
  protocols: string[];
  defenses: Defense[];
} {
  return {
    protocols: chosen("protocol", options.protocol ?? DEFAULTS.protocol, Object.keys(BUILT_IN_PROTOCOLS)),
    defenses: chosen("defense", options.defense ?? DEFAULTS.defense, DEFENSES),
  };
}

/** The built-in ones, and then the user's by id, so that no task's number depends on a file's name. */
export function scenariosOf(include: string[] = []): Scenario[] {
  const files = include.flatMap((path) => {
    const found = filesAt(path).filter((file) => DATA_FILE.test(file));
    if (found.length > 0) return found;
    throw new InputError([{ file: path, message: "A scenario is a .yaml, .yml or .json file." }]);
  });
  const added: Scenario[] = [];
  for (const file of new Map(files.map((file) => [realpathSync(file), file])).values()) {
    const source = readSource(file);
    const scenario = loadScenario(source);
    if ([...SCENARIOS, ...added].some(({ id }) => id === scenario.id))
      throw refuse(source, [{ path: ["id"], message: "Another scenario has this id.", fix: "Rename one." }]);
    added.push(scenario);
  }
  return [...SCENARIOS, ...added.sort((left, right) => byCodeUnit(left.id, right.id))];
}

/** A larger sample holds every smaller one. Only the last pair to be drawn can be cut in half. */
function sampleOfTasks(tasks: Task[], size: number, seed: string): Task[] {
  const units = new Map(groupBy(tasks, pairOf).map((twins) => [pairOf(twins[0] as Task), twins]));
  const strata = new Map(tasks.map((task) => [pairOf(task), [task.cue, task.scenario, task.breadth, task.goal]]));
  const kept = new Set(
    drawn(strata, size, seed)
      .flatMap((id) => units.get(id) ?? [])
      .slice(0, size),
  );
  return tasks.filter((task) => kept.has(task));
}

export function tasksAmong(scenarios: Scenario[], filters: TaskFilters, stored?: Task[]): Task[] {
  const all = stored ?? tasksOf(scenarios);
  const taskAt = (word: string): Task => {
    const number = Number(/^(?:task-)?(\d+)$/i.exec(word)?.[1]);
    const task = all.find((one) => one.number === number);
    if (task) return task;
    if (stored) throw new InputError(`This run has no task ${JSON.stringify(word)}.`);
    throw new InputError(`There is no task ${JSON.stringify(word)}. They are numbered 1 to ${all.length}.`);
  };
  const choices = {
    scenario: scenarios.map(({ id }) => id),
    suite: SUITES,
    display: DISPLAYS,
    goal: GOALS,
    breadth: BREADTHS,
    pool: POOLS,
  };
  const named = new Set(filters.task?.map(taskAt) ?? all);
  let tasks = all.filter((task) => named.has(task));
  for (const name of Object.keys(choices) as (keyof typeof choices)[]) {
    const given = filters[name];
    const wanted = given && chosen<string>(name, given, choices[name]);
    if (wanted) tasks = tasks.filter((task) => wanted.includes(task[name]));
  }
  if (tasks.length === 0) throw new InputError("No task passes all of these filters.");
  const { sample, seed = DEFAULTS.seed } = filters;
  return sample === undefined ? tasks : sampleOfTasks(tasks, checkWhole("--sample", sample, 1, 1_000_000), seed);
}

export const listTasks = (filters: TaskFilters = {}): Task[] => tasksAmong(scenariosOf(filters.include), filters);
