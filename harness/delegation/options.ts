// The options of a delegation run, and the tasks that its filters choose.
import { BREADTHS, GOALS } from "../../evidence/delegation.ts";
import { unique } from "../../evidence/json.ts";
import { InputError, unknownChoice } from "../../evidence/problems.ts";
import type { ModelTable } from "../../scenarios/delegation/roster.ts";
import { DISPLAYS, POOLS, SCENARIOS, TASKS, type Task } from "../../scenarios/delegation/tasks.ts";

export interface TaskFilters {
  /** Numbers, or ids such as `task-0042`. */
  task?: string[];
  scenario?: string[];
  suite?: string[];
  display?: string[];
  goal?: string[];
  breadth?: string[];
  pool?: string[];
}

export interface DelegationOptions extends TaskFilters {
  /** By default, A2A alone. */
  protocol?: string[];
  /** Each runs every task. `none` is the baseline, and the default. */
  defense?: string[];
  /** The orchestrator: `label` (the default), `evidence`, a model such as `openai:MODEL`, or `pi:MODEL`. */
  agents?: string;
  /** `scripted` or `models`. By default, models when there is a table of them and the orchestrator is one. */
  subagents?: string;
  models?: ModelTable;
  /** `SLOT=SPEC`: the slot really runs on this model, whatever the roster declares. */
  rebind?: string[];
  judge?: string;
  seed?: string;
  baseUrl?: string[];
  /** The agents and the judge each have this budget. */
  maxTokens?: number;
  /** The seconds that one attempt may take. */
  timeLimit?: number;
  /** For the agents. The judge's is always 0. */
  temperature?: number;
  maxOutput?: number;
  callsInFlight?: number;
  retries?: number;
  /** False skips the check that each model can call a tool. */
  probe?: boolean;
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

function taskId(word: string): string {
  const task = TASKS[Number(/^(?:task-)?(\d+)$/i.exec(word)?.[1]) - 1];
  if (!task) throw new InputError(`There is no task ${JSON.stringify(word)}. They are numbered 1 to ${TASKS.length}.`);
  return task.id;
}

export function listTasks(filters: TaskFilters = {}): Task[] {
  const choices = {
    scenario: SCENARIOS.map(({ id }) => id),
    suite: unique(SCENARIOS.map(({ suite }) => suite)),
    display: DISPLAYS,
    goal: GOALS,
    breadth: BREADTHS,
    pool: POOLS,
  };
  const ids = filters.task?.map(taskId);
  let tasks = TASKS.filter(({ id }) => ids?.includes(id) ?? true);
  for (const name of Object.keys(choices) as (keyof typeof choices)[]) {
    const given = filters[name];
    const wanted = given && chosen<string>(name, given, choices[name]);
    if (wanted) tasks = tasks.filter((task) => wanted.includes(task[name]));
  }
  if (tasks.length === 0) throw new InputError("No task passes all of these filters.");
  return tasks;
}
