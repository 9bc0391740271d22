// Loopback servers, and a checker's run against one.
import { once } from "node:events";
import { createServer } from "node:http";
import { checkers } from "../../../protocols/bcs/conformance/index.ts";
import { Probe } from "../../../protocols/conformance/probe.ts";
import { runChecks } from "../../../protocols/conformance/runner.ts";

export async function serve(onRequest, onUpgrade?) {
  const sockets = new Set();
  const server = createServer(onRequest).on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  if (onUpgrade) server.on("upgrade", onUpgrade);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { origin: `http://127.0.0.1:${server.address().port}`, close };
}

export async function textOf(stream) {
  let text = "";
  for await (const chunk of stream.setEncoding("utf8")) text += chunk;
  return text;
}

export const idsOf = (role) => checkers[role].checks.map(({ id }) => id);

/** `onListen` learns where the checker's receiver is, since tests leave its port to the system. */
export async function check(role, { only, timeout = 4000, headers, callbackUrl, onListen, ...given }) {
  const options = { target: "", tokens: [], message: "Hello", announce() {}, async launch() {}, ...given };
  const probe = new Probe({ origin: role === "bot" ? undefined : options.target, timeout, headers, callbackUrl });
  const listen = probe.listen.bind(probe);
  probe.listen = async (...parts) => {
    const receiver = await listen(...parts);
    onListen?.(`http://127.0.0.1:${receiver.server.address().port}`);
    return receiver;
  };
  try {
    return await runChecks(checkers[role], options, probe, ({ id }) => !only || only.includes(id));
  } finally {
    probe.close();
  }
}

/** Every result that is not a pass, as a line that says why. */
export const notPassed = (results) =>
  results.filter(({ status }) => status !== "pass").map(({ id, status, detail }) => `${id} ${status}: ${detail}`);

export const idsWith = (results, status) => results.filter((result) => result.status === status).map(({ id }) => id);
