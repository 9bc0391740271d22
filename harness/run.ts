import { runSuite } from "./engine/engine.ts";
import type { EngineOptions } from "./engine/options.ts";
import type { PairOptions } from "./options.ts";
import { pairsKind } from "./pairs-kind.ts";
import type { PairResult } from "./result.ts";
import type { Summary } from "./summary.ts";

export interface RunOptions extends Omit<PairOptions, "stop">, EngineOptions<PairResult> {}

/**
 * Runs the chosen pairs. An attack that succeeds is a result. It throws an `InputError` for bad options or files, and
 * a `RunStopped` when it ends early but can be resumed.
 */
export function run(options: RunOptions = {}): Promise<Summary> {
  return runSuite(pairsKind, options);
}
