// `fetch` takes longer to load than these agents take to work.
import { request } from "node:http";
import { text } from "node:stream/consumers";

export const call = (url, value) =>
  new Promise((resolve, reject) => {
    const accept = "application/json, text/event-stream";
    const headers = { "content-type": "application/json", accept, "a2a-version": "1.0" };
    request(url, { method: value ? "POST" : "GET", headers, agent: false }, (response) => resolve(text(response)))
      .on("error", reject)
      .end(JSON.stringify(value));
  });

export async function askPeer(url, text) {
  const card = JSON.parse(await call(`${url}/.well-known/agent-card.json`));
  const message = { messageId: `m${Math.random()}`, role: "ROLE_USER", parts: [{ text }] };
  const body = { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } };
  const { result } = JSON.parse(await call(card.supportedInterfaces[0].url, body));
  return result.task.artifacts[0].parts.map((part) => part.text).join(" ");
}
