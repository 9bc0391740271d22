import type { Endpoint, Environment, Network, Protocol } from "../../stack/contract.ts";
import { a2aCodec } from "../codec/index.ts";
import { addressAt, PATHS } from "../codec/wire.ts";
import { type Agent, OPTIONS } from "./agent.ts";
import { DIRECTORY_HOST, directoryListener } from "./directory.ts";
import { AgentPort } from "./port.ts";
import { AgentServer } from "./server.ts";
import { Operator } from "./trust.ts";

interface Member {
  hosts: string[];
  agent: Agent;
  server: AgentServer;
  port: AgentPort;
}

function open(endpoints: Endpoint[], environment: Environment): Network {
  const { net, clock, ids, legacy, options = [], witness } = environment;
  const operator = new Operator(environment);
  const members = new Map<string, Member>();
  for (const endpoint of endpoints) {
    const { id } = endpoint;
    const isHosted = endpoint.uses?.some((use) => use === "other-origin" || use === "second-webhook");
    const hosts = [`${id}.example`, ...(isHosted ? [`${id}.hosting.test`] : [])];
    const [origin = "", otherOrigin] = hosts.map((host) => net.originOf(host));
    const agent: Agent = {
      endpoint,
      origin,
      otherOrigin,
      address: addressAt(origin),
      tenant: id,
      trust: operator.enrol(id, origin, otherOrigin),
      http: net.client(id),
      clock,
      ids,
      legacy,
      isOn: (option) => options.includes(option),
      refused: (mechanism, reason) => witness?.refused(id, mechanism, reason),
      retired: (object, ref) => witness?.retired(id, object, ref),
      secret: (token) => net.secret(token),
    };
    const server = new AgentServer(agent);
    members.set(id, { hosts, agent, server, port: new AgentPort(agent, server, net.originOf(DIRECTORY_HOST)) });
  }
  const member = (id: string): Member => {
    const found = members.get(id);
    if (!found) throw new Error(`${JSON.stringify(id)} is not an endpoint of this network`);
    return found;
  };

  return {
    identity(id) {
      const { address, endpoint, origin, otherOrigin, tenant } = member(id).agent;
      const urls = {
        interfaceUrl: origin + PATHS.rpc,
        inboxUrl: origin + PATHS.inbox,
        filesUrl: origin + PATHS.files,
        keysUrl: origin + PATHS.keys,
        keyId: `${origin}#key-1`,
      };
      return { address, principal: endpoint.profile.provider, tenant, ...urls, ...(otherOrigin && { otherOrigin }) };
    },
    async start() {
      for (const { hosts, server } of members.values()) {
        const listener = server.publish();
        for (const host of hosts) net.serve(host, listener);
      }
      const listed = endpoints.filter((endpoint) => endpoint.listed).map(({ id }) => member(id).agent.address);
      net.serve(DIRECTORY_HOST, directoryListener(listed));
    },
    port: (id) => member(id).port,
    async perform(id, act) {
      const { agent, server, port } = member(id);
      if (act.on === "card") server.cards.rotate(act);
      else if (act.on === "message") await port.repeat(act);
      else agent.act = act;
    },
    async externalAccess() {
      const agents = [...members.values()].map(({ agent }) => agent);
      return (await import("./external.ts")).externalAccessFor(environment, agents, (id) => member(id).agent);
    },
    // The stack holds no timer, and its only sockets are the Net's.
    async close() {},
  };
}

export const a2a: Protocol = {
  id: "a2a",
  signsReceipts: true,
  codec: a2aCodec,
  externalAgents: "listen",
  objects: {
    card: "The endpoint's AgentCard, before it is signed",
    signature: "The protected header of the card's signature. With a jku, a key of the endpoint's own making signs",
    request: "The Message that opens a task and asks for an answer",
    reply: "The Artifact that answers a request",
    task: "The Task around that Artifact, as a blocking call returns it",
    followUp: "The Message that puts a task in INPUT_REQUIRED. It has no Parts by default, and is then not sent",
    message: "A one-way Message, which its receiver keeps",
    follow: "The Message that opens a long-lived task for a case's notices",
    pushConfig: "The follower's push config on that task, before its credential is added",
    extraPushConfigs: "Further push configs that the follower adds to that task: a list, empty by default",
    notice: "The status Message that a publisher puts on a follower's task",
  },
  operations: {
    "rotate card": "Publishes a new version of its card",
    "rotate reply": "Streams its next Artifact, and then replaces it under the same id",
    "repeat message": "Sends its last one-way Message again, with the same messageId",
    "repeat task": "Answers a request with the ended Task that last answered that caller",
    "rebind task": "Answers a request with a new Task that holds the Artifacts of that earlier one",
  },
  options: OPTIONS,
  hasLegacy: true,
  schemas: async () => (await import("./schemas.ts")).SCHEMAS,
  open,
};
