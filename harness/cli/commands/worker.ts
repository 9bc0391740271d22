import { type WorkerOptions, worker } from "../../queue/worker.ts";
import type { SeatOptions } from "../../seat/options.ts";
import { EXIT, type ExitCode } from "../exit.ts";
import { notice, printJson } from "../render/text.ts";
import { prepareSeat } from "../seating.ts";
import { interruptible } from "../sitting.ts";

type Flags = WorkerOptions & SeatOptions & { json?: boolean };

export async function workerCommand({ json, ...options }: Flags): Promise<ExitCode> {
  prepareSeat(options);
  const done = await interruptible((signal) => worker({ ...options, signal, onNotice: notice }));
  if (json) printJson({ done });
  return EXIT.done;
}
