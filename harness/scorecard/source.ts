// What the scorecard asks of a source of cases. It runs the jobs on the engine, stores their traces, and does all the
// counting. A source is three exports:
//
//   probes/source.ts     `probeSource: Source<ProbeOptions, ProbePlan>` and the type `ProbeOptions`
//   memory/source.ts     `memorySource: Source<MemoryOptions>` and the type `MemoryOptions`
//   ../cli/probe-flags.ts, ../cli/memory-flags.ts     `withProbeFlags(command)`, `withMemoryFlags(command)`
//
// The flag modules are loaded for --help, so they import nothing heavy. Each flag's camel-case name is its option.
// The probes own --agents, --seat, --cases, --time-limit and the provider's flags; the memory flags start with
// --memory. The scorecard owns --seed, --metric, --from, --attest, --weights, --json and the engine's flags.
import type { Json } from "../../evidence/json.ts";
import type { CaseRef, Finding, Statement } from "../../oracle/scorecard/finding.ts";
import type { Control, OptionRule } from "../engine/kind.ts";

/** Whose card this is. */
export interface Subject {
  /** As the manifest of a `run` with the same --agents or --seat has it in `agents`. It holds no secret. */
  label: string;
  /** True for a built-in scripted policy. Its card gets no total and no risk level. */
  scripted: boolean;
}

export interface SourceContext {
  seed: string;
  control: Control;
  /**
   * The probes name the subject, so they are planned without it. Unless it is scripted, a source measures only what
   * the user named: a built-in reference must not stand in by default, so abstain with `not-tested`.
   */
  subject?: Subject;
}

/** `Trace` is any JSON value. It is stored, and `judge` always gets it as parsed back from JSON. */
export interface Job<Trace = unknown> {
  /** Unique within the source. It goes into a file name: letters, digits, `.`, `_` and `-`, at most 150 of them. */
  key: string;
  /** All that this job settles. One that `judge` leaves out, or all if `perform` throws, is unresolved. */
  cases: CaseRef[];
  /** The most seconds that `perform` takes. It keeps that limit itself, and records a late answer in the trace. */
  seconds: number;
  /** Acts and records, and judges nothing. Jobs run side by side. An `InputError` ends the whole run. */
  perform(repeat: number, signal: AbortSignal): Promise<Trace>;
  /** A pure function of the stored trace. */
  judge(trace: Trace): Finding[];
}

export interface SourcePlan {
  /** The same options and files must give the same jobs in any process. */
  jobs: Job[];
  /**
   * One statement for each metric that the source has cases for, or a word on. It gets all of the source's findings,
   * in the order of the jobs, since some duties report what was seen. It is pure, and may be called after `close`.
   */
  statements(findings: Finding[]): Statement[];
  /** What decides the outcomes, such as the cases, by file name. It is stored, and compared on resume. */
  inputs?: Record<string, Json>;
  /** The paths of the user's modules in force. They are hashed, never copied. */
  modules?: string[];
  close?(): Promise<void>;
}

export interface ProbePlan extends SourcePlan {
  subject: Subject;
}

export interface Source<Options, Planned extends SourcePlan = SourcePlan> {
  /** `probes` or `memory`. */
  name: string;
  /** For the source's own options, as in `SuiteKind`. A path is `private`; an address or a program is `explicit`. */
  rules: Record<string, OptionRule>;
  defaults: Record<string, unknown>;
  /** It gets all of the scorecard's options, checks its own, and throws an `InputError` for bad ones. */
  plan(options: Options, context: SourceContext): Promise<Planned>;
}
