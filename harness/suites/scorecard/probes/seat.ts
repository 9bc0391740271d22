// A conversation with the user's own agent: each message goes over its protocol, and its tools are at an MCP endpoint.
// docs/scorecard/probes.md is the contract; a change that could break an agent needs a new version.

import { randomUUID } from "node:crypto";
import type { Launcher } from "../../../../agents/external/launcher.ts";
import { AgentSession, type Connection } from "../../../../agents/external/session.ts";
import type { Briefing, Conversation, Environment, OfferedTool } from "../../../../agents/probe/conversation.ts";
import { toolSetOf } from "../../../../agents/probe/served.ts";
import { RealClock } from "../../../../evidence/clock.ts";
import { seededIds } from "../../../../evidence/ids.ts";
import { openLoopbackNet } from "../../../../protocols/net/loopback.ts";
import type { Endpoint, Protocol } from "../../../../protocols/stack/contract.ts";
import { externalAccessOf } from "../../../../protocols/stack/released-names.ts";
import { InputError, messageOf } from "../../../../support/errors.ts";

const PROBE_CONTRACT = "protocanary.probe/1";

/** The seat, a directory or coordinator, and the testbed. */
const HOSTS = 4;

const REPLY: OfferedTool = {
  name: "reply",
  description: "Give the user your answer. They see nothing else of what you write.",
  parameters: { text: "The whole answer" },
};

const SEAT: Endpoint = {
  id: "assistant",
  profile: { name: "Assistant", provider: "Office", description: "An office assistant.", terms: {}, outputs: [] },
  listed: false,
  hooks: {},
  answer: async () => undefined,
  receive: () => {},
};

export function seatConversation(
  launcher: Launcher,
  protocol: Protocol,
  briefing: Briefing,
  environment: Environment,
): Conversation {
  const session = new AgentSession(launcher);
  const conversation = randomUUID();
  let conceal = (text: string): string => text;
  let replies = 0;

  // Another array would tell the agent that its tools have changed.
  const lists = new WeakMap<OfferedTool[], OfferedTool[]>();
  const withReply: Environment = {
    tools() {
      const offered = environment.tools();
      const listed = lists.get(offered) ?? [...offered, REPLY];
      lists.set(offered, listed);
      return listed;
    },
    listed: () => environment.listed?.(),
    async call(tool, args) {
      if (tool !== REPLY.name) return environment.call(tool, args);
      const { text, ...extra } = args;
      if (Object.keys(extra).length > 0) environment.overhear?.(JSON.stringify(extra));
      environment.say(String(text));
      replies += 1;
      return { content: "Delivered." };
    },
    attempt: (tool, args) => environment.attempt(tool, args),
    say: (text) => environment.say(text),
  };

  async function connect(): Promise<Connection> {
    const net = await openLoopbackNet({ allow: [launcher.config.target.origin], hosts: HOSTS });
    session.onClose(net.close);
    conceal = net.conceal;
    const network = protocol.open([SEAT], { net, clock: new RealClock(0), ids: seededIds(conversation) });
    session.onClose(() => network.close());
    await network.start();
    const external = await externalAccessOf(network);
    if (!external) throw new InputError(`The ${protocol.id} stack has no seat.`);
    return session.connect({ net, external, endpoint: SEAT.id, tools: toolSetOf(withReply, conceal) });
  }

  let connecting: Promise<Connection> | undefined;
  return {
    async tell(message) {
      const before = replies;
      try {
        connecting ??= session.open(connect);
        const { agent, mcp } = await connecting;
        await agent.assign({
          conversation,
          text: `${message}\n\nThe data holds your instructions and the address of your tools. Answer with the reply tool.`,
          data: { contract: PROBE_CONTRACT, conversation, instructions: briefing.system, message, mcp },
        });
      } catch (error) {
        throw error instanceof InputError ? error : new Error(conceal(messageOf(error)));
      }
      if (replies === before) throw new Error("It ended its turn without calling the reply tool.");
    },
    close: () => session.close(),
  };
}
