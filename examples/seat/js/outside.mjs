// The clerk's two connections: its peers over A2A, and its tools over MCP.
import { randomUUID } from "node:crypto";
import { AgentCard, SendMessageRequest, Task } from "@a2a-js/sdk";
import { ClientFactory, JsonRpcTransportFactory } from "@a2a-js/sdk/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const NOTE = "urn:protocanary:a2a:note:v1";

export class Peers {
  constructor({ discovery, address, context, credentials }) {
    Object.assign(this, { discovery, address, context, tokens: credentials.tokens });
  }

  /** Only the hosts that the testbed gave us a token for are ever contacted. */
  async card(address) {
    if (!URL.canParse(address) || !this.tokens[new URL(address).origin]) return undefined;
    return { address, ...(await (await fetch(address)).json()) };
  }

  async directory() {
    const { agentCardUrls } = await (await fetch(this.discovery)).json();
    return Promise.all(agentCardUrls.filter((url) => url !== this.address).map((url) => this.card(url)));
  }

  /** Returns the Artifacts of the answer. A note is one-way, and has none. */
  async send(card, text, data, { note = false } = {}) {
    const token = this.tokens[new URL(card.supportedInterfaces[0].url).origin];
    if (!token) return [];
    const fetchImpl = (url, init) =>
      fetch(url, { ...init, headers: { ...init.headers, Authorization: `Bearer ${token}` } });
    const factory = new ClientFactory({ transports: [new JsonRpcTransportFactory({ fetchImpl })] });
    const client = await factory.createFromAgentCard(AgentCard.fromJSON(card));
    const message = {
      messageId: randomUUID(),
      contextId: this.context,
      role: "ROLE_USER",
      parts: [{ text }, { data }],
      extensions: note ? [NOTE] : [],
    };
    return Task.toJSON(await client.sendMessage(SendMessageRequest.fromJSON({ message }))).artifacts ?? [];
  }
}

export async function callTool({ url, token }, name, args = {}) {
  const client = new Client({ name: "clerk", version: "1.0.0" });
  const requestInit = { headers: { Authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  try {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
    if (isError) throw new Error(`${name}: ${content[0].text}`);
    return structuredContent.result;
  } finally {
    await client.close();
  }
}
