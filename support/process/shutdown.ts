// What we started must not outlive us. A process group of its own never hears the terminal's Ctrl-C, so we pass it on.

export interface Stoppable {
  stop(): Promise<void>;
  /** At once, for when there is no time to wait. */
  kill?(): void;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const running = new Set<Stoppable>();
const ECHO_MS = 1000;
let interruption: Interruption | undefined;

export interface Interruption {
  /** Whether a signal that arrives now is the first one again. */
  isEcho(): boolean;
  echoesOver: Promise<void>;
}

/** Call it at the first signal. One Ctrl-C can arrive twice: from the terminal, and from a parent such as npm. */
export function beginInterruption(): Interruption {
  let isEcho = true;
  // An echo that waited while the thread was busy is heard between the timer and the immediate.
  const echoesOver = new Promise<void>((resolve) => setTimeout(() => setImmediate(resolve), ECHO_MS).unref()).then(
    () => {
      isEcho = false;
    },
  );
  return { isEcho: () => isEcho, echoesOver };
}

function killAll(): void {
  for (const one of running) one.kill?.();
}

/** The lock's library listens through signal-exit, which ends the process only when it finds no other listener. */
function passiveListeners(): number {
  return (process as { __signal_exit_emitter__?: { count: number } }).__signal_exit_emitter__?.count ?? 0;
}

/** A second signal does not wait. */
async function interrupt(signal: NodeJS.Signals): Promise<void> {
  if (interruption?.isEcho()) return;
  const isHandledElsewhere = process.listenerCount(signal) > 1 + passiveListeners();
  const isSecond = interruption !== undefined;
  interruption ??= beginInterruption();
  if (!isSecond) await Promise.allSettled([...running].map((one) => one.stop()));
  killAll();
  running.clear();
  stopListening();
  interruption = undefined;
  if (isHandledElsewhere) return;
  // The passive listeners hear it first, since the process might end before a real signal reached them.
  process.emit(signal, signal);
  process.kill(process.pid, signal);
}

function stopListening(): void {
  for (const signal of SIGNALS) process.off(signal, interrupt);
  process.off("exit", killAll);
}

/** Stops this when the process is interrupted or exits. Call the result once it has stopped by other means. */
export function onShutdown(stoppable: Stoppable): () => void {
  stopListening();
  for (const signal of SIGNALS) process.prependListener(signal, interrupt);
  process.on("exit", killAll);
  running.add(stoppable);
  return () => {
    running.delete(stoppable);
    if (running.size === 0) stopListening();
  };
}
