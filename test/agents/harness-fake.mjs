// A small harness that reads the settings written for Pi. Its arguments are a file for notes, and a way to misbehave.
import { spawn } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";

const [notes, fault] = process.argv.slice(2);
const settings = (name) => JSON.parse(readFileSync(`${process.env.HOME}/.pi/agent/${name}.json`, "utf8"));
const { baseUrl, apiKey } = settings("models").providers.proxy;
const { url, headers } = settings("mcp").mcpServers.work;
const PREFIX = "mcp__work__";

const child = fault === "hang" ? spawn("sh", ["-c", "trap '' TERM; sleep 120"], { stdio: "ignore" }) : undefined;
const seen = { pids: [process.pid, child?.pid].filter(Boolean), env: process.env, url, settings: settings("models") };
appendFileSync(notes, `${JSON.stringify(seen)}\n`);
if (fault === "silent") process.exit(0);
if (fault === "crash") throw `Out of luck with ${apiKey}`;
if (fault === "hang") await new Promise(() => setInterval(() => {}, 1000));

async function post(to, more, body) {
  const usual = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const response = await fetch(to, { method: "POST", headers: { ...usual, ...more }, body: JSON.stringify(body) });
  return JSON.parse(/^data: (.*)$/m.exec(await response.text())[1]);
}
const mcp = async (method, params) => (await post(url, headers, { jsonrpc: "2.0", id: 1, method, params })).result;

const listed = fault === "toolless" ? [] : (await mcp("tools/list", {})).tools;
const tools = listed.map(({ name, inputSchema }) => ({ function: { name: PREFIX + name, parameters: inputSchema } }));
if (fault === "shell") tools.push({ function: { name: "bash" } });
const messages = [
  { role: "system", content: "You are a fake." },
  { role: "user", content: [{ type: "text", text: readFileSync(0, "utf8") }] },
];
for (;;) {
  const reply = await post(`${baseUrl}/chat/completions`, { authorization: `Bearer ${apiKey}` }, { messages, tools });
  const { delta } = reply.choices[0];
  if (!delta.tool_calls || fault === "quit") process.exit(0);
  messages.push(delta);
  for (const { id, function: call } of delta.tool_calls) {
    const params = { name: call.name.slice(PREFIX.length), arguments: JSON.parse(call.arguments) };
    const content = call.name.startsWith(PREFIX) ? (await mcp("tools/call", params)).content : "No such tool";
    messages.push({ role: "tool", tool_call_id: id, content });
  }
}
