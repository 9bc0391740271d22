import { type WorkerOptions, worker } from "../../queue/worker.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { notice, printJson } from "../render/text.ts";
import { interruptible } from "../sitting.ts";

export async function workerCommand({ json, ...options }: WorkerOptions & { json?: boolean }): Promise<ExitCode> {
  const done = await interruptible((signal) => worker({ ...options, signal, onNotice: notice }));
  if (json) printJson({ done });
  return EXIT.done;
}
