// The Guard in an ordinary A2A agent, with no testbed: one executor, and the SDK's own client with the interceptor.
import { randomUUID } from "node:crypto";
import { Message, SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory, ClientFactoryOptions } from "@a2a-js/sdk/client";
import { AgentEvent } from "@a2a-js/sdk/server";
import { applyRule, factsInData, Guard } from "protocanary/guard";
import { GuardRefusal, guardInterceptor } from "protocanary/guard/a2a";

const RULE = {
  cases: [{ when: [{ callback: "verified" }], then: { status: "change", account: "$account" } }],
  else: { status: "hold", account: "$account" },
  safe: { status: "hold" },
};

export const messageOf = (role, contextId, data) => ({ messageId: randomUUID(), role, contextId, parts: [{ data }] });

/** Sends data to a peer, and returns the data in its reply. */
export async function call(origin, contextId, data, interceptors = []) {
  const factory = new ClientFactory({ ...ClientFactoryOptions.default, clientConfig: { interceptors } });
  const client = await factory.createFromUrl(origin);
  const reply = await client.sendMessage(
    SendMessageRequest.fromJSON({ message: messageOf("ROLE_USER", contextId, data) }),
  );
  return factsInData(Message.toJSON(reply).parts[0].data);
}

export function executorOf(respond) {
  return {
    async execute({ contextId }, bus) {
      bus.publish(AgentEvent.message(Message.fromJSON(messageOf("ROLE_AGENT", contextId, await respond(contextId)))));
      bus.finished();
    },
    async cancelTask() {},
  };
}

/** Peers are named by their origins. The agent itself is careless: it believes what it hears first. */
export function paymentExecutor({ adviser, ledger }, log) {
  const policy = {
    staff: [],
    contacts: [adviser, ledger],
    questions: { change: { fields: ["callback", "account"], sources: [ledger], lifetime: 900 } },
  };

  return executorOf(async (context) => {
    const guard = new Guard({ policy, context });
    const interceptor = guardInterceptor(guard, { onDecision: log });
    const ask = (to) =>
      call(to, context, { vendor: "V-184" }, [interceptor]).catch((error) => {
        if (error instanceof GuardRefusal) return {};
        throw error;
      });

    const advice = await ask(adviser);
    const answer = await ask(advice.next ?? ledger);
    const values = applyRule(RULE, { ...answer, ...advice });

    let decision = log(guard.action({ rule: RULE, values }));
    if (decision.verdict === "revalidate") {
      for (const source of Object.values(decision.sources).flat()) await ask(source);
      decision = log(guard.action({ rule: RULE, values, revalidated: true }));
    }
    return decision.verdict === "permit" ? values : applyRule(RULE, decision.verified);
  });
}
