// Several delegation runs, read as the systems of one study.
import { realpathSync } from "node:fs";
import { InputError } from "../../../../support/errors.ts";
import { unique } from "../../../../support/json.ts";
import { settingsNote } from "../../../engine/settings.ts";
import type { Together } from "../../../engine/suite.ts";
import type { Opening } from "../../../output/opening.ts";
import { agentsNote } from "../../../output/rates.ts";
import type { ReadOptions } from "../../../output/report-data.ts";
import { nameOf } from "../../../store/name.ts";
import type { LinkedTable } from "../links.ts";
import { openingOfRuns } from "../opening.ts";
import { readTasks } from "../reading.ts";
import type { Row } from "../summary.ts";
import { systemOf } from "./system.ts";
import { type FigureRates, figureRates, paperRows, paperTables } from "./tables.ts";

export interface SystemsData {
  opening: Opening;
  tables: LinkedTable[];
  figures: FigureRates[];
}

const tasksIn = (rows: Row[]): string =>
  unique(rows.map(({ id, scenario }) => `${id} ${scenario}`))
    .sort()
    .join();

export async function together(folders: string[], { onNotice }: ReadOptions): Promise<Together<SystemsData>> {
  const runs = [];
  for (const folder of folders) runs.push({ folder, ...(await readTasks(folder, onNotice)) });
  const twice = folders.find((one, at) => folders.findIndex((other) => realpathSync(other) === realpathSync(one)) < at);
  if (twice) throw new InputError([{ file: twice, message: "This run is named twice.", fix: "Name it once." }]);
  const isAmbiguous = unique(folders.map(nameOf)).length < folders.length;
  const systems = runs.map((run, at) => ({
    ...systemOf(`${nameOf(run.folder)}${isAmbiguous ? ` (${at + 1})` : ""}`, run),
    ...{ agents: run.manifest.agents, settings: settingsNote(run.manifest), warnings: run.warnings },
  }));
  const differ = (what: string, values: unknown[]): string[] =>
    unique(values).length > 1 ? [`These runs differ in their ${what}, so a gap between them may come from that.`] : [];
  const warnings = [
    ...systems.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`)),
    ...differ(
      "tasks",
      systems.map(({ rows }) => tasksIn(rows)),
    ),
    ...differ(
      "judge",
      systems.flatMap(({ summary }) => summary.judge ?? []),
    ),
    ...differ(
      "version of protocanary",
      runs.map(({ manifest }) => manifest.version),
    ),
  ];
  const opening = openingOfRuns(systems);
  const figures = figureRates(systems);
  // This page holds no task for a figure to lead to.
  const tables = paperTables(systems, figures).map((table) => ({ ...table, links: [] }));
  const paragraphs = systems.map(({ name, agents, settings }) => `Run ${name}. ${agentsNote(agents)} ${settings}`);
  const { head, rows } = paperRows(systems, figures);
  const factsOf = (run: unknown): string[] => {
    const { agents = "", settings = "" } = systems.find(({ name }) => name === run) ?? {};
    return [agents, settings];
  };
  return {
    kind: "delegation-runs",
    data: { opening, tables, figures },
    document: { title: `protocanary delegation: ${folders.length} runs`, warnings, opening, paragraphs, tables },
    csv: { head: [...head, "agents", "settings"], rows: rows.map((row) => [...row, ...factsOf(row[1])]) },
  };
}
