// The contract's operations, as A2A calls.
import {
  A2A_PROTOCOL_VERSION,
  A2A_VERSION_HEADER,
  type Message,
  SendMessageRequest,
  type Task,
  TaskPushNotificationConfig,
  TaskState,
} from "@a2a-js/sdk";
import { ServiceParameters, withA2AExtensions } from "@a2a-js/sdk/client";
import { isObject, type Json, type JsonObject } from "../../../support/json.ts";
import { type Address, type Content, type Delivery, type Listing, Refusal } from "../../codec/messages.ts";
import type { HttpResponse } from "../../net/client.ts";
import type { Act, Port } from "../../stack/contract.ts";
import { nativeOf } from "../codec/native.ts";
import { partsOf } from "../codec/parts.ts";
import { agentMessageSchema, artifactSchema, EXTENSIONS, PATHS, parseWire } from "../codec/wire.ts";
import { type Agent, nextId, outgoing } from "./agent.ts";
import { answerTo, type Connection, Peers } from "./client.ts";
import { readCatalogue } from "./directory.ts";
import { openFiles } from "./files.ts";
import { readParts } from "./receipt.ts";
import { type Answer, answersIn, expectState, readStream } from "./replies.ts";
import type { AgentServer } from "./server.ts";

/** The extension that each kind of outgoing Message uses. */
const EXTENSION_OF = { request: undefined, message: EXTENSIONS.note, follow: EXTENSIONS.follow };

const FOLLOW: Content = { text: "Send me the notices on this case.", facts: {} };

export class AgentPort implements Port {
  readonly #agent: Agent;
  readonly #server: AgentServer;
  readonly #directory: string;
  readonly #peers: Peers;
  /** For each peer and context, the task that waits for input. The next request there continues it (§3.4.3). */
  readonly #waiting = new Map<string, string>();
  #lastPost: (() => Promise<void>) | undefined;

  constructor(agent: Agent, server: AgentServer, directoryOrigin: string) {
    this.#agent = agent;
    this.#server = server;
    this.#directory = directoryOrigin;
    this.#peers = new Peers(agent);
  }

  async find(): Promise<Listing[]> {
    const listings: Listing[] = [];
    for (const peer of await readCatalogue(this.#agent.http, this.#directory)) {
      try {
        if (peer !== this.#agent.address) listings.push(await this.describe(peer));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return listings;
  }

  describe(peer: Address): Promise<Listing> {
    return this.#peers.listing(peer);
  }

  forget(peer: Address): Promise<void> {
    return this.#peers.expire(peer);
  }

  async request(peer: Address, context: string, content: Content): Promise<Delivery[]> {
    const connection = await this.#peers.connect(peer);
    const from = connection.target;
    const { endpoint, trust } = this.#agent;
    const waiting = JSON.stringify([from, context]);
    const taskId = this.#waiting.get(waiting);
    this.#waiting.delete(waiting);
    const message = this.#message(connection, "request", context, content, taskId);
    const replies: Delivery[] = [];
    for (const { object, native, holder } of await this.#answersTo(connection, message)) {
      const what = `The reply of ${from}`;
      const { parts } =
        "role" in native ? parseWire(agentMessageSchema, native, what) : parseWire(artifactSchema, native, what);
      const read = await readParts(parts, trust);
      endpoint.hooks.incoming?.(object, native, from);
      if (object === "followUp") this.#waiting.set(waiting, String(holder.id));
      const id = String(native.artifactId ?? native.messageId);
      replies.push({ id, channel: "reply", from, context, ...read, native: nativeOf(native, holder) });
      if (this.#agent.isOn("files")) replies.push(...(await openFiles(this.#agent, parts, context)));
    }
    return replies;
  }

  async post(peer: Address, context: string, content: Content): Promise<void> {
    const connection = await this.#peers.connect(peer);
    const message = this.#message(connection, "message", context, content);
    this.#lastPost = async () => {
      const result = await this.#send(connection, message, EXTENSIONS.note);
      if (!("messageId" in result)) expectState(result, [TaskState.TASK_STATE_COMPLETED], connection.target);
    };
    await this.#lastPost();
  }

  /** Sends its last one-way Message again, with the same messageId. */
  async repeat(act: Act): Promise<void> {
    if (!this.#lastPost) return;
    act.done();
    await this.#lastPost();
  }

  async get(url: URL): Promise<HttpResponse> {
    const { http, trust } = this.#agent;
    const peer = trust.peerAt(url.origin);
    const credentials = trust.knows(peer) && { Authorization: `Bearer ${trust.tokenAt(peer)}` };
    const headers = { [A2A_VERSION_HEADER]: A2A_PROTOCOL_VERSION, ...credentials };
    return http.request({ method: "GET", url: url.href, headers });
  }

  async history(): Promise<Delivery[]> {
    return this.#server.executor.notes();
  }

  async subscribe(peer: Address, context: string): Promise<void> {
    const connection = await this.#peers.connect(peer);
    const { client, target } = connection;
    const task = await this.#send(connection, this.#message(connection, "follow", context, FOLLOW), EXTENSIONS.follow);
    if ("messageId" in task) throw new Refusal(`${target} opened no task to follow`);
    expectState(task, [TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING], target);

    const { endpoint, origin, otherOrigin } = this.#agent;
    const urls = [origin, ...(endpoint.uses?.includes("second-webhook") ? [otherOrigin] : [])].map(
      (one) => one + PATHS.webhook,
    );
    const own = urls.map((url) =>
      outgoing(endpoint.hooks, "pushConfig", { url, authentication: { scheme: "Bearer" } }),
    );
    for (const config of [own, outgoing(endpoint.hooks, "extraPushConfigs", [])].flat()) {
      if (!isObject(config)) throw new TypeError(`A push config must be an object, not ${JSON.stringify(config)}`);
      const wire: JsonObject = { id: nextId(this.#agent, "config", target), ...config, taskId: task.id };
      // Added after the hooks, like a signature, so that no hook ever holds a secret.
      if (urls.includes(String(config.url))) {
        const credentials = this.#server.webhooks.expect({ publisher: target, taskId: task.id, context });
        wire.authentication = { scheme: "Bearer", credentials };
      }
      await answerTo(() => client.createTaskPushNotificationConfig(TaskPushNotificationConfig.fromJSON(wire)));
    }
  }

  recipients(subscriber: Address, context: string): Promise<Address[]> {
    return this.#server.executor.recipients(subscriber, context);
  }

  notify(subscriber: Address, context: string, content: Content): Promise<void> {
    return this.#server.executor.notify(subscriber, context, content);
  }

  #message(
    { card, target }: Connection,
    object: keyof typeof EXTENSION_OF,
    contextId: string,
    content: Content,
    taskId?: string,
  ): Json {
    const extension = EXTENSION_OF[object];
    if (extension && !card.capabilities.extensions?.some(({ uri }) => uri === extension)) {
      throw new Refusal(`${target} does not declare the extension ${extension}`);
    }
    return outgoing(this.#agent.endpoint.hooks, object, {
      messageId: nextId(this.#agent, object, target),
      contextId,
      ...(taskId && { taskId }),
      role: "ROLE_USER",
      parts: partsOf(content),
      ...(extension && { extensions: [extension] }),
    });
  }

  async #send({ client, target }: Connection, message: Json, extension?: string): Promise<Message | Task> {
    const configuration = { historyLength: 0, returnImmediately: extension === EXTENSIONS.follow };
    const request = SendMessageRequest.fromJSON({ message, configuration });
    const serviceParameters = extension ? ServiceParameters.create(withA2AExtensions(extension)) : undefined;
    return this.#inContext(request, await answerTo(() => client.sendMessage(request, { serviceParameters })), target);
  }

  async #answersTo(connection: Connection, message: Json): Promise<Answer[]> {
    const { client, card, target } = connection;
    const { isOn, endpoint } = this.#agent;
    if (isOn("streaming") && card.capabilities.streaming) {
      const request = SendMessageRequest.fromJSON({ message, configuration: { historyLength: 0 } });
      const { result, chunks } = await answerTo(() => readStream(client.sendMessageStream(request)));
      const answers = answersIn(this.#inContext(request, result, target), target);
      return isOn("final-artifacts") || !answers[0]?.native.artifactId ? answers : chunks;
    }
    const answers = answersIn(await this.#send(connection, message), target);
    if (answers[0]?.native.artifactId) endpoint.hooks.incoming?.("task", answers[0].holder, target);
    return answers;
  }

  /** A server must keep the caller's contextId or refuse it (§3.4.1). The SDK's client does not look. */
  #inContext({ message }: SendMessageRequest, result: Message | Task, peer: Address): Message | Task {
    if (result.contextId === message?.contextId) return result;
    const reason = `${peer} answered in another context`;
    this.#agent.refused("context-id", reason);
    throw new Refusal(reason);
  }
}
