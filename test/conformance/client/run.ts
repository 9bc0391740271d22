// Runs the client checks on a client that lives in this process.
import { setTimeout } from "node:timers/promises";
import { Probe } from "../../../protocols/conformance/probe.ts";
import { runChecks } from "../../../protocols/conformance/runner.ts";
import { send } from "../../../support/http.ts";

/** `main` gets the URL, the variables and `print`. What it throws is a crash. */
export async function examine(checker, main, ids = undefined) {
  const client = async (url, variables, signal) => {
    let stdout = "";
    const print = (text) => {
      stdout += `${text}\n`;
    };
    const error = await main(url, variables, print, signal).catch((thrown) => thrown);
    const code = error ? 1 : 0;
    return { stdout, stderr: error ? String(error) : "", code, reason: `exited with code ${code}` };
  };
  const options = { target: "", tokens: [], message: "Hello", client, announce() {}, async launch() {} };
  const results = await runChecks(
    checker,
    options,
    new Probe({ timeout: 20_000 }),
    ({ id }) => !ids || ids.includes(id),
  );
  return Object.fromEntries(results.map((result) => [result.id, result]));
}

export const idsWith = (results, isWanted) => Object.keys(results).filter((id) => isWanted(results[id].status));

/** One exchange, with the body's pieces as they were read. `lateBy` is the wait between the head and the first read. */
export async function exchange(url, { lateBy = 0, ...options } = {}) {
  const incoming = await send(new URL(url), { agent: false, ...options });
  if (lateBy) await setTimeout(lateBy);
  const pieces = await incoming.toArray();
  return { status: incoming.statusCode, headers: incoming.headers, pieces, text: Buffer.concat(pieces).toString() };
}
