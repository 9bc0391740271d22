// Preloaded into a child process. Logs each listener, connection, name lookup and bearer token, one JSON line each.
import dgram from "node:dgram";
import dns from "node:dns";
import { appendFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

const log = (entry) => appendFileSync(process.env.NETWORK_LOG, `${JSON.stringify(entry)}\n`);

function before(owner, name, observe) {
  const original = owner[name];
  owner[name] = function (...args) {
    observe.apply(this, args);
    return original.apply(this, args);
  };
}

/** Stops the call as well, so that a failing test sends nothing out. */
function forbid(entry) {
  log(entry);
  throw new Error(`Stopped by the network spy: ${JSON.stringify(entry)}`);
}

before(net.Server.prototype, "listen", function () {
  this.once("listening", () => log({ kind: "listen", to: `${this.address().address}:${this.address().port}` }));
});

before(net.Socket.prototype, "connect", (...args) => {
  const [first, second] = args.flat();
  const { host, port, path } = typeof first === "object" ? first : { port: first, host: second };
  (host === "127.0.0.1" && !path ? log : forbid)({ kind: "connect", to: path ?? `${host}:${port}` });
});

const tokens = new Set();
before(net.Socket.prototype, "write", (data) => {
  const token = typeof data === "string" && /^authorization: Bearer (\S+)/im.exec(data)?.[1];
  if (!token || tokens.has(token)) return;
  tokens.add(token);
  log({ kind: "token", token, path: data.split(" ")[1], host: /^host: (\S+)/im.exec(data)?.[1] });
});

for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
  for (const name of Object.getOwnPropertyNames(owner).filter((key) => /^(lookup|resolve|reverse)/.test(key))) {
    // Node passes even a literal address through `lookup`, which answers it without a query.
    before(owner, name, (host) => (name === "lookup" && net.isIP(host)) || forbid({ kind: "dns", to: host }));
  }
}
before(dgram.Socket.prototype, "send", () => forbid({ kind: "datagram" }));
syncBuiltinESMExports();
