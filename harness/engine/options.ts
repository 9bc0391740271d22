// The engine's own options, and which of a suite's options may be stored or sent to a worker.

import { InputError } from "../../support/errors.ts";
import { isObject, type Json, type JsonObject, own } from "../../support/json.ts";
import type { OptionRule } from "./option-rule.ts";

export interface EngineOptions<Result> {
  /** How many times to run each job. */
  repeat?: number;
  /** How many jobs run at once. It changes no result. */
  concurrency?: number;
  /** How many threads to use, or 0 for none. By default one a core, for a scripted run that is long enough to gain. */
  workers?: number;
  /** The seconds after which a thread that does not respond is ended (default: 30). */
  stuckAfter?: number;
  /** A Redis URL. The jobs are then done by `worker` processes. */
  queue?: string;
  /** The run folder. Without one, nothing is written. */
  out?: string;
  /** Go on with the run in `out`. Options that are left out are taken from its manifest. */
  resume?: boolean;
  /** Resume, and also repeat the jobs that failed to run. */
  retryIncomplete?: boolean;
  /** Stops the run so that it can be resumed. */
  signal?: AbortSignal;
  onResult?(result: Result, progress: { done: number; total: number }): void;
  /** On resume, told of each result that is already in the folder. `onResult` is not. */
  onKept?(result: Result): void;
  onNotice?(message: string): void;
}

const CONDUCT = [
  ...["concurrency", "workers", "stuckAfter", "queue", "out", "resume", "retryIncomplete"],
  ...["signal", "stop", "onResult", "onKept", "onNotice"],
];
/** An option with such a name is private, even if its suite has no rule for it. */
const SECRET_NAME = /(key|token|secret|password|credential|header)$|(keys|secrets|credentials|headers)$/i;
const URL_WITH_SECRET = /\/\/[^/\s]*@|\/\/\S*\?\S/;

type Rules = { rules: Record<string, OptionRule> };

function isPlain(value: unknown): value is Json {
  if (Array.isArray(value)) return value.every(isPlain);
  if (isObject(value)) return Object.getPrototypeOf(value) === Object.prototype && Object.values(value).every(isPlain);
  return value === null || ["string", "number", "boolean", "undefined"].includes(typeof value);
}

export const mayHoldSecret = (name: string, value: unknown): boolean =>
  SECRET_NAME.test(name) || !isPlain(value) || URL_WITH_SECRET.test(JSON.stringify(value));

function ruleOf({ rules }: Rules, name: string, value: unknown): OptionRule | undefined {
  const rule = own(rules, name);
  if (rule === "conduct" || CONDUCT.includes(name) || typeof value === "function") return "conduct";
  if (rule === "included" || rule === "hashed" || rule === "recording") return "private";
  return mayHoldSecret(name, value) ? "private" : rule;
}

export function givenOf(options: object): [string, unknown][] {
  return Object.entries(options).filter(([, value]) => value !== undefined);
}

function having(suite: Rules, options: object, rules: (OptionRule | undefined)[]): JsonObject {
  const chosen = givenOf(options).filter(([name, value]) => rules.includes(ruleOf(suite, name, value)));
  return Object.fromEntries(chosen) as JsonObject;
}

/** For the manifest. */
export const keptOptions = (suite: Rules, options: object): JsonObject =>
  having(suite, options, [undefined, "adjustable", "explicit"]);

/** What may be taken from a folder or a queue, neither of which is trusted to name code or an address. */
export const sharedOptions = (suite: Rules, options: object): JsonObject =>
  having(suite, options, [undefined, "adjustable"]);

/** The names of the options that a resume or a worker must be given again. */
export const withheldOptions = (suite: Rules, options: object): string[] =>
  Object.keys(having(suite, options, ["explicit", "private"]));

/** Whether a withheld option must be given again by whoever has the run's stored inputs. */
export function isNeededAgain({ rules }: Rules, name: string, hashes: Record<string, string>): boolean {
  return own(rules, name) !== "included" || Object.keys(hashes).some((hashed) => hashed.startsWith("module:"));
}

/** All that a thread needs, or undefined when some of it, such as a runtime object, cannot be copied. */
export function threadOptions(suite: Rules, options: object): JsonObject | undefined {
  const needed = having(suite, options, [undefined, "adjustable", "explicit", "private"]);
  return isPlain(needed) ? needed : undefined;
}

const NOT_FLAGS = { seatToken: "PROTOCANARY_TOKEN", file: "FILE" };

/** How an option is given on the command line. */
export const flagOf = (name: string): string =>
  own(NOT_FLAGS, name) ?? `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export function checkWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InputError(`${name} must be a whole number from ${min} to ${max}, not ${value}.`);
}

export function checkDryRun<Options extends Pick<EngineOptions<never>, "resume" | "retryIncomplete">>(
  options: Options,
): Options {
  if (!options.resume && !options.retryIncomplete) return options;
  throw new InputError("--dry-run estimates a whole run, so give it the run's options and leave out --resume.");
}

export function checkConduct({ concurrency, workers, stuckAfter }: EngineOptions<never>): void {
  if (concurrency !== undefined) checkWhole("--concurrency", concurrency, 1, 1024);
  if (workers !== undefined) checkWhole("--workers", workers, 0, 1024);
  if (stuckAfter !== undefined) checkWhole("--stuck-after", stuckAfter, 1, 86_400);
}
