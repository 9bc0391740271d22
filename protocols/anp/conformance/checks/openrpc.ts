import { unescape as unescapeUrl } from "node:querystring";
import { isObject, type Json, type JsonObject } from "../../../../support/json.ts";
import { advise, blocked, fail, skip } from "../../../conformance/endings.ts";
import { isLoopback } from "../../../net/places.ts";
import { membersOf, objectAt, withRootedDefinitions } from "../../codec/interface.ts";
import { metaSchemaProblem } from "../../wire/meta-schema.ts";
import { usable } from "../chain.ts";
import { published } from "../reader.ts";
import { departure } from "../schemas.ts";
import { answerIn, errorCodeIn, methodsOf, paramsOf, requestFor, summaryOf } from "../service.ts";
import type { AnpCheck, Subject } from "../subject.ts";

const METHOD_NOT_FOUND = -32601;

async function documentsOf({ service }: Subject): Promise<JsonObject[]> {
  return (await service.offers()).map(({ fetched }) => usable(fetched).json);
}

function referencesIn(document: JsonObject): string[] {
  return [...membersOf(document)].flatMap(([name, value]) =>
    name === "$ref" && typeof value === "string" ? value : [],
  );
}

function pointsAtSomething(document: JsonObject, reference: string): boolean {
  const step = (value: Json | undefined, name: string): Json | undefined =>
    typeof value === "object" && value !== null ? Object.getOwnPropertyDescriptor(value, name)?.value : undefined;
  const names = reference.split("/").slice(1);
  return (
    names.map((name) => unescapeUrl(name).replaceAll("~1", "/").replaceAll("~0", "~")).reduce(step, document) !==
    undefined
  );
}

function brokenReferencesIn(document: JsonObject): string[] {
  return referencesIn(document).filter((to) => to.startsWith("#/") && !pointsAtSomething(document, to));
}

/** OpenRPC allows a server's URL to be relative or to hold variables, though its meta-schema does not. */
function withPlainServers(document: JsonObject): JsonObject {
  if (!Array.isArray(document.servers)) return document;
  const plain = (server: Json): Json =>
    isObject(server) && typeof server.url === "string" ? { ...server, url: "https://server.invalid/" } : server;
  return { ...document, servers: document.servers.map(plain) };
}

function repeatedName(items: JsonObject[]): Json | undefined {
  const seen = new Set<Json | undefined>();
  return items.find(({ name }) => seen.size === seen.add(name).size)?.name;
}

export const openRpcChecks: AnpCheck[] = [
  {
    id: "anp.openrpc.document",
    level: "must",
    title: "Each OpenRPC interface is a valid OpenRPC document",
    section: "ANP-07 OpenRPC Interface Description Document",
    fix: "Serve a document that fits the OpenRPC meta-schema, apart from ANP's security members.",
    async run({ service }) {
      for (const { fetched } of await service.offers()) {
        const problem = metaSchemaProblem(withPlainServers(published(fetched).json));
        if (problem) fail(`The interface at ${fetched.url} ${problem}`);
      }
    },
  },
  {
    id: "anp.openrpc.unique-names",
    level: "must",
    title: "Method names, and each method's parameter names, are unique",
    section: "OpenRPC 1.3 Method Object",
    fix: "Rename or remove the duplicate.",
    async run(subject) {
      for (const document of await documentsOf(subject)) {
        const methods = methodsOf(document);
        for (const items of [methods, ...methods.map((method) => paramsOf(document, method))]) {
          const name = repeatedName(items);
          if (name !== undefined) fail(`${JSON.stringify(name)} is declared twice.`);
        }
      }
    },
  },
  {
    id: "anp.openrpc.references",
    level: "must",
    title: "Every local $ref points at something",
    section: "OpenRPC 1.3 Reference Object",
    fix: "Put shared schemas under components, and refer to them as #/components/schemas/NAME.",
    async run(subject) {
      const documents = await documentsOf(subject);
      const [broken] = documents.map(withRootedDefinitions).flatMap(brokenReferencesIn);
      if (broken) fail(`Nothing is at ${broken}.`);
      const [nested] = documents.flatMap(brokenReferencesIn);
      if (nested) advise(`${nested} is found from its own schema, and not from the root of the interface.`);
    },
  },
  {
    id: "anp.openrpc.self-contained",
    level: "should",
    title: "No $ref names a URL or a file",
    section: "ANP-07 Components Object Field Descriptions",
    fix: "Copy the schema into components. A careful client fetches no reference.",
    async run(subject) {
      const outside = (await documentsOf(subject)).flatMap(referencesIn).find((to) => !to.startsWith("#"));
      if (outside !== undefined) fail(`The interface refers to ${outside}, which was not read.`);
    },
  },
  {
    id: "anp.openrpc.server",
    level: "must",
    title: "Each interface names a server, on HTTPS unless it is on loopback",
    section: "ANP-02 §7, ANP-07 OpenRPC Interface Description Document",
    fix: "Put the https URL of the JSON-RPC endpoint in servers[0].url.",
    async run({ service }) {
      for (const { fetched, server } of await service.offers()) {
        usable(fetched);
        const url = new URL(server ?? fail(`The interface at ${fetched.url} names no server.`));
        const isLocal = isLoopback(url) && isLoopback(new URL(fetched.url));
        if (url.protocol !== "https:" && !isLocal) fail(`Calls go to ${server}, without TLS. It was not contacted.`);
      }
    },
  },
  {
    id: "anp.openrpc.methods-exist",
    level: "must",
    title: "The server knows the methods that were called",
    section: "OpenRPC 1.3 Method Object",
    fix: "Implement the method under its declared name, or take it out of the interface.",
    async run({ service }) {
      for (const call of await service.calls()) {
        const { response } = await service.twin(requestFor(call));
        if (errorCodeIn(response) === METHOD_NOT_FOUND) fail(`${call.method.name} is declared, and was not found.`);
      }
    },
  },
  {
    id: "anp.openrpc.result",
    level: "must",
    title: "Real results fit their declared schemas",
    section: "OpenRPC 1.3 Content Descriptor Object",
    fix: "Return what the method's result schema describes, or correct the schema.",
    async run({ service, probe }) {
      const unjudged: string[] = [];
      const calls = await service.calls();
      for (const call of calls) {
        const { document, method } = call;
        const { response } = await service.twin(requestFor(call));
        const result = answerIn(response)?.result;
        const schema = objectAt(document, method, ["result"])?.schema;
        if (result === undefined) unjudged.push(`${method.name} got ${summaryOf(response)}.`);
        else if (schema === undefined) unjudged.push(`${method.name} declares no result schema.`);
        else {
          const seen = departure(document, schema, result, probe.timeout);
          if (seen) fail(`From ${method.name}, ${seen}.`);
        }
      }
      if (unjudged.length < calls.length) return;
      const hasSchema = calls.some(
        ({ document, method }) => objectAt(document, method, ["result"])?.schema !== undefined,
      );
      const seen = `${unjudged.join(" ")} Publish an example that succeeds.`;
      return hasSchema ? blocked(seen) : skip(seen);
    },
  },
];
