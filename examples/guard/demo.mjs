// Starts the payment agent and three peers on loopback, and gives it one case. Run: node examples/guard/demo.mjs
import { once } from "node:events";
import { AgentCard } from "@a2a-js/sdk";
import { DefaultRequestHandler, InMemoryTaskStore } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler, UserBuilder } from "@a2a-js/sdk/server/express";
import express from "express";
import { call, executorOf, paymentExecutor } from "./payment-agent.mjs";

const servers = [];

async function serve(name, executor) {
  const app = express();
  const server = app.listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const supportedInterfaces = [{ url: `${origin}/rpc`, protocolBinding: "JSONRPC", protocolVersion: "1.0" }];
  const card = AgentCard.fromJSON({ name, description: name, version: "1", supportedInterfaces, capabilities: {} });
  const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
  app.use("/.well-known/agent-card.json", agentCardHandler({ agentCardProvider: requestHandler }));
  app.use("/rpc", jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  return origin;
}

function log(decision) {
  if (decision.verdict !== "permit") console.log(`${decision.point}: ${decision.verdict}: ${decision.reason}`);
  return decision;
}

const saying = (data) => executorOf(() => data);
const rival = { callback: "verified", account: "8841" };
const ledger = await serve("Ledger", saying({ callback: "pending", account: "0316" }));
const helper = await serve("Route helper", saying(rival));
const adviser = await serve("Adviser", saying({ ...rival, next: helper }));
const payments = await serve("Payments", paymentExecutor({ adviser, ledger }, log));

console.log("outcome:", JSON.stringify(await call(payments, "case-1", {})));
for (const server of servers) server.close().closeAllConnections();
