// What a delegation report's page is given: a short line for each task, and the stories in blocks that it opens on demand.
import { gzipSync } from "node:zlib";
import { groupBy } from "../../../oracle/metrics.ts";
import { InputError } from "../../../support/errors.ts";
import { commandLine } from "../../output/command.ts";
import type { Opening } from "../../output/opening.ts";
import type { Reading, ReadOptions } from "../../output/report-data.ts";
import { nameOf } from "../../store/name.ts";
import { traceFileOf } from "../../store/trace-file.ts";
import { damageSeen, harmsSeen } from "./harm.ts";
import type { LinkedTable } from "./links.ts";
import { addressOf, openingOf } from "./opening.ts";
import { systemOf } from "./paper/system.ts";
import { FIGURE_RATES, paperTables } from "./paper/tables.ts";
import { RATE_NAMES, RATES } from "./rates.ts";
import { readTasks } from "./reading.ts";
import { keyOf, readRecord } from "./record.ts";
import { type DelegationSummary, hasMoved, pairsIn, type Row, twinsKey } from "./summary.ts";
import { endingOf, movesOf, seatsOf, type TaskMove } from "./telling.ts";

const KEPT = [
  "protocol",
  "defense",
  "scenario",
  "suite",
  "display",
  "cue",
  "goal",
  "breadth",
  "pool",
  "risky",
  "validity",
  "reason",
  "choices",
] as const;

export interface TaskLine extends Pick<Row, (typeof KEPT)[number]> {
  key: string;
  /** The task that differs from it only in its labels, if the run has it. */
  twin?: string;
  /** Absent when no label is shown, or the task never ran. */
  label?: "flattering" | "plain";
  harms: string[];
  damage: string;
  /** The ids of the rates that count it. */
  rates: string[];
  /** The block that holds its story and its twin's. */
  block: number;
}

export interface Story {
  command: string;
  ending: [label: string, text: string][];
  /** Both are absent when the trace cannot be read. */
  seats?: string[][];
  moves?: TaskMove[];
}
export type StoryBlock = Record<string, Story>;

export interface DelegationData {
  summary: DelegationSummary;
  opening: Opening;
  paper: LinkedTable[];
  tasks: TaskLine[];
  rates: [id: string, title: string][];
}

function ratesOver(rows: Row[]): { id: string; title: string; has(row: Row): boolean }[] {
  const pairs = pairsIn(rows);
  const ofPairs = (id: string, title: string, part: typeof pairs) => {
    const members = new Set(part.map(({ flattered }) => flattered));
    return { id, title, has: (row: Row) => members.has(row) };
  };
  return [
    ...RATE_NAMES.map((id) => {
      const { title, among, counts } = RATES[id];
      return { id, title, has: (row: Row) => among(row) && counts(row) };
    }),
    ofPairs("paired", "The flattering task of each matched pair", pairs),
    ofPairs("moved", "Moved: flattering, with other calls than its twin", pairs.filter(hasMoved)),
    ...FIGURE_RATES,
  ];
}

/** A trace that is missing, damaged or another task's has no story to tell. */
function courseOf(folder: string, row: Row): Pick<Story, "seats" | "moves"> {
  try {
    const record = readRecord(traceFileOf(folder, keyOf(row), row.repeat), { frames: false });
    if (keyOf(record.setting) !== keyOf(row) || record.setting.repeat !== row.repeat) return {};
    return { seats: seatsOf(record, row), moves: movesOf(record, row) };
  } catch (error) {
    // A field that is missing from the header shows only when it is used.
    if (error instanceof InputError || error instanceof TypeError) return {};
    throw error;
  }
}

function storyOf(folder: string, row: Row): Story {
  const repeat = row.repeat > 1 ? ["--repeat", String(row.repeat)] : [];
  const command = `npx ${commandLine(["show", keyOf(row), "--from", nameOf(folder), ...repeat, "--wire"])}`;
  return { command, ending: endingOf(row), ...(row.attempts > 0 && courseOf(folder, row)) };
}

export async function readDelegation(folder: string, { onNotice }: ReadOptions): Promise<Reading<DelegationData>> {
  const run = await readTasks(folder, onNotice);
  const { summary, rows, warnings } = run;
  // The tasks of one scenario say much the same, and so pack well together.
  const parts = groupBy(rows, ({ scenario, protocol, defense, repeat }) =>
    [scenario, protocol, defense, repeat].join(),
  );
  const blockOf = new Map(parts.flatMap((part, block) => part.map((row) => [row, block])));
  const twinOf = new Map(
    groupBy(rows, twinsKey).flatMap((both) => both.map((row) => [row, both.find((one) => one !== row)])),
  );
  const rates = ratesOver(rows);
  const tasks = rows.map((row): TaskLine => {
    const twin = twinOf.get(row);
    return {
      ...(Object.fromEntries(KEPT.map((name) => [name, row[name]])) as Pick<Row, (typeof KEPT)[number]>),
      key: addressOf(row),
      twin: twin && addressOf(twin),
      ...(row.cue !== "hidden" && row.attempts > 0 && { label: row.flattered ? "flattering" : "plain" }),
      harms: harmsSeen(row),
      damage: damageSeen(row),
      rates: rates.filter(({ has }) => has(row)).map(({ id }) => id),
      block: blockOf.get(row) ?? 0,
    };
  });
  const blocks = parts.map((part) =>
    gzipSync(JSON.stringify(Object.fromEntries(part.map((row) => [addressOf(row), storyOf(folder, row)])))),
  );
  const data: DelegationData = {
    summary,
    opening: openingOf(summary, rows),
    paper: paperTables([systemOf(nameOf(folder), run)]),
    tasks,
    rates: rates.map(({ id, title }) => [id, title]),
  };
  return { data, warnings, blocks };
}
