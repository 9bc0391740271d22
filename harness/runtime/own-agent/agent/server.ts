// An agent that takes its task over A2A. We start it, or it is running already.
import { randomInt } from "node:crypto";
import { callerOf } from "../../../../protocols/a2a/caller.ts";
import { LOOPBACK, listen } from "../../../../protocols/net/listener.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { InputError } from "../../../../support/errors.ts";
import { type RunningCommand, startCommand } from "../../../../support/process/command.ts";
import { addressOf, answers, untilReady } from "../../../../support/process/server.ts";
import { bareSecret } from "../../../../support/secret.ts";
import { type AgentSetting, type AgentUnderTest, GRACE_MS } from "./contract.ts";

/** Below the ports that a system hands out by itself, so that no listener of ours takes one before the agent has. */
const PORTS = [20_000, 32_000] as const;
const TRIES = 100;
const RUNNING_WITHIN_MS = 3000;
const lent = new Set<number>();

async function lendPort(): Promise<number> {
  for (let tries = 0; tries < TRIES; tries++) {
    const port = randomInt(...PORTS);
    const listener = await listen(() => undefined, port).catch(() => undefined);
    const isFree = listener !== undefined && !lent.has(port);
    if (isFree) lent.add(port);
    await listener?.close();
    if (isFree) return port;
  }
  throw new Error("No free port was found for the agent.");
}

export function serverAgent(agent: AttackFile["agent"], { folder, env, signal }: AgentSetting): AgentUnderTest {
  const { command, portEnv } = agent;
  const url = new URL(agent.url ?? `http://${LOOPBACK}`);
  const token = bareSecret(env.PROTOCANARY_TOKEN ?? "") || undefined;
  const caller = callerOf(url, { token, signal });
  let running: RunningCommand | undefined;
  return {
    async start() {
      if (portEnv) url.port = String(await lendPort());
      else if (command !== undefined && (await answers(addressOf(url)))) {
        const message = `Something answers at ${url.origin} already, and would be tested in the place of your command.`;
        throw new InputError([{ message, fix: 'Stop it, choose another port, or leave out "agent.command".' }]);
      }
      signal.throwIfAborted();
      const variables = portEnv ? { [portEnv]: url.port } : {};
      if (command !== undefined)
        running = startCommand(command, { cwd: folder, env: { ...env, ...variables }, grace: GRACE_MS });
      // The execution's own limit ends the wait for a command.
      await untilReady(
        running,
        async () => signal.aborted || caller.isReady(),
        running ? Infinity : RUNNING_WITHIN_MS,
        {
          goal: `${url.origin} answered`,
          late: `No agent answered at ${url.origin}`,
        },
      );
    },
    ask: caller.ask,
    url,
    isAlive: () => running?.isAlive() ?? true,
    output: () => running?.output() ?? "",
    async stop() {
      await running?.stop();
      if (portEnv) lent.delete(Number(url.port));
    },
  };
}
