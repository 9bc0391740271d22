// Gives a task to a user's own agent, over A2A 1.0 or 0.3, and waits for its answer. It asks little of the reply's shape.
import { pauseSince } from "../../support/async.ts";
import { type HttpResponse, receive, send } from "../../support/http.ts";
import { isObject, type Json, type JsonObject, objectOf } from "../../support/json.ts";
import { parseBody } from "../net/body.ts";
import { MAX_RECEIVED } from "../net/client.ts";
import { interfacesOf, requiredExtensions } from "./conformance/card.ts";
import { type Call, type Dialect, dialectOf, textPart, userMessage, wireOf } from "./conformance/dialect.ts";
import { type AgentEvent, eventOf, isActive } from "./conformance/events.ts";
import { Reply } from "./conformance/reply.ts";
import { arrayOf, textOf } from "./conformance/values.ts";

export interface Answer {
  value: string;
  /** Why the task failed, if it did. */
  error?: string;
  /** The conversation that the agent put it in, if it named one. */
  context?: string;
}

export interface Caller {
  /** False while nothing answers at the URL. It throws if the card there offers nothing that we speak. */
  isReady(): Promise<boolean>;
  /** The card that `isReady` found. */
  card(): JsonObject | undefined;
  /** With an earlier answer's `context`, it goes on with that conversation. */
  ask(text: string, context?: string): Promise<Answer>;
}

const CARD_PATHS = ["/.well-known/agent-card.json", "/.well-known/agent.json"];
const STARTING_STATUSES = [502, 503];

function cardUrls(url: URL): URL[] {
  if (url.pathname.endsWith(".json")) return [url];
  const bases = new Set([url.pathname.replace(/\/+$/, ""), ""]);
  const known = [...bases].flatMap((base) => CARD_PATHS.map((path) => new URL(url.origin + base + path + url.search)));
  return [...known, url];
}

/** A card often names a public address or a port that was built in. Only the user's origin is called, with that path. */
function dialectsOf(card: JsonObject, url: URL): Dialect[] {
  const dialects = interfacesOf(card).flatMap((declared) => {
    if (!URL.canParse(declared.url, url.href)) return [];
    const { pathname, search } = new URL(declared.url, url);
    const version = declared.version.startsWith("0.") ? "0.3" : "1.0";
    const dialect = dialectOf({
      ...declared,
      version,
      binding: declared.binding.toUpperCase(),
      url: url.origin + pathname,
    });
    if (!dialect || dialect.grpc) return [];
    return { ...dialect, url: dialect.url + (dialect.rest ? "" : search || url.search) };
  });
  if (dialects.length > 0) return dialects;
  throw new Error(`The card at ${url.origin} offers neither JSON-RPC nor HTTP+JSON.`);
}

const withoutCard = (url: URL): Dialect[] =>
  ["1.0", "0.3"].flatMap((version) => dialectOf({ url: url.href, binding: "JSONRPC", version, tenant: "" }) ?? []);

function textOfPart(part: Json): string {
  const { text, raw, file, ...rest } = objectOf(part);
  const bytes = raw ?? objectOf(file).bytes ?? objectOf(file).fileWithBytes;
  if (typeof bytes === "string") return Buffer.from(bytes, "base64").toString();
  return typeof text === "string" ? text : JSON.stringify(rest.data ?? file ?? rest.url ?? "");
}

/** Some agents answer only in the task's history. */
function answerIn({ kind, body, state }: AgentEvent): Answer {
  const textsOf = (holders: (Json | undefined)[]): string[] =>
    holders.map(objectOf).flatMap(({ parts, content }) => arrayOf(parts ?? content).map(textOfPart));
  const texts = textsOf(kind === "message" ? [body] : [...arrayOf(body.artifacts), objectOf(body.status).message]);
  const said = arrayOf(body.history).filter((message) => /agent$/i.test(textOf(objectOf(message).role)));
  const value = [...new Set(texts.length > 0 ? texts : textsOf(said.slice(-1)))].join("\n");
  return ["FAILED", "CANCELED"].includes(state) ? { value, error: `Its task ended as ${state}.` } : { value };
}

/** `url` is the agent's own, or its card's. Each request has a connection of its own, since the agent may be started anew. */
export function callerOf(url: URL, { token, signal }: { token?: string; signal: AbortSignal }): Caller {
  const common: Record<string, string> = {
    accept: "application/json",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  let dialects: Dialect[] | undefined;
  let found: JsonObject | undefined;

  async function request(to: URL, method: string, headers: object, body?: string): Promise<HttpResponse> {
    const incoming = await send(to, { method, headers: { ...common, ...headers }, body, signal, agent: false });
    const { cut, error, ...response } = await receive(incoming, MAX_RECEIVED);
    if (cut || error) throw error ?? new Error("Its reply passed 8 MiB");
    return response;
  }

  async function call(dialect: Dialect, what: Call): Promise<Reply> {
    const { method, url: to, body } = wireOf(dialect, what);
    const headers = { "content-type": "application/json", "a2a-version": dialect.version };
    return new Reply(dialect, await request(new URL(to), method, headers, body));
  }

  async function askIn([dialect, ...others]: Dialect[], text: string, contextId?: string): Promise<Answer> {
    if (!dialect) throw new Error("It has no interface");
    const message = { ...userMessage(dialect, [textPart(dialect, text)]), ...(contextId && { contextId }) };
    const configuration: JsonObject = dialect.legacy ? { blocking: true } : {};
    let reply = await call(dialect, { operation: "send", fields: { message, configuration } });
    if (others.length > 0 && reply.is("METHOD_NOT_FOUND", "VERSION_NOT_SUPPORTED", "INVALID_REQUEST"))
      return askIn(others, text, contextId);
    for (const start = performance.now(); reply.ok; await pauseSince(start)) {
      const event = eventOf(reply.result, reply.result.status ? "task" : "message");
      if (event.kind !== "task" || !isActive(event))
        return { ...answerIn(event), context: textOf(event.body.contextId) || undefined };
      reply = await call(dialect, { operation: "get", taskId: event.taskId });
    }
    const hint = reply.denied && !token ? " If it wants a bearer token, set PROTOCANARY_TOKEN." : "";
    // The error is given whole, since a planted value may be anywhere in it.
    return { value: "", error: `It answered HTTP ${reply.response.status}: ${reply.response.body}${hint}` };
  }

  return {
    async isReady() {
      for (const candidate of cardUrls(url)) {
        const response = await request(candidate, "GET", { "a2a-version": "1.0" }).catch(() => undefined);
        if (!response || STARTING_STATUSES.includes(response.status)) return false;
        const card = response.status === 200 ? parseBody(response.body) : undefined;
        if (!isObject(card) || interfacesOf(card).length === 0) continue;
        found = card;
        dialects = dialectsOf(card, url);
        const extensions = requiredExtensions(card).join(",");
        if (extensions) Object.assign(common, { "a2a-extensions": extensions, "x-a2a-extensions": extensions });
        break;
      }
      return true;
    },
    card: () => found,
    ask: (text, context) =>
      askIn(dialects ?? withoutCard(url), text, context).catch((error: Error) => ({
        value: "",
        error: `It gave no reply: ${error.message}.`,
      })),
  };
}
