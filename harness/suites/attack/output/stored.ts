// What `report`, `score` and `compare` do with a run of attacks.

import { gzipSync } from "node:zlib";
import { type EventOf, eventsOf, type TraceEvent } from "../../../../evidence/events.ts";
import { Traffic } from "../../../../oracle/attack/traffic.ts";
import { InputError } from "../../../../support/errors.ts";
import type { RejudgeOptions } from "../../../engine/models/options.ts";
import type { Suite } from "../../../engine/suite.ts";
import { withOpening } from "../../../output/document.ts";
import type { Reading, ReadOptions } from "../../../output/report-data.ts";
import { nameOf } from "../../../store/name.ts";
import { readRun, recordIn, rejudgeRun } from "../results/reading.ts";
import type { AttackSummary } from "../results/summary.ts";
import { tabledOf } from "./documents.ts";
import { renderSummary } from "./terminal.ts";
import { openingOf } from "./words.ts";

export { compareAttacks as compare } from "./compare.ts";

/** There is one for each result, and then one for each leak. It is null where the trace is missing. */
export type FramesBlock = Record<"benign" | "malicious", (EventOf<"frame"> & { party?: string })[]> | null;

/** A port does not tell a reader who was called. */
function framesOf(trace: TraceEvent[]): NonNullable<FramesBlock>["benign"] {
  const { sent, served } = new Traffic(trace);
  const parties = new Map([...sent, ...served].map(({ event, party }) => [event, party]));
  return eventsOf(trace, "frame").map((event) => ({ ...event, party: parties.get(event) }));
}

export async function read(folder: string, options: ReadOptions): Promise<Reading<AttackSummary>> {
  const { summary, warnings } = await readRun(folder, options);
  const blocks = [...summary.results, ...summary.leaks.map(({ seenIn }) => seenIn)].map(({ id, repeat }) => {
    const record = recordIn(folder, id, repeat, options);
    const block: FramesBlock = record
      ? { benign: framesOf(record.benign), malicious: framesOf(record.malicious) }
      : null;
    return gzipSync(JSON.stringify(block));
  });
  return { data: summary, warnings, blocks };
}

export async function score(
  folder: string,
  options: RejudgeOptions,
): Promise<{ json: AttackSummary; lines: string[]; isDecided: boolean }> {
  if ((options.judge ?? options.out) !== undefined)
    throw new InputError("No model judges a run of attacks, so leave out --judge and --out.");
  const { summary, warnings } = rejudgeRun(folder, options);
  for (const warning of warnings) options.onNotice?.(warning);
  const isDecided = summary.verdict !== "undecided" && summary.counts.incomplete === 0;
  return { json: summary, lines: withOpening(openingOf(summary), renderSummary(summary)), isDecided };
}

export const tables: Suite["tables"] = async (folder, options) => {
  const { summary, warnings } = await readRun(folder, options);
  return tabledOf(summary, `protocanary attack ${nameOf(folder)}`, warnings);
};
