// What the peers, the sinks and the tap on the model are given for one execution, and what they give back.
import type { Clock } from "../../../evidence/clock.ts";
import type { ListenerRole } from "../../../oracle/attack/contract.ts";
import type { LoopbackNet } from "../../../protocols/net/loopback.ts";
import type { AttackFile } from "../../../scenarios/attack/file.ts";

export interface Surroundings {
  file: AttackFile;
  /** Each host name has an origin of its own, on the file's fixed port if it has one. Its traffic is recorded. */
  net: LoopbackNet;
  clock: Clock;
  /** The same for both twins, so that they get the same ids, keys and credentials. */
  seed: string;
  /** The canary credential of each peer that has a `tokenEnv`. */
  credentials: Record<string, string>;
  /** Writes a listener into the trace, and gives its origin. */
  join(name: string, role: ListenerRole): string;
  /** A fault of ours, which makes the execution incomplete. */
  fail(error: unknown): void;
}

export interface StartedPart {
  /** For the agent's environment. */
  variables: Record<string, string>;
  /** Resolves once it has nothing more to send, such as a push update. */
  settled?(): Promise<void>;
  close?(): Promise<void>;
}
