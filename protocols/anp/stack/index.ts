import type { Protocol } from "../../stack/contract.ts";
import { anpCodec } from "../codec/index.ts";
import { Hooks, OBJECTS } from "./adapter/objects.ts";
import { type Agent, OPERATIONS, perform } from "./adapter/operations.ts";
import { openPort } from "./adapter/port.ts";
import { identityOf, Publication } from "./adapter/publication.ts";
import { OPTIONS } from "./options.ts";
import { startDirectory } from "./server/directory.ts";
import { GroupHost } from "./server/group-host.ts";
import { Site } from "./server/site.ts";

export const anp: Protocol = {
  id: "anp",
  signsReceipts: true,
  codec: anpCodec,
  externalAgents: "listen",
  objects: OBJECTS,
  operations: OPERATIONS,
  options: OPTIONS,
  schemas: async () => (await import("./schemas.ts")).SCHEMAS,
  open(endpoints, environment) {
    const agents = endpoints.map((endpoint): Agent => {
      const otherHost = endpoint.uses?.includes("other-origin") ? `${endpoint.id}.hosting.test` : undefined;
      const site = new Site(environment, endpoint.id, `${endpoint.id}.example`, ["agent"], otherHost);
      const hooks = new Hooks(endpoint.hooks);
      const publication = new Publication(site, endpoint, hooks, environment);
      return { endpoint, site, publication, port: openPort(site, endpoint, hooks) };
    });
    const agent = (id: string): Agent => {
      const found = agents.find(({ endpoint }) => endpoint.id === id);
      if (!found) throw new Error(`The ANP network has no endpoint ${id}`);
      return found;
    };
    return {
      identity: (id) => identityOf(agent(id).site, agent(id).endpoint),
      async start() {
        new GroupHost(environment).start();
        for (const { site, publication } of agents) {
          publication.start();
          site.serve();
        }
        const hosts = agents.map(({ site }) => site.host);
        await startDirectory(environment, hosts);
      },
      port: (id) => agent(id).port,
      perform: (id, act) => perform(agent(id), act, agent, environment.witness),
      restart: async (id) => agent(id).site.restart(),
      externalAccess: async () => (await import("./external.ts")).externalAccessFor(environment, agents, agent),
      // The stack holds no socket or timer of its own: closing the `Net` ends everything.
      close: async () => {},
    };
  },
};
