// The entry point of a pool's thread. It makes the run's plan for itself, and does one job at a time.

import { workerData } from "piscina";
import { InputError, messageOf } from "../../support/errors.ts";
import { differencesOf, identityOf, inputFilesOf } from "./identity.ts";
import type { Plan, Suite } from "./suite.ts";
import type { ThreadReply, ThreadSetup, ThreadTask } from "./thread-messages.ts";

const PULSE_EVERY = 250;
const stopper = new AbortController();
let planned: Promise<Plan> | undefined;

async function makePlan({ module, options, stored, identity, isDrafting }: ThreadSetup): Promise<Plan> {
  const control = { signal: stopper.signal, stop: (cause: string) => stopper.abort(cause), onNotice() {}, isDrafting };
  const suite: Suite = (await import(new URL(`../../${module}`, import.meta.url).href)).default;
  const plan = await suite.plan(options, control, stored);
  const changes = differencesOf(identity, identityOf(suite, options, plan, inputFilesOf(plan)));
  if (changes.length > 0) control.stop(`Its files changed while it ran: ${changes.join(" ")}`);
  return plan;
}

export default async function perform({ key, repeat, input, pulse }: ThreadTask): Promise<ThreadReply> {
  let timer: NodeJS.Timeout | undefined;
  try {
    planned ??= makePlan(workerData);
    const plan = await planned;
    stopper.signal.throwIfAborted();
    Atomics.add(pulse, 0, 1);
    timer = setInterval(() => Atomics.add(pulse, 0, 1), PULSE_EVERY);
    const performed = await plan.perform(key, repeat, stopper.signal, undefined, input);
    stopper.signal.throwIfAborted();
    return performed;
  } catch (error) {
    if (stopper.signal.aborted) return { stop: messageOf(stopper.signal.reason) };
    return error instanceof InputError ? { problems: error.problems, code: error.code } : { error: messageOf(error) };
  } finally {
    clearInterval(timer);
  }
}
