import { modelTableSchema } from "../../../scenarios/delegation/roster.ts";
import { readSource } from "../../../scenarios/document.ts";
import { parseWith } from "../../../scenarios/shapes.ts";
import { type DelegationOptions, listTasks } from "../../delegation/options.ts";
import { type DelegationResult, keyOf } from "../../delegation/record.ts";
import type { DelegationSummary } from "../../delegation/summary.ts";
import { tablesOf } from "../../delegation/tables.ts";
import type { EngineOptions } from "../../engine/options.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { notice, printJson, printLines, table } from "../render/text.ts";
import { COMMAND, pasteable, sitting } from "../sitting.ts";

type Flags = Omit<DelegationOptions, "models"> &
  EngineOptions<DelegationResult> & { models?: string; list?: boolean; json?: boolean };

const LISTED = ["id", "scenario", "suite", "interaction", "display", "goal", "breadth", "pool", "risky"] as const;
const MAX_REASONS_SHOWN = 10;

function render(summary: DelegationSummary): string[] {
  const { settings: _, ...tables } = tablesOf(summary);
  const sections = Object.values(tables).flatMap(({ title, note, head, rows, labels }) =>
    rows.length === 0
      ? []
      : ["", title, ...table([head, ...rows.map((row) => row.map(String))], labels), ...(note ? [note] : [])],
  );
  return ["", `Agents: ${summary.agents}`, ...sections];
}

function progress(): EngineOptions<DelegationResult>["onResult"] {
  let reasons = 0;
  return (result, { done, total }) => {
    if (result.reason && ++reasons <= MAX_REASONS_SHOWN)
      notice(`${keyOf(result)} is ${result.validity}: ${result.reason}`);
    if (Math.floor((10 * done) / total) > Math.floor((10 * (done - 1)) / total)) notice(`${done}/${total} tasks`);
  };
}

export async function delegationCommand({ list, json, models: file, ...options }: Flags): Promise<ExitCode> {
  if (list) {
    const tasks = listTasks(options);
    if (json) printJson(tasks);
    else printLines(process.stdout, table([[...LISTED], ...tasks.map((task) => LISTED.map((name) => task[name]))]));
    return EXIT.done;
  }
  const models = file === undefined ? undefined : parseWith(modelTableSchema, readSource(file));
  const { delegation } = await import("../../delegation/kind.ts");
  return sitting("delegation", { ...options, json }, async (given) => {
    const summary = await delegation({ ...options, models, ...given, onResult: progress() });
    if (json) printJson(summary);
    else printLines(process.stdout, render(summary));
    notice(`\nSaved in ${given.out}. For a page to read:\n  ${COMMAND} report ${pasteable(given.out ?? "")}`);
    const { valid, incomplete, judgeErrors } = summary.overall;
    return valid > 0 && incomplete + judgeErrors === 0 ? EXIT.done : EXIT.undecided;
  });
}
