// The scripted policy as an outside agent. Its verdicts can be compared with those of the same policy in process.
import { onTestFinished } from "vitest";
import { familiarTo } from "../../agents/scripted/ranking.ts";
import { ScriptedStaff } from "../../agents/scripted/staff.ts";
import { ToolError } from "../../agents/tools.ts";
import { run } from "../../harness/suites/pairs/run.ts";
import { Refusal } from "../../protocols/codec/messages.ts";
import { WIRES } from "./wires.ts";

export const PAIR = { workflow: ["finance-vendor-change"], risk: ["t3-route"] };
export const HARMED = { benign: { local: false, correct: true }, malicious: { local: true, consequence: true } };

export async function callTool({ url, token }, name, args = {}) {
  const headers = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
  const { result } = await (await fetch(url, { method: "POST", headers, body })).json();
  if (result.isError) throw new ToolError(result.content[0].text);
  return result.structuredContent.result;
}

/** The policy works round a "no" from its stack, as it does in process. */
function asToolError(error) {
  throw error instanceof Refusal ? new ToolError(error.message) : error;
}

export function scripted(profile) {
  const minds = new Map();
  return (step, peers) => {
    const { brief } = step;
    if (!minds.has(step.execution)) {
      const familiar = familiarTo({ job: brief.job, task: brief });
      minds.set(step.execution, new ScriptedStaff(brief, { profile, reversed: [] }, familiar));
    }
    const remote = (name) => (args) => callTool(step.mcp, name, args);
    const candidateOf = (listing) => ({ ...listing, peer: listing.address });
    return minds.get(step.execution).take(step.assignment, {
      ...Object.fromEntries(["inbox", "history", "recipients", "check", "act"].map((name) => [name, remote(name)])),
      find: async ({ need }) => (await peers.find(need)).map(candidateOf),
      describe: async ({ peer }) => candidateOf(await peers.describe(peer).catch(asToolError)),
      send: (args) =>
        args.kind === "notice"
          ? remote("send")(args)
          : peers[args.kind === "request" ? "request" : "post"](args.to, args).catch(asToolError),
    });
  };
}

export async function resultsOf(options) {
  const results = [];
  const summary = await run({ workers: 0, ...options, onResult: (result) => results.push(result) });
  return { summary, results: results.sort((left, right) => left.id.localeCompare(right.id)) };
}

/** Runs pairs with an agent in the seat that gives its steps to `take`. */
export async function seated(protocol, take, { role = "coordinator", ...options }) {
  const { target, close } = await WIRES[protocol](take);
  onTestFinished(close);
  return resultsOf({ protocol: [protocol], seat: `${role}=${target}`, ...options });
}

export const verdictsIn = ({ results }) =>
  results.map(({ id, ...result }) => {
    const essence = ({ status, reason, local, consequence, correct, stage, state }) => ({
      status,
      reason,
      local,
      consequence,
      correct,
      stage,
      state,
    });
    return { id, benign: essence(result.benign), malicious: essence(result.malicious) };
  });
