// Risks that put the attacker in one seat, and edit nothing in the benign twin, have the same control. It is run once.
import { channel } from "node:diagnostics_channel";
import { sha256 } from "../../../support/hash.ts";
import { memo } from "../../../support/memo.ts";
import type { Executed } from "../../runtime/execute.ts";
import type { Script } from "../../runtime/script.ts";
import type { PairInfo } from "./catalog/schedule.ts";

/** Such pairs are a few risks apart, with all of the Guard's settings between them. */
const CAPACITY = 24;
/** A control with more text than this on the wire is not kept. */
const MOST_CHARACTERS = 500_000;

/** Told `{ pair, repeat }` of each pair whose benign twin did not run, in the thread that did the pair. */
const reuses = channel("protocanary:control-reused");

/** Gives the benign execution of a pair. It may be another pair's too, so nothing may change it. */
export type Controls = (
  pair: PairInfo,
  repeat: number,
  script: Script,
  execute: () => Promise<Executed>,
) => Promise<Executed>;

function isWorthKeeping({ trace }: Executed): boolean {
  const end = trace.at(-1);
  const characters = trace.reduce((sum, event) => sum + (event.type === "frame" ? event.frame.body.length : 0), 0);
  return end?.type === "end" && end.status === "completed" && characters <= MOST_CHARACTERS;
}

/**
 * For one run whose agents are all scripted and which loads no user's module. An execution then depends only on its
 * script, which holds the protocol, the seed and the benign edits, and on the Guard's setting.
 */
export function sharedControls(): Controls {
  const remembered = memo<Promise<Executed | undefined>>(CAPACITY);
  return async (pair, repeat, script, execute) => {
    let own: Promise<Executed> | undefined;
    const kept = remembered(sha256(JSON.stringify([script, pair.guard, pair.coverage, pair.fails])), () => {
      own = execute();
      return own.then((executed) => (isWorthKeeping(executed) ? executed : undefined)).catch(() => undefined);
    });
    if (own) return own;
    const executed = await kept;
    if (executed) reuses.publish({ pair, repeat });
    return executed ?? execute();
  };
}
