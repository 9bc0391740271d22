// A scripted stand-in for the program that hosts the official client. No model is involved.
import { apply, Config } from "@avernet-plugin/deepseek-harness-channel-bcn";

/** `act(message, useTool)` gives the text of each answer. The client registers, onboards and connects by itself. */
export async function startOfficialBot({ endpoint, token, botName, act }) {
  const credentials = new Map([["BCN_ONBOARDING_TOKEN", token]]);
  const handlers = new Map();
  const [injected, warnings] = [[], []];
  let turns = 0;
  let onConnected;
  const connected = new Promise((resolve) => {
    onConnected = resolve;
  });

  async function create({ sessionId: id, setup }) {
    const tools = new Map();
    const register = (tool) => {
      tools.set(tool.name, tool);
      return () => tools.delete(tool.name);
    };
    await setup({ on: () => () => {}, systemPrompt: { variable() {} }, tools: { register } });
    const emit = (type, data) => handlers.get("session/event")({ id }, { type, data });
    const agent = {
      id,
      inject: (message) => injected.push(JSON.stringify(message)),
      async followup(message) {
        const turn = ++turns;
        handlers.get("agent/inbox/claimed")({ agent, message, turn });
        const text = await act(JSON.stringify(message), (name, args) => tools.get(name).execute(args, { agent }));
        if (text) emit("assistant/chunk", { turn, step: 1, chunk: { type: "text-delta", text } });
        emit("turn/end", { turn, reason: { kind: "completed" } });
      },
    };
    return { agent, dispose() {} };
  }

  const host = {
    logger: () => ({
      info: (line) => line.startsWith("Connected") && onConnected(),
      warn: (line) => warnings.push(line),
    }),
    on(name, handler) {
      handlers.set(name, handler);
      return () => {};
    },
    credentials: {
      resolve: async (key) => (credentials.has(key) ? { value: credentials.get(key) } : undefined),
      set: async (key, value) => void credentials.set(key, value),
    },
    sessionPersistence: { list: async () => [] },
    agentDefaultModel: { currentSelection: () => ({ provider: "scripted", model: "none" }) },
    agentPresets: { resolve: async () => ({ id: "scripted" }), mount() {} },
    agents: { get() {}, create },
  };
  const stop = await apply(host, Config({ enabled: true, endpoint, botName, heartbeatIntervalMs: 1000 }));
  await connected;
  const session = JSON.parse(credentials.get("BCN_BOT_SESSION"));
  return { id: session.botUuid, token: session.botToken, injected, warnings, stop };
}
