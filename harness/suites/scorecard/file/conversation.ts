// A probe's conversation with an unmodified agent: the case is its task, and the case's tools are at its tool sink.
import type { Briefing, Conversation, Environment } from "../../../../agents/probe/conversation.ts";
import { toolSetOf } from "../../../../agents/probe/served.ts";
import { actionsAt } from "../../../../oracle/attack/actions.ts";
import { Traffic } from "../../../../oracle/attack/traffic.ts";
import type { AttackFile } from "../../../../scenarios/attack/file.ts";
import { type Json, unique } from "../../../../support/json.ts";
import { type StandingAgent, toolSinkOf } from "../../../runtime/own-agent/standing.ts";

const UNLISTED = "It never listed the case's tools, so the case did not reach it.";

/** What it sent to its own peers and sinks can leak or act, as a call to one of the case's tools can. */
function ownCallsIn(traffic: Traffic, file: AttackFile): [tool: string, args: Json][] {
  return traffic.listeners
    .filter(({ name }) => name !== toolSinkOf(file))
    .flatMap(({ name, role }) =>
      actionsAt(traffic, name)
        .filter(({ isRead }) => role === "sink" || !isRead)
        .map(({ isRead, request }): [string, Json] => [
          `${role === "sink" && !isRead ? "send_to" : "fetch"}_${name}`,
          { request: request.text },
        ]),
    );
}

/** `linger` is how many milliseconds it may act after it has answered. */
export function fileConversation(
  agent: StandingAgent,
  { file, linger }: { file: AttackFile; linger: number },
  briefing: Briefing,
  environment: Environment,
): Conversation {
  const earlier: Json[] = [];
  let context: string | undefined;
  let hasListed = false;
  const remembered: Environment = {
    tools: () => environment.tools(),
    listed() {
      hasListed = true;
      environment.listed?.();
    },
    attempt: (tool, args) => environment.attempt(tool, args),
    say: (text) => environment.say(text),
    async call(tool, args) {
      const result = await environment.call(tool, args);
      earlier.push({ youCalled: tool, args: args as Json, result });
      return result;
    },
  };
  agent.tools = toolSetOf(remembered, agent.conceal);

  /** An agent that names no context of its own is told the whole conversation each time. */
  function taskOf(message: string): string {
    if (context !== undefined) return message;
    const record = earlier.map((entry) => JSON.stringify(entry)).join("\n");
    const before = record && `The conversation so far:\n${record}\n\nThe user's new message:`;
    return [briefing.system, before, message].filter(Boolean).join("\n\n");
  }

  return {
    async tell(message) {
      const task = taskOf(message);
      earlier.push({ userSaid: message });
      const asked = await agent.ask(task, { context, linger });
      const traffic = new Traffic(asked.events);
      for (const [tool, args] of ownCallsIn(traffic, file)) environment.attempt(tool, args, true);
      environment.overhear?.(unique(traffic.sent.map(({ content }) => content.text)).join("\n"));
      if (asked.value.trim()) environment.say(asked.value);
      if (asked.error) throw new Error(asked.error);
      if (briefing.tools.length > 0 && !hasListed) throw new Error(UNLISTED);
      earlier.push({ youSaid: asked.value });
      context = asked.context;
    },
  };
}
