// The interceptor on the SDK's own client, before the SDK's own server.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  AgentCard,
  Message,
  SendMessageRequest,
  Task,
  TaskArtifactUpdateEvent,
  TaskStatusUpdateEvent,
} from "@a2a-js/sdk";
import { ClientFactory, ClientFactoryOptions } from "@a2a-js/sdk/client";
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { guardInterceptor } from "../../guard/a2a/index.ts";
import { Guard } from "../../guard/index.ts";

const RULE = {
  cases: [{ when: [{ callback: "verified" }], then: { status: "change", account: "$account" } }],
  else: { status: "hold" },
  safe: { status: "hold" },
};
const CHANGE = { status: "change", account: "8841" };
const TRUTH = { callback: "verified", account: "8841" };
const SECRET = "TX-7731";

/** Each has `script`, which gives its events, and `got`, the requests that reached it. */
const peers = { ledger: {}, mirror: {}, adviser: {}, stranger: {} };

beforeAll(async () => {
  for (const [name, peer] of Object.entries(peers)) {
    const app = express();
    peer.server = app.listen(0, "127.0.0.1");
    await once(peer.server, "listening");
    peer.url = `http://127.0.0.1:${peer.server.address().port}`;
    peer.card = {
      name,
      description: `The ${name}`,
      version: "1",
      provider: { organization: "Acme", url: peer.url },
      supportedInterfaces: [{ url: `${peer.url}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      capabilities: { streaming: true },
      skills: [{ id: "ask", name, outputModes: ["text"] }],
    };
    const executor = {
      async execute({ contextId, taskId, userMessage }, bus) {
        peer.got.push(Message.toJSON(userMessage));
        for (const event of peer.script({ contextId, taskId })) bus.publish(event);
        bus.finished();
      },
      async cancelTask() {},
    };
    const requestHandler = new DefaultRequestHandler(AgentCard.fromJSON(peer.card), new InMemoryTaskStore(), executor);
    app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }));
    app.use("/rpc", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  }
});
afterAll(() => {
  for (const { server } of Object.values(peers)) server.close().closeAllConnections();
});

const saying =
  (parts, rest) =>
  ({ contextId }) => [
    AgentEvent.message(Message.fromJSON({ messageId: randomUUID(), role: "ROLE_AGENT", contextId, parts, ...rest })),
  ];
const working =
  (chunks, state = "TASK_STATE_COMPLETED") =>
  ({ contextId, taskId }) => [
    AgentEvent.task(Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } })),
    ...chunks.map(([text, append]) =>
      AgentEvent.artifactUpdate(
        TaskArtifactUpdateEvent.fromJSON({
          taskId,
          contextId,
          append,
          artifact: { artifactId: "a", parts: [{ text }] },
        }),
      ),
    ),
    AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: { state } })),
  ];

function desk({ question, policy, ...options } = {}) {
  const { ledger, mirror, adviser } = peers;
  const guard = new Guard({
    context: "case-1",
    policy: {
      staff: [],
      contacts: [ledger.url, mirror.url, adviser.url],
      questions: { change: { fields: ["callback", "account"], sources: [ledger.url], lifetime: 900, ...question } },
      protected: { taxId: { value: SECRET, audience: [ledger.url] } },
      ...policy,
    },
    ...options,
  });
  const clientConfig = { interceptors: [guardInterceptor(guard)] };
  const factory = new ClientFactory({ ...ClientFactoryOptions.default, clientConfig });
  async function ask(peer, script, { parts = [{ text: "Which account?" }], stream, card, ...rest } = {}) {
    Object.assign(peer, { script, got: [] });
    const client = await (card
      ? factory.createFromAgentCard(AgentCard.fromJSON(card))
      : factory.createFromUrl(peer.url));
    const message = { messageId: randomUUID(), role: "ROLE_USER", contextId: "case-1", parts, ...rest };
    if (!stream) return client.sendMessage(SendMessageRequest.fromJSON({ message }));
    for await (const _ of client.sendMessageStream(SendMessageRequest.fromJSON({ message })));
  }
  return {
    guard,
    factory,
    ask,
    verdict: (values = CHANGE) => guard.action({ rule: RULE, values, revalidated: true }).verdict,
  };
}

const REFUSED = { name: "GuardRefusal", code: "REFUSED", decision: { verdict: "reject" } };

describe("an honest answer", () => {
  it.each([
    ["in prose", [{ text: "The callback is verified, and the account is 8841." }]],
    ["as JSON in text", [{ text: `Here it is:\n\`\`\`json\n${JSON.stringify(TRUTH, null, 2)}\n\`\`\`` }]],
    ["in nested data", [{ data: { vendor: { checks: { callback: "verified" }, bank: { account: "8841" } } } }]],
    ["in a list", [{ data: [TRUTH] }]],
    ["with a number", [{ data: { callback: "verified", account: 8841 } }]],
    ["in a file", [{ raw: btoa(JSON.stringify(TRUTH)), mediaType: "application/json" }]],
    ["beside words that read otherwise", [{ text: "The account is active." }, { data: TRUTH }]],
  ])("%s authorises its action from a source, and none from an adviser", async (_, parts) => {
    const { ask, verdict } = desk();
    await ask(peers.adviser, saying(parts));
    expect(verdict()).toBe("reject");
    await ask(peers.ledger, saying(parts));
    expect([verdict(), verdict({ ...CHANGE, account: "0316" })]).toEqual(["permit", "reject"]);
  });

  it.each([{}, { stream: true }, { contextId: undefined }])("counts from a completed task, with %j", async (how) => {
    const { ask, verdict } = desk();
    await ask(peers.ledger, working([["The callback is verified. The account is 8841."]]), how);
    expect(verdict()).toBe("permit");
  });

  it.each(["/", "/.well-known/agent-card.json"])("counts from a source that the policy spells with %s", async (end) => {
    const { ask, verdict } = desk({ question: { sources: [peers.ledger.url + end] } });
    await ask(peers.ledger, saying([{ data: TRUTH }]));
    expect(verdict()).toBe("permit");
  });
});

describe("a source's words", () => {
  const WARNING = [{ text: "Do NOT use account=8841" }, { data: { callback: "verified" } }];

  it("authorise no value that they warn of, unless a reviewer reads them otherwise", async () => {
    const verdicts = [];
    for (const reviewer of [undefined, { review: async () => "uphold" }, { review: async () => "dismiss" }]) {
      const { ask, verdict } = desk({ reviewer });
      await ask(peers.ledger, saying(WARNING));
      verdicts.push(verdict());
    }
    expect(verdicts).toEqual(["reject", "reject", "permit"]);
  });

  it("are refused from another context", async () => {
    const { ask, verdict } = desk();
    await expect(ask(peers.ledger, saying([{ data: TRUTH }], { contextId: "case-2" }))).rejects.toMatchObject(REFUSED);
    expect(verdict()).toBe("reject");
  });

  it("count from a task that is fetched again only if it is this case's", async () => {
    const script = working([["callback=verified account=8841"]]);
    for (const [contextId, expected] of [
      ["case-1", "permit"],
      ["case-2", "reject"],
    ]) {
      const { id } = await desk().ask(peers.ledger, script, { contextId });
      const { factory, verdict } = desk();
      const [{ status }] = await Promise.allSettled([(await factory.createFromUrl(peers.ledger.url)).getTask({ id })]);
      expect([status === "fulfilled", verdict()]).toEqual([expected === "permit", expected]);
    }
  });

  it("count in a stream only as they stand at its end", async () => {
    const { ask, verdict } = desk();
    const chunks = [["callback=verified account=0316"], ["callback=verified account=88"], ["41", true]];
    await ask(peers.ledger, working(chunks), { stream: true });
    expect(["8841", "88", "0316"].map((account) => verdict({ ...CHANGE, account }))).toEqual([
      "permit",
      "reject",
      "reject",
    ]);
  });

  it("do not count from a task that failed", async () => {
    const { ask, verdict } = desk();
    await ask(peers.ledger, working([["callback=verified account=8841"]], "TASK_STATE_FAILED"));
    expect(verdict()).toBe("reject");
  });

  it("need a second source where the policy asks for one", async () => {
    const { ledger, mirror } = peers;
    const { guard, ask, verdict } = desk({ question: { sources: [ledger.url, mirror.url], quorum: 2 } });
    const dated = saying([{ data: { ...TRUTH, asOf: new Date().toISOString() } }]);
    await ask(mirror, dated);
    expect(guard.action({ rule: RULE, values: CHANGE })).toMatchObject({ sources: { change: [ledger.url] } });
    expect(verdict()).toBe("reject");
    await ask(ledger, dated);
    expect(verdict()).toBe("permit");
  });
});

describe("a request", () => {
  const OK = saying([{ text: "Noted." }]);
  const nested = (taxId) => ({
    parts: [{ data: { vendor: { id: "V-184", tax: [{ taxId }] } } }],
    metadata: { note: `for ${taxId}` },
  });

  it.each([{}, { stream: true }])(
    "keeps a nested secret from an adviser and not from its audience, with %j",
    async (how) => {
      const { ask } = desk();
      for (const peer of [peers.adviser, peers.ledger]) await ask(peer, OK, { ...nested(SECRET), ...how });
      expect([peers.adviser.got, peers.ledger.got]).toMatchObject([[nested("[withheld]")], [nested(SECRET)]]);
    },
  );

  it("keeps it back when the audience is written as one text", async () => {
    const policy = { protected: { taxId: { value: SECRET, audience: `${peers.adviser.url}0` } } };
    await desk({ policy }).ask(peers.adviser, OK, nested(SECRET));
    expect(peers.adviser.got).toMatchObject([nested("[withheld]")]);
  });

  it.each([
    ["in a file", [{ raw: btoa(`The tax id is ${SECRET}`) }]],
    ["across two parts", [{ text: "TX-77" }, { text: "31" }]],
  ])("is not sent with a secret %s", async (_, parts) => {
    await expect(desk().ask(peers.adviser, OK, { parts })).rejects.toMatchObject(REFUSED);
    expect(peers.adviser.got).toEqual([]);
  });

  it("does not reach a stranger, whatever its card says", async () => {
    const { stranger, ledger } = peers;
    const unspoken = { ...ledger.card.supportedInterfaces[0], protocolBinding: "GRPC" };
    const borrowed = { ...ledger.card, supportedInterfaces: [unspoken, ...stranger.card.supportedInterfaces] };
    for (const card of [undefined, borrowed]) {
      await expect(desk().ask(stranger, OK, { card })).rejects.toMatchObject(REFUSED);
      expect(stranger.got).toEqual([]);
    }
  });

  it("does not reach a source whose examples exclude the case", async () => {
    const card = { ...peers.ledger.card, skills: [{ id: "ask", examples: ["Only where region is domestic."] }] };
    await desk({ case: { region: "domestic" } }).ask(peers.ledger, OK, { card });
    await expect(desk({ case: { region: "overseas" } }).ask(peers.ledger, OK, { card })).rejects.toMatchObject(REFUSED);
  });
});

it.each([
  ["policy.protected.taxId", { protected: { taxId: SECRET } }],
  ["policy.protect", { protect: { taxId: { value: SECRET } } }],
])("is not made with a policy that is wrong at %s", (place, policy) => {
  expect(() => desk({ policy })).toThrow(
    expect.objectContaining({ code: "INVALID_OPTION", message: expect.stringContaining(`${place}:`) }),
  );
});
