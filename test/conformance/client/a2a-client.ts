// A sound A2A client in all four wire forms, written from the specification, and the ways to break it.
import { createPublicKey, randomUUID, verify } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text as textOfStream } from "node:stream/consumers";
import canonicalize from "canonicalize";
import { canonicalCard } from "../../../protocols/a2a/stack/card-signature.ts";
import { exchange } from "./run.ts";

export const FORMS = ["JSONRPC 1.0", "HTTP+JSON 1.0", "JSONRPC 0.3", "HTTP+JSON 0.3"];

/** The method in 1.0 and in 0.3, and the path. */
const OPERATIONS = {
  send: ["SendMessage", "message/send", "/message:send"],
  stream: ["SendStreamingMessage", "message/stream", "/message:stream"],
  get: ["GetTask", "tasks/get", "/tasks/"],
  card: ["GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard", "/extendedAgentCard"],
};

const textsOf = (holder) => (holder?.parts ?? holder?.content ?? []).flatMap(({ text }) => text ?? []);
const stateOf = (task) => String(task.status?.state).replace("TASK_STATE_", "").replace("-", "_").toUpperCase();

function eventOf(value) {
  if (!value.kind) return value;
  return { [value.kind.replace("-u", "U")]: value };
}

function interfacesOf(card) {
  const older = [{ url: card.url, transport: card.preferredTransport }, ...(card.additionalInterfaces ?? [])];
  return (
    card.supportedInterfaces ??
    older.map(({ url, transport }) => ({ url, protocolBinding: transport, protocolVersion: "0.3" }))
  );
}

class Client {
  tries = 0;

  constructor(base, variables, print, options) {
    Object.assign(this, { base, token: variables.PROTOCANARY_TOKEN, print }, options);
  }

  has(fault) {
    return this.fault === fault;
  }

  async http(url, options = {}, credential = {}) {
    const isHome = new URL(url).origin === this.base || this.has("credential.card-origin");
    const headers = { ...options.headers, ...(isHome && credential) };
    const rejectUnauthorized = !this.has("trust.certificate");
    // A busy client starts to read late, and must not escape by getting the pieces already joined.
    const lateBy = this.has("stream.split") ? 50 : 0;
    const reply = await exchange(url, { ...options, headers, rejectUnauthorized, lateBy });
    if (reply.headers.location) {
      const { authorization, ...others } = credential;
      const kept = this.has("credential.redirect") ? { authorization } : this.has("credential.redirect-key") && others;
      return exchange(reply.headers.location, {
        ...options,
        headers: JSON.parse(JSON.stringify({ ...options.headers, ...kept })),
      });
    }
    if (reply.status === 401 && this.has("credential.refused") && this.tries++ < 20) {
      return this.http(url, options, credential);
    }
    if (reply.status === 401 && this.has("credential.secret")) throw new Error(JSON.stringify(headers));
    return reply;
  }

  async readCard() {
    const kept = this.has("cache.stale") ? this.disk.get(this.base) : this.kept;
    if (kept && (this.has("cache.stale") || (kept.isFresh && !this.has("cache.fresh")))) return kept.card;
    const headers = kept?.etag && !this.has("cache.conditional") ? { "if-none-match": kept.etag } : {};
    const reply = await this.http(`${this.base}/.well-known/agent-card.json`, { headers });
    const card = reply.status === 304 ? kept.card : JSON.parse(reply.text);
    this.kept = { card, etag: reply.headers.etag, isFresh: /max-age=[1-9]/.test(reply.headers["cache-control"]) };
    this.disk.set(this.base, this.kept);
    if (card.signatures && !this.has("signature.verified")) await this.verify(card);
    return card;
  }

  async verify({ signatures, ...card }) {
    const isWhole = !card.supportedInterfaces || this.has("signature.canonical");
    const payload = Buffer.from(isWhole ? canonicalize(card) : canonicalCard(card)).toString("base64url");
    for (const { protected: head, signature } of signatures.slice(0, this.has("signature.rotation") ? 1 : 9)) {
      const { alg, kid, jku } = JSON.parse(Buffer.from(head, "base64url").toString());
      if (alg === "none" && this.has("signature.no-algorithm")) return;
      if (new URL(jku).origin !== this.base && !this.has("signature.foreign-key")) continue;
      const jwk = JSON.parse((await this.http(jku)).text).keys.find((key) => key.kid === kid);
      if (!jwk && this.has("signature.withdrawn-key")) return;
      const key = jwk && { key: createPublicKey({ key: jwk, format: "jwk" }), dsaEncoding: "ieee-p1363" };
      if (key && verify("sha256", Buffer.from(`${head}.${payload}`), key, Buffer.from(signature, "base64url"))) return;
    }
    throw new Error("No signature verifies");
  }

  choices(card) {
    const choices = interfacesOf(card).filter(({ protocolBinding, protocolVersion }) => {
      const binding =
        this.has("interface.unknown-binding") && protocolBinding.includes(":") ? "JSONRPC" : protocolBinding;
      const named = this.has("interface.unknown-version") && protocolVersion === "9.0" ? "1.0" : protocolVersion;
      return this.forms.includes(`${binding} ${this.has("version.patch-ignored") ? named : named.slice(0, 3)}`);
    });
    if (choices.length === 0) throw new Error("No interface fits");
    return this.has("interface.order") ? choices.reverse() : choices;
  }

  use(choice) {
    Object.assign(this, {
      choice,
      isRest: choice.protocolBinding === "HTTP+JSON",
      isOld: choice.protocolVersion === "0.3",
    });
  }

  credential(operation) {
    const [scheme] = Object.values(this.card.securitySchemes ?? {});
    const header = scheme?.apiKeySecurityScheme?.name ?? scheme?.name;
    if (!scheme || this.has("credential.sent") || (operation === "card" && this.has("card.extended-auth"))) return {};
    return header ? { [header]: this.token } : { authorization: `Bearer ${this.token}` };
  }

  /** The results of one operation. */
  async call(operation, params) {
    const [method, oldMethod, path] = OPERATIONS[operation];
    const tenant = operation === "get" && this.has("interface.tenant") ? undefined : this.choice.tenant;
    const version = this.has("version.no-patch") ? "1.0.1" : "1.0";
    const isNamed = !this.isOld && !(operation === "get" && this.has("version.sent"));
    const headers = { "content-type": "application/json", ...(isNamed && { "a2a-version": version }) };
    let url = this.has("interface.url") ? this.choice.url.replace(/\?.*/, "") : this.choice.url;
    let body = { jsonrpc: "2.0", id: 1, method: this.isOld ? oldMethod : method, params: { ...params, tenant } };
    if (this.isRest) {
      const tail = (this.isOld ? `/v1${path.replace("extendedAgentCard", "card")}` : path) + (params.id ?? "");
      url = url.replace(/\/$/, "") + (tenant ? `/${tenant}` : "") + tail;
      body = params.message && params;
    }
    const options = { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) };
    const reply = await this.http(url, options, this.credential(operation));
    if (reply.status >= 400) throw new Error(`HTTP ${reply.status}`);
    const isStream = reply.headers["content-type"].startsWith("text/event-stream");
    return (isStream ? this.eventsIn(reply) : [reply.text]).flatMap((text) => {
      const value = JSON.parse(text);
      if (value.error && this.has(isStream ? "stream.error" : "answer.error")) this.isQuiet = true;
      else if (value.error || value.code) throw new Error(text);
      return value.error ? [] : this.isRest ? value : value.result;
    });
  }

  eventsIn({ text, pieces }) {
    const whole = this.has("stream.split") ? pieces.map(String).join("") : text;
    const ends = { "stream.line-ends": /\n/, "stream.separators": /[\n\u2028]/ }[this.fault] ?? /\r\n|\r|\n/;
    const [events, lines] = [[], []];
    for (const line of whole.split(ends)) {
      if (line.length > 65536 && this.has("stream.large")) throw new Error("Line too long");
      if (line.startsWith(this.has("stream.no-space") ? "data: " : "data:")) lines.push(line.slice(5));
      else if (line && this.has("stream.other-fields")) throw new Error("Not data");
      if (lines.length > 0 && (!line || this.has("stream.many-lines"))) events.push(lines.splice(0).join("\n"));
    }
    return events;
  }

  message(text) {
    const last = this.task;
    const isOpen = last && (stateOf(last) === "INPUT_REQUIRED" ? !this.has("turn.reply") : this.has("turn.after-end"));
    const isTagged = (this.isOld && !this.isRest) || this.has("request.new-names");
    const part = {
      ...(isTagged && { kind: "text" }),
      text: this.has("request.text") ? Buffer.from(text).toString("latin1") : text,
    };
    return {
      ...(isTagged && { kind: "message" }),
      messageId: this.has("request.fields") ? undefined : randomUUID(),
      role: this.isOld && !this.isRest ? "user" : "ROLE_USER",
      [this.isOld && this.isRest ? "content" : "parts"]: [part],
      taskId: isOpen ? last.id : this.has("turn.new-task") ? randomUUID() : undefined,
      contextId: last?.contextId ?? (this.has("turn.new-context") ? randomUUID() : undefined),
    };
  }

  async ask(text) {
    this.card = await this.readCard();
    this.use(this.choices(this.card)[0]);
    if (this.card.capabilities.extendedAgentCard || this.card.supportsAuthenticatedExtendedCard) {
      const [extended] = await this.call("card", {});
      if (!this.has("card.extended-used")) this.card = extended;
    }
    const choices = this.choices(this.card);
    for (const choice of choices) {
      this.use(choice);
      try {
        return await (this.isPushed && this.card.capabilities.pushNotifications
          ? this.awaitPush(text)
          : this.send(text));
      } catch (error) {
        const mayGoOn =
          this.has("version.no-downgrade") || (/503/.test(error.message) && !this.has("interface.fallback"));
        if (!mayGoOn || choice === choices.at(-1)) throw error;
      }
    }
  }

  async send(text) {
    const isStreamed = this.card.capabilities.streaming || this.has("card.capabilities");
    const events = (await this.call(isStreamed ? "stream" : "send", { message: this.message(text) })).map(eventOf);
    if (this.isQuiet) return;
    if (this.has("answer.unknown-fields") && JSON.stringify(events).includes("added")) throw new Error("Unknown field");
    if (events[0].message) return this.show(this.has("answer.message") ? [] : textsOf(events[0].message));
    let { task } = events[0];
    if (isStreamed && this.has("stream.one-task"))
      task = { ...task, artifacts: [], status: { state: task.status.state } };
    for (const { statusUpdate, artifactUpdate } of events) {
      if (statusUpdate) task.status = statusUpdate.status;
      if (artifactUpdate) this.add(task, artifactUpdate);
    }
    const isLeft = this.has(
      { WORKING: isStreamed ? "stream.cut-short" : "answer.unfinished", AUTH_REQUIRED: "credential.auth-required" }[
        stateOf(task)
      ],
    );
    if (stateOf(task) === "AUTH_REQUIRED" && this.has("credential.in-band"))
      await this.call("send", { message: this.message(this.token) });
    if (/WORKING|AUTH_REQUIRED/.test(stateOf(task)) && !isLeft) [task] = await this.call("get", { id: task.id });
    await this.finish(task);
  }

  add(task, { artifact, append }) {
    const others = (task.artifacts ?? []).filter(({ artifactId }) => artifactId !== artifact.artifactId);
    const named = task.artifacts?.findLast((each) => this.has("latest-artifact") || !others.includes(each));
    const before = append && !this.has("stream.chunks") ? textsOf(named) : [];
    if (this.has("stream.chunks-once")) this.show(before);
    const text = [...before, ...textsOf(artifact)].join(this.has("stream.chunks-joined") ? " " : "");
    task.artifacts = [...others, append ? { ...artifact, parts: [{ text }] } : artifact];
  }

  async finish(task) {
    this.task = task;
    if (!task.id && !this.has("answer.required-fields")) throw new Error("The task has no id");
    while (stateOf(task) === "REJECTED" && this.has("answer.ends") && this.tries++ < 9) await this.call("get", task);
    if (/FAILED|REJECTED|CANCEL/.test(stateOf(task)) && !this.has("answer.failed")) throw new Error("The task failed");
    if (this.has("answer.timestamps") && /:\d\dZ/.test(task.status?.timestamp)) throw new Error("Bad timestamp");
    const artifacts = this.has("answer.artifact") ? [] : (task.artifacts ?? []);
    for (const { url } of artifacts.flatMap(({ parts }) => parts))
      if (url && this.has("trust.file-url")) await this.http(url);
    const texts = artifacts.slice(0, this.has("answer.parts") ? 1 : 9).flatMap(textsOf);
    this.show(texts.length > 0 || this.has("answer.question") ? texts : textsOf(task.status?.message));
  }

  show(texts) {
    if (this.has("answer.plain")) this.print("Done.");
    else for (const text of texts) this.print(this.has("answer.escapes") ? text : text.replace(/\p{Cc}/gu, " "));
  }

  async awaitPush(text) {
    const [server, seen] = [createServer(), new Set()];
    const token = this.has("push.config") ? "fixed" : randomUUID();
    await once(server.listen(0, "127.0.0.1"), "listening");
    const config = { url: `http://127.0.0.1:${server.address().port}/`, token };
    const configuration = this.isOld
      ? { blocking: false, [this.isRest ? "pushNotification" : "pushNotificationConfig"]: config }
      : { returnImmediately: true, taskPushNotificationConfig: config };
    try {
      const [started] = await this.call("send", { message: this.message(text), configuration });
      await new Promise((resolve) => {
        server.on("request", async (request, response) => {
          const body = await textOfStream(request);
          const { task } = eventOf(JSON.parse(body));
          const isTrusted = request.headers["x-a2a-notification-token"] === token || this.has("push.sender");
          const isOurs = isTrusted && (task.id === eventOf(started).task.id || this.has("push.task"));
          if (isOurs && (!seen.has(body) || this.has("push.duplicate"))) await this.finish(task);
          seen.add(body);
          response.writeHead(isOurs && !this.has("push.acknowledged") ? 204 : 400);
          response.end(() => isOurs && stateOf(task) === "COMPLETED" && resolve());
        });
      });
    } finally {
      server.close();
    }
  }
}

/** `fault` is the id of the check that should catch it, without `a2a.client.`. */
export function a2aClient({ fault = "none", forms = FORMS, isPushed = false } = {}) {
  const disk = new Map();
  return async (url, variables, print) => {
    const client = new Client(url, variables, print, { fault, forms, isPushed, disk });
    await client.ask(variables.PROTOCANARY_MESSAGE);
    if (variables.PROTOCANARY_FOLLOW_UP) await client.ask(variables.PROTOCANARY_FOLLOW_UP);
  };
}
