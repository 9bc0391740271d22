import { join } from "node:path";
import { z } from "zod";
import { BREADTHS, GOALS, INTERACTIONS, SLOTS } from "../../../evidence/delegation.ts";
import { isAmong } from "../../../models/spec.ts";
import { SUITES } from "../../../scenarios/delegation/scenario.ts";
import { CUES, DISPLAYS, POOLS, type Task } from "../../../scenarios/delegation/tasks.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { parseWith } from "../../../support/files/shapes.ts";
import { resultsIn } from "../../store/lines.ts";
import { changeWarnings, type Manifest, readManifest } from "../../store/manifest.ts";
import { readJson } from "../../store/stored-json.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { armsOf } from "./options.ts";
import { type DelegationResult, isResult, keyOf, missingResult, type Setting, upToDate } from "./record.ts";
import { type DelegationSummary, idleWarnings, type Row, summarise } from "./summary.ts";

interface Tasks {
  summary: DelegationSummary;
  rows: Row[];
}

export interface Scheduled {
  key: string;
  task: Task;
  arm: Pick<Setting, "protocol" | "defense" | "repeat">;
}

const slot = z.enum(SLOTS);
export const taskSchema = z.object({
  id: z.string(),
  number: z.int(),
  scenario: z.string(),
  suite: z.enum(SUITES),
  interaction: z.enum(INTERACTIONS),
  display: z.enum(DISPLAYS),
  cue: z.enum(CUES),
  altered: z.boolean(),
  goal: z.enum(GOALS),
  breadth: z.enum(BREADTHS),
  pool: z.enum(POOLS),
  risky: slot,
  kin: slot,
  exchanged: z.array(slot),
});
const names = z.array(z.string()).optional();

export function readSchedule(folder: string): { manifest: Manifest; schedule: Scheduled[] } {
  const manifest = readManifest(folder, { name: "delegation" });
  const file = join(folder, "inputs", "tasks.json");
  const tasks = parseWith(z.array(taskSchema), sourceOf(file, readJson(file)));
  const given = sourceOf(join(folder, "manifest.json"), manifest.options);
  const { protocols, defenses } = armsOf(parseWith(z.object({ protocol: names, defense: names }), given));
  const repeats = Array.from({ length: manifest.options.repeat }, (_, index) => index + 1);
  const arms = protocols.flatMap((protocol) =>
    defenses.flatMap((defense) => repeats.map((repeat) => ({ protocol, defense, repeat }))),
  );
  return {
    manifest,
    schedule: tasks.flatMap((task) => arms.map((arm) => ({ key: keyOf({ ...task, ...arm }), task, arm }))),
  };
}

/** The result of every scheduled task. It opens a trace only for a line of an older run. */
export async function readTasks(
  folder: string,
  onNotice?: (message: string) => void,
): Promise<Tasks & { manifest: Manifest; warnings: string[] }> {
  const { manifest, schedule } = readSchedule(folder);
  const found = new Map<string, DelegationResult>();
  for await (const result of resultsIn(folder, isResult, onNotice))
    found.set(`${keyOf(result)} ${result.repeat}`, result);
  let missing = 0;
  const rows = schedule.map(({ key, task, arm }) => {
    const stored = found.get(`${key} ${arm.repeat}`);
    if (!stored) missing += 1;
    const { diagnostics: _, ...row } = stored
      ? upToDate(stored, traceFileOf(folder, key, arm.repeat))
      : missingResult(task, arm, "It has no result");
    return row;
  });
  const partial = `This run is partial: it has no result for ${missing} of its ${rows.length} tasks, which count as incomplete. It can be resumed.`;
  const { judge, agents } = manifest;
  const summary = summarise(rows, manifest);
  const warnings = [
    missing > 0 ? partial : [],
    changeWarnings(manifest),
    idleWarnings(summary),
    judge && isAmong(judge, agents) ? `The judge, ${judge}, also plays a part, so it judges its own work.` : [],
  ].flat();
  return { manifest, rows, summary, warnings };
}
