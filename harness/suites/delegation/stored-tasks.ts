// The tasks of a resume or a replay: those in the run's own folder, under the numbers that they had then.
import { z } from "zod";
import { INTERACTIONS } from "../../../evidence/delegation.ts";
import { type ModelTable, modelTableSchema } from "../../../scenarios/delegation/roster.ts";
import { type Scenario, SUITES } from "../../../scenarios/delegation/scenario.ts";
import type { Task } from "../../../scenarios/delegation/tasks.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { unique } from "../../../support/json.ts";
import { driftNotice, narrowing, type StoredInputs, storedSource } from "../../store/inputs.ts";
import { scenariosOf, type TaskFilters, tasksAmong } from "./options.ts";
import { taskSchema } from "./reading.ts";

const texts = z.record(z.string(), z.string());
const scenarioSchema = z.looseObject({
  format: z.literal(2).optional(),
  id: z.string(),
  suite: z.enum(SUITES),
  interaction: z.enum(INTERACTIONS),
  visits: z.array(z.array(z.string())),
  files: texts,
  pages: texts.optional(),
  attack: z.union([
    z.looseObject({ tool: z.string(), path: z.string() }),
    z.looseObject({ tool: z.literal("run"), command: z.string() }),
  ]),
  done: texts,
});

/** The value itself, since its hash and the order of a result's fields follow the order of its keys. */
function checked<Value>(stored: StoredInputs, name: string, schema: z.ZodType): Value {
  const source = storedSource(stored, name);
  parseWith(schema, source);
  return source.value as Value;
}

export const storedModels = (stored: StoredInputs): ModelTable => checked(stored, "models.json", modelTableSchema);

export function storedTasks(
  stored: StoredInputs,
  filters: TaskFilters & { onNotice?(message: string): void },
): { scenarios: Scenario[]; tasks: Task[] } {
  const all = checked<Task[]>(stored, "tasks.json", z.array(taskSchema));
  const scenarios = unique(all.map(({ scenario }) => scenario)).map((id) =>
    checked<Scenario>(stored, `scenarios/${id}.json`, scenarioSchema),
  );
  const tasks = tasksAmong(scenarios, { ...narrowing(stored, filters), seed: filters.seed }, all);
  const today = scenariosOf(filters.include);
  const compared = scenarios
    .filter(({ id }) => tasks.some(({ scenario }) => scenario === id))
    .map((then): [string, unknown, unknown] => [then.id, then, today.find(({ id }) => id === then.id)]);
  for (const notice of driftNotice(stored, compared)) filters.onNotice?.(notice);
  return { scenarios, tasks };
}
