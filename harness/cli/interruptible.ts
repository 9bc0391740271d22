import { beginInterruption, type Interruption } from "../../support/process/shutdown.ts";
import { EXIT } from "./exit.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The first signal asks the work to stop. A second one calls `onForced`, and ends the process. */
export async function interruptible<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  onForced?: () => void,
): Promise<Result> {
  const stopper = new AbortController();
  let interruption: Interruption | undefined;
  const interrupt = (): void => {
    if (interruption?.isEcho() === false) {
      onForced?.();
      process.exit(EXIT.undecided);
    }
    interruption ??= beginInterruption();
    stopper.abort("It was interrupted.");
  };
  const stopListening = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await work(stopper.signal);
  } finally {
    // An echo that nobody heard would end the process before it has said how to go on.
    if (interruption) void interruption.echoesOver.then(stopListening);
    else stopListening();
  }
}
