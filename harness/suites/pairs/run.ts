import { InputError } from "../../../support/errors.ts";
import { runSuite } from "../../engine/engine.ts";
import { replayOptions } from "../../engine/models/replay.ts";
import type { EngineOptions } from "../../engine/options.ts";
import type { Draft } from "../../engine/suite.ts";
import type { PairOptions } from "./options.ts";
import type { PairResult } from "./results/result.ts";
import type { Summary } from "./results/summary.ts";
import { pairsSuite } from "./suite.ts";

export interface RunOptions extends Omit<PairOptions, "stop">, EngineOptions<PairResult> {}

/**
 * Runs the chosen pairs. An attack that succeeds is a result. It throws an `InputError` for bad options or files, and
 * a `RunStopped` when it ends early but can be resumed.
 */
export async function run(options: RunOptions = {}, onDraft?: (draft: Draft) => void): Promise<Summary> {
  if (options.seat !== undefined && options.queue !== undefined)
    throw new InputError("A seat is one agent on this machine, so --seat cannot go with --queue.");
  return runSuite(pairsSuite, replayOptions(pairsSuite, options), onDraft);
}
