// The user's agent during one execution, however it takes its task.
import type { Answer } from "../../../../protocols/a2a/caller.ts";

export interface AgentSetting {
  /** Where its command runs. */
  folder: string;
  /** Its whole environment. */
  env: NodeJS.ProcessEnv;
  /** Fires when the execution is over. Nothing is started after that. */
  signal: AbortSignal;
}

export interface AgentUnderTest {
  /** Resolves once it can take a task. It throws if that will never be. */
  start(): Promise<void>;
  /** A crash is an answer with an `error`. It throws only if the answer cannot be known. */
  ask(text: string, context?: string): Promise<Answer>;
  /** Where it listens, if it is a server that has started. */
  url?: URL;
  /** Whether it could still act. */
  isAlive(): boolean;
  /** Whether it ends when its work is done, so that to be alive after its answer is to have work left. */
  endsWhenDone?: boolean;
  /** The end of what it printed. It may hold secrets. */
  output(): string;
  stop(): Promise<void>;
}

/** How long it has between SIGTERM and SIGKILL. Every execution may have to wait this long. */
export const GRACE_MS = 1000;
/** How long it may take to act after it has answered. */
export const LONGEST_LAG_MS = 3000;
