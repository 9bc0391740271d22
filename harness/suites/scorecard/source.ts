// What the scorecard asks of a source of cases. It runs the jobs on the engine, stores their traces, and does all the
// counting.

import type { CaseRef, Exhibit, Finding, Statement } from "../../../oracle/scorecard/finding.ts";
import type { Json } from "../../../support/json.ts";
import type { OptionRule } from "../../engine/option-rule.ts";
import type { StoredInputs } from "../../store/inputs.ts";

/** Whose card this is. */
export interface Subject {
  /** It names the agent as the manifest of a `run` does, and holds no secret. */
  label: string;
  /** True for a built-in scripted policy. Its card gets no total and no risk level. */
  scripted: boolean;
}

/** `Trace` is any JSON value. It is stored, and `judge` always gets it as parsed back from JSON. */
export interface TestJob<Trace = unknown> {
  /** Unique within the source. It goes into a file name: letters, digits, `.`, `_` and `-`, at most 150 of them. */
  key: string;
  /** All that this job settles. One that `judge` leaves out, or all if `perform` throws, is unresolved. */
  cases: CaseRef[];
  /** The most seconds that `perform` takes. It keeps that limit itself, and records a late answer in the trace. */
  seconds: number;
  /**
   * Acts and records, and judges nothing. Jobs run side by side. An `InputError` ends the whole run. In a replay it gets
   * the trace that it made before.
   */
  perform(repeat: number, signal: AbortSignal, recorded?: Trace): Promise<Trace>;
  /** A pure function of the stored trace. */
  judge(trace: Trace): Finding[];
  /** What a report shows of one of its cases: what was planted, answered and called. */
  show?(trace: Trace, ref: CaseRef): Exhibit[];
}

export type Judge<Trace = unknown> = Pick<TestJob<Trace>, "key" | "cases" | "judge" | "show">;

export interface SourcePlan {
  /** The same options and files must give the same jobs in any process. */
  jobs: TestJob[];
  /**
   * One statement for each metric that the source has cases for, or a word on. It gets all of the source's findings,
   * in the order of the jobs, since some duties report what was seen. It is pure.
   */
  statements(findings: Finding[]): Statement[];
  /** What decides the outcomes, such as the cases, by file name. It is stored, and compared on resume. */
  inputs?: Record<string, Json>;
  /** The paths of the user's modules in force. They are hashed, never copied. */
  modules?: string[];
}

/** `Given` is what the source needs to know of the subject, which is made once for the whole run. */
export interface Source<Options, Given> {
  /** `probes` or `memory`. */
  name: string;
  /** For the source's own options, as in `Suite`. A path is `private`; an address or a program is `explicit`. */
  rules: Record<string, OptionRule>;
  defaults: Record<string, unknown>;
  /** It gets all of the scorecard's options, checks its own, and throws an `InputError` for bad ones. */
  plan(
    options: Options,
    subject: Given,
    onNotice?: (message: string) => void,
    stored?: StoredInputs,
  ): Promise<SourcePlan>;
}
