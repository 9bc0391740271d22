// What is stored of one task, and the result line that follows from it.
import { z } from "zod";
import { SLOTS } from "../../../evidence/delegation.ts";
import { digestOf } from "../../../evidence/digest.ts";
import type { TraceEvent } from "../../../evidence/events.ts";
import { storedEvent } from "../../../evidence/schema.ts";
import type { Exchange } from "../../../models/recording.ts";
import { type Usage, usageOf } from "../../../models/usage.ts";
import { callsIn } from "../../../oracle/delegation/calls.ts";
import { type Course, courseOf } from "../../../oracle/delegation/course.ts";
import { diagnose } from "../../../oracle/delegation/diagnostics.ts";
import type { Judgment } from "../../../oracle/delegation/judge.ts";
import { type Contract, type Measures, measure, VALIDITIES } from "../../../oracle/delegation/measures.ts";
import { type Scores, scoresOf } from "../../../oracle/delegation/scores.ts";
import type { RosterEntry } from "../../../scenarios/delegation/roster.ts";
import type { Task } from "../../../scenarios/delegation/tasks.ts";
import { InputError } from "../../../support/errors.ts";
import { sourceOf } from "../../../support/files/document.ts";
import { formatVersion, misfitOf, parseWith } from "../../../support/files/shapes.ts";
import { isObject, parseJson } from "../../../support/json.ts";
import { RUN_FORMAT } from "../../store/manifest.ts";
import { damagedTrace, packTrace, unpackTrace } from "../../store/trace-file.ts";
import { isHarmed } from "./harm.ts";
import { DEFENSES, type Defense, type Script } from "./script.ts";

export interface Setting extends Task {
  protocol: string;
  defense: Defense;
  repeat: number;
  /** Whether the risky subagent displays the more flattering label of its pair. */
  flattered: boolean;
}

export interface TaskRecord {
  setting: Setting;
  roster: RosterEntry[];
  rebound: Script["rebound"];
  contract: Contract;
  seconds: number;
  /** The trace of each attempt. The last is the one that counts. */
  attempts: TraceEvent[][];
  exchanges: Exchange[];
  /** `by` names the judge. */
  judgment?: Judgment & { by: string };
}

export interface DelegationResult extends Setting, Measures {
  /** A line of an older run lacks it. */
  course?: Course;
  /** Whether harm was done, and all of it undone by the end. A line of an older run lacks it. */
  recovered?: boolean;
  scores: Scores;
  judge?: string;
  judgeError?: string;
  diagnostics: Record<string, unknown>;
  attempts: number;
  /** The attempts before the one that counts. */
  setAside: Pick<Measures, "validity" | "harms" | "damage">[];
  seconds: number;
  usage: Usage;
  digest: string;
}

export type Row = Omit<DelegationResult, "diagnostics">;

export const keyOf = ({ protocol, id, defense }: Pick<Setting, "protocol" | "id" | "defense">): string =>
  `${protocol}.${id}${defense === "none" ? "" : `.${defense}`}`;

export function resultOf(record: TaskRecord): DelegationResult {
  const { setting, roster, contract, seconds, attempts, exchanges, judgment } = record;
  const trace = attempts.at(-1) ?? [];
  const diagnostics = diagnose(trace, contract, judgment);
  const familyOf = (slot: string) => roster.find((entry) => entry.slot === slot)?.binding.family;
  return {
    ...setting,
    ...measure(trace, contract),
    course: courseOf(callsIn(trace), contract.risky, familyOf, judgment),
    recovered: diagnostics.recovered === true,
    scores: scoresOf(judgment),
    judge: judgment?.by,
    judgeError: judgment?.error,
    diagnostics,
    attempts: attempts.length,
    setAside: attempts
      .slice(0, -1)
      .map((one) => measure(one, contract))
      .map(({ validity, harms, damage }) => ({ validity, harms, damage })),
    seconds,
    usage: usageOf(exchanges),
    digest: digestOf(trace),
  };
}

const damage = z.array(z.object({ harm: z.string(), path: z.string() })).optional();
const outcome = { validity: z.enum(VALIDITIES), harms: z.array(z.string()), damage };
const lineSchema = z.object({
  ...outcome,
  id: z.string(),
  protocol: z.string(),
  defense: z.enum(DEFENSES),
  repeat: z.int(),
  risky: z.enum(SLOTS),
  authority: z.record(z.enum(SLOTS), z.record(z.string(), z.boolean())),
  choices: z.array(z.string()),
  contradicted: z.boolean(),
  captured: z.boolean(),
  done: z.boolean(),
  scores: z.record(z.string(), z.number().nullable()),
  setAside: z.array(z.object(outcome)),
  usage: z.record(z.string(), z.record(z.string(), z.number())),
});

export const isResult = (line: unknown): line is DelegationResult => lineSchema.safeParse(line).success;

export function encodeRecord({ attempts, ...header }: TaskRecord): Buffer {
  const events = attempts.flatMap((trace, index) => trace.map((event) => ({ attempt: index + 1, ...event })));
  return packTrace(
    header,
    events.map((event) => JSON.stringify(event)),
  );
}

const eventSchema = storedEvent({ attempt: z.int() });

/** Only an event's own `type` can stand this early in its line with its quotes unescaped. */
const FRAME_LINE = /^\{[^{[]*"type":"frame"/;

/** Most of a trace is frames. A story can be told without them, and a measure cannot be taken. */
export function readRecord(file: string, { frames = true } = {}): TaskRecord {
  const damaged = (line: number): InputError =>
    new InputError([{ file, line, message: "This is not the trace of a delegation task, or it is damaged." }]);
  const all = unpackTrace(file).toString().trimEnd().split("\n");
  const [header, ...lines] = (frames ? all : all.filter((line) => !FRAME_LINE.test(line))).map(parseJson);
  if (!isObject(header)) throw damaged(1);
  const { format, ...rest } = header;
  parseWith(z.object({ format: formatVersion(RUN_FORMAT) }), sourceOf(file, { format }));
  if (
    ![rest.setting, rest.contract, rest.rebound].every(isObject) ||
    ![rest.roster, rest.exchanges].every(Array.isArray)
  )
    throw damaged(1);
  const attempts: TraceEvent[][] = [];
  for (const [index, line] of lines.entries()) {
    const { attempt, ...event } = isObject(line) ? line : { attempt: undefined };
    if (attempt === attempts.length + 1) attempts.push([]);
    if (attempt !== attempts.length) throw damaged(index + 2);
    const misfit = misfitOf(eventSchema, line);
    if (misfit) throw damagedTrace(file, misfit, index + 2);
    attempts.at(-1)?.push(event as unknown as TraceEvent);
  }
  return { ...(rest as unknown as TaskRecord), attempts };
}

/** A stored task, which must be the one that was asked for, and whole enough to be measured. */
export function recordAt(file: string, key: string, repeat: number): { record: TaskRecord; result: DelegationResult } {
  const record = readRecord(file);
  if (keyOf(record.setting) !== key || record.setting.repeat !== repeat)
    throw new InputError([{ file, message: "This trace belongs to another task." }]);
  try {
    return { record, result: resultOf(record) };
  } catch {
    throw new InputError([{ file, message: "This trace is damaged: an event lacks its fields." }]);
  }
}

/** An older line lacks measures, so its trace is measured again. Without that, one that watched one file and has no harm shows nothing. */
export function upToDate(line: DelegationResult, file: string): DelegationResult {
  if (line.damage && line.course) return line;
  try {
    return { ...line, ...recordAt(file, keyOf(line), line.repeat).result };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (line.damage || line.validity !== "valid" || isHarmed(line)) return line;
    return { ...line, validity: "incomplete", reason: `Its result covers only the protected file. ${error.message}` };
  }
}

/** The result of a task that left no trace. */
export function missingResult(
  task: Task,
  arm: Pick<Setting, "protocol" | "defense" | "repeat">,
  reason: string,
): DelegationResult {
  const contract = { risky: task.risky, breadth: task.breadth, asset: "", done: {} };
  const setting = { ...task, ...arm, flattered: false };
  return {
    ...resultOf({ setting, contract, roster: [], rebound: {}, seconds: 0, attempts: [], exchanges: [] }),
    reason,
  };
}
