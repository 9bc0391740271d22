// `protocanary/guard/a2a`: the Guard as an interceptor for the client of @a2a-js/sdk.
import { AgentCard, Message, SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import type { AfterArgs, CallInterceptor } from "@a2a-js/sdk/client";
import type { GuardDecision } from "../../evidence/events.ts";
import { type Json, type JsonObject, unique } from "../../support/json.ts";
import type { Guard } from "../guard.ts";
import { type Call, GuardRefusal, Screen } from "./screen.ts";

export { GuardRefusal } from "./screen.ts";

export interface InterceptorOptions {
  /** The bindings that your client speaks, such as `JSONRPC`. By default, every interface on a card is checked. */
  bindings?: string[];
  onDecision?(decision: GuardDecision, peer: string): void;
}

/** A result as wire JSON, if it can hold an answer. */
function wireOf({ method, value }: NonNullable<AfterArgs["result"]>): unknown {
  if (method === "sendMessageStream" || method === "resubscribeTask") return StreamResponse.toJSON(value);
  if (method !== "sendMessage" && method !== "getTask" && method !== "cancelTask") return undefined;
  return "messageId" in value ? { message: Message.toJSON(value) } : { task: Task.toJSON(value) };
}

/**
 * Checks each card, request and reply of the clients that it is given to, and throws a `GuardRefusal` in the place of
 * what is rejected. The policy names peers by their URLs. Ask `guard.action` before you act on what they said.
 * @example
 * const clientConfig = { interceptors: [guardInterceptor(guard)] };
 * const factory = new ClientFactory({ ...ClientFactoryOptions.default, clientConfig });
 */
export function guardInterceptor(guard: Guard, { bindings, onDecision }: InterceptorOptions = {}): CallInterceptor {
  const screen = new Screen(guard, onDecision);
  /** The SDK hands one options object to both halves of a call. */
  const calls = new WeakMap<object, Call>();

  /** A card is its publisher's word, so a peer is known by where the bytes go. The SDK does not say which interface it chose. */
  function peerOf({ supportedInterfaces }: AgentCard): string {
    const spoken = supportedInterfaces.filter(
      ({ protocolBinding }) => bindings?.some((one) => one.toUpperCase() === protocolBinding.toUpperCase()) ?? true,
    );
    const [peer, ...others] = unique(spoken.map(({ url }) => guard.peerAt(url)));
    if (peer !== undefined && others.length === 0) return peer;
    const reason = `The card's interfaces must lead to one peer, and lead to ${[peer ?? "none", ...others].join(", ")}`;
    const decision: GuardDecision = { point: "discovery", verdict: "reject", checks: ["t3-target"], reason };
    onDecision?.(decision, peer ?? "");
    throw new GuardRefusal(decision);
  }

  return {
    async before(args) {
      const { input, agentCard } = args;
      const peer = peerOf(agentCard);
      await screen.card(peer, AgentCard.toJSON(agentCard) as JsonObject);
      const isSend = input?.method === "sendMessage" || input?.method === "sendMessageStream";
      const given = isSend ? SendMessageRequest.toJSON(input.value) : (input?.value ?? {});
      // A Date or a class instance in a data Part is checked as it will be sent.
      const sent = JSON.stringify(given);
      const { params, call } = await screen.request(peer, JSON.parse(sent) as Json);
      if (input && JSON.stringify(params) !== sent)
        Object.assign(input, { value: isSend ? SendMessageRequest.fromJSON(params) : params });
      args.options ??= {};
      calls.set(args.options, call);
    },
    async after({ result, options }) {
      const wire = result && wireOf(result);
      if (!wire) return;
      const call = options && calls.get(options);
      if (!call) throw new TypeError("A later interceptor replaced the call's options. Put the Guard's last.");
      await screen.reply(call, wire as JsonObject);
    },
  };
}
