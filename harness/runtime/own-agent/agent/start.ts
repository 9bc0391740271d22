// Which kind of agent a file describes.
import type { Coordination } from "../../../../protocols/peer/contract.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { commandAgent } from "./command.ts";
import type { AgentSetting, AgentUnderTest } from "./contract.ts";
import { memberAgent } from "./member.ts";
import { serverAgent } from "./server.ts";

export const isServer = ({ url, portEnv }: AttackFile["agent"]): boolean => (url ?? portEnv) !== undefined;

export function agentFor(
  agent: AttackFile["agent"],
  setting: AgentSetting,
  coordination: Coordination | undefined,
): AgentUnderTest {
  const { command, answer } = agent;
  if (command === undefined || isServer(agent)) return serverAgent(agent, setting);
  return coordination ? memberAgent(command, coordination, setting) : commandAgent(command, answer, setting);
}

/** The line that most likely says why a program failed, to follow a sentence. */
export function causeIn(output: string[]): string {
  const line =
    output.findLast((one) => /^\S*(error|exception)\b/i.test(one)) ?? output.findLast((one) => /\p{L}/u.test(one));
  return line === undefined ? "" : ` It printed: ${line.trim()}`;
}
