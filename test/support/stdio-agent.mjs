// The built scripted policy in a process of its own. It knows only what reaches it as JSON lines on standard input.
import { createInterface } from "node:readline";
import { scriptedRuntime } from "../../dist/agents/scripted/index.js";
import { TOOL_ARGUMENTS, ToolError } from "../../dist/agents/tools.js";

const say = (message) => process.stdout.write(`${JSON.stringify(message)}\n`);
let agent;
let pending;

const call = (tool) => (args) =>
  new Promise((resolve, reject) => {
    pending = { resolve, reject };
    say({ tool, args });
  });
const tools = Object.fromEntries(Object.keys(TOOL_ARGUMENTS).map((tool) => [tool, call(tool)]));

for await (const line of createInterface({ input: process.stdin })) {
  const { brief, step, result, error } = JSON.parse(line);
  if (brief) agent = scriptedRuntime({ profile: "typical", reversed: [] }).create(brief);
  else if (step) agent.take(step, tools).then(() => say({ done: true }));
  else if (error) pending.reject(new ToolError(error));
  else pending.resolve(result);
}
