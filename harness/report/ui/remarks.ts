import type { ReportData } from "../model.ts";
import { agentsNote } from "../pairs/tables.ts";

/** What must travel with a figure that leaves the report. */
export const remarksOf = ({ warnings, run }: ReportData): string[] => [
  ...warnings,
  ...(run ? [agentsNote(run.agents)] : []),
];
