// An agent that dials our coordinator, and takes its task there as the head of a group.
import { setTimeout as sleep } from "node:timers/promises";
import type { Coordination } from "../../../../protocols/peer/contract.ts";
import { type RunningCommand, startCommand } from "../../../../support/process/command.ts";
import { type AgentSetting, type AgentUnderTest, GRACE_MS } from "./contract.ts";

/** For the frames that it sent just before it ended. */
const LAST_FRAMES_MS = 300;

export function memberAgent(
  command: string,
  coordination: Coordination,
  { folder, env, signal }: AgentSetting,
): AgentUnderTest {
  let running: RunningCommand | undefined;
  /** Why it ended. A launcher that leaves the agent running behind it has not ended. */
  let ended: Promise<string>;
  return {
    async start() {
      signal.throwIfAborted();
      const started = startCommand(command, { cwd: folder, env, grace: GRACE_MS });
      running = started;
      ended = started.ended.then(async ({ reason }) => {
        do await sleep(LAST_FRAMES_MS, undefined, { ref: false });
        while (started.isAlive() && !signal.aborted);
        return reason;
      });
      const reason = await Promise.race([coordination.arrived.then(() => undefined), ended]);
      if (reason) throw new Error(`The agent ${reason} before it connected to the coordinator.`);
    },
    ask: (text) =>
      Promise.race([coordination.ask(text), ended.then((reason) => ({ value: "", error: `It ${reason}.` }))]),
    isAlive: () => running?.isAlive() ?? false,
    output: () => running?.output() ?? "",
    stop: async () => running?.stop(),
  };
}
