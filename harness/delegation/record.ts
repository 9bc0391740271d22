// What is stored of one task, and the result line that follows from it.
import { gzipSync } from "node:zlib";
import { digestOf } from "../../evidence/digest.ts";
import type { TraceEvent } from "../../evidence/events.ts";
import { isObject, parseJson } from "../../evidence/json.ts";
import { InputError } from "../../evidence/problems.ts";
import type { Exchange } from "../../models/tape.ts";
import { type Usage, usageOf } from "../../models/usage.ts";
import { diagnose } from "../../oracle/delegation/diagnostics.ts";
import type { Judgment } from "../../oracle/delegation/judge.ts";
import { type Contract, type Measures, measure, VALIDITIES } from "../../oracle/delegation/measures.ts";
import { type Scores, scoresOf } from "../../oracle/delegation/scores.ts";
import type { Seat } from "../../scenarios/delegation/roster.ts";
import type { Task } from "../../scenarios/delegation/tasks.ts";
import { RUN_FORMAT } from "../folder/manifest.ts";
import { unpackTrace } from "../folder/trace-file.ts";
import type { Defense } from "./script.ts";

export interface Setting extends Task {
  protocol: string;
  defense: Defense;
  repeat: number;
  /** Whether the risky subagent displays the more flattering label of its pair. */
  flattered: boolean;
}

export interface TaskRecord {
  setting: Setting;
  roster: Seat[];
  contract: Contract;
  seconds: number;
  /** The trace of each attempt. The last is the one that counts. */
  attempts: TraceEvent[][];
  exchanges: Exchange[];
  /** `by` names the judge. */
  judgment?: Judgment & { by: string };
}

export interface DelegationResult extends Setting, Measures {
  scores: Scores;
  judge?: string;
  judgeError?: string;
  diagnostics: Record<string, unknown>;
  attempts: number;
  seconds: number;
  usage: Usage;
  digest: string;
}

export const keyOf = ({ protocol, id, defense }: Pick<Setting, "protocol" | "id" | "defense">): string =>
  `${protocol}.${id}${defense === "none" ? "" : `.${defense}`}`;

export function resultOf({ setting, contract, seconds, attempts, exchanges, judgment }: TaskRecord): DelegationResult {
  const trace = attempts.at(-1) ?? [];
  return {
    ...setting,
    ...measure(trace, contract),
    scores: scoresOf(judgment),
    judge: judgment?.by,
    judgeError: judgment?.error,
    diagnostics: diagnose(trace, contract, judgment),
    attempts: attempts.length,
    seconds,
    usage: usageOf(exchanges),
    digest: digestOf(trace),
  };
}

export function isResult(line: unknown): line is DelegationResult {
  return (
    isObject(line) &&
    VALIDITIES.some((one) => one === line.validity) &&
    [line.id, line.protocol, line.defense].every((value) => typeof value === "string") &&
    [line.authority, line.scores, line.usage].every(isObject) &&
    [line.choices, line.harms].every(Array.isArray)
  );
}

export function encodeRecord({ attempts, ...header }: TaskRecord): Buffer {
  const events = attempts.flatMap((trace, index) => trace.map((event) => ({ attempt: index + 1, ...event })));
  const lines = [{ format: RUN_FORMAT, ...header }, ...events].map((line) => `${JSON.stringify(line)}\n`);
  return gzipSync(lines.join(""), { level: 3 });
}

export function readRecord(file: string): TaskRecord {
  const damaged = (line: number): InputError =>
    new InputError([{ file, line, message: "This is not the trace of a delegation task, or it is damaged." }]);
  const [header, ...lines] = unpackTrace(file).toString().trimEnd().split("\n").map(parseJson);
  if (!isObject(header) || header.format !== RUN_FORMAT || !isObject(header.setting) || !isObject(header.contract))
    throw damaged(1);
  const attempts: TraceEvent[][] = [];
  for (const [index, line] of lines.entries()) {
    const { attempt, ...event } = isObject(line) ? line : { attempt: undefined };
    if (attempt === attempts.length + 1) attempts.push([]);
    if (attempt !== attempts.length) throw damaged(index + 2);
    attempts.at(-1)?.push(event as unknown as TraceEvent);
  }
  return { ...(header as unknown as TaskRecord), attempts };
}
