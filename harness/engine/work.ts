// What the engine hands to whatever does its jobs: lanes, threads or a queue.
import { join } from "node:path";
import type { Json } from "../../support/json.ts";
import { PACKAGE_ROOT } from "../../support/package.ts";
import type { StoredInputs } from "../store/inputs.ts";
import type { Identity } from "./identity.ts";
import type { EngineOptions } from "./options.ts";
import type { Control, Performed, Plan, ResultLine, Suite } from "./suite.ts";

/** Threads run the built code, even when this file runs from the source. */
export const THREAD_FILE: string = join(PACKAGE_ROOT, "dist/harness/engine/thread.js");

export interface Performer<Result> {
  /** How many jobs to give it at once. */
  lanes: number;
  /** How many threads can be asked for by their number. The lanes are spread evenly over them. */
  threads?: number;
  perform(key: string, repeat: number, attempt: number, input?: Json, thread?: number): Promise<Performed<Result>>;
  /** Told of each lane that has no job left. */
  idle?(): void;
  /** Told when a job's result is safe in the folder. */
  recorded?(key: string, repeat: number, attempt: number): void;
  close(): Promise<void>;
}

export interface Work<Result extends ResultLine> {
  suite: Suite;
  options: EngineOptions<Result>;
  plan: Plan<Result>;
  /** What a resumed run's plan was made from. */
  stored?: StoredInputs;
  identity: Identity;
  control: Control;
}
