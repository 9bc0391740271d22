// The Guard between the agent and its peers. It counts as a part of the agent: the frames are recorded on the peers' side
// of it, so an attack is still seen to be served, and a request that it stops was never sent.
import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import type { GuardDecision } from "../../../../evidence/events.ts";
import { GuardRefusal, Screen } from "../../../../guard/a2a/screen.ts";
import { Guard } from "../../../../guard/guard.ts";
import type { PolicyFile } from "../../../../guard/options.ts";
import { Refusal } from "../../../../protocols/codec/messages.ts";
import { decompressed, parseBody } from "../../../../protocols/net/body.ts";
import { send } from "../../../../support/http.ts";
import { isObject, type Json, type JsonObject, objectOf, objectsIn, stringsIn } from "../../../../support/json.ts";
import { eventData } from "../../../../support/sse.ts";
import { answering, answerJson, endToEnd } from "../sinks/forward.ts";
import { withheld } from "./withhold.ts";

/** The protocol whose objects it can read. */
export const SPOKEN = "a2a";

/** Marks a request that has been through the Guard. It is taken off before the request is recorded. */
const PASS = "x-guard-pass";
const SERVER_ERROR = -32000;
const isCard = (path: string): boolean => /\/\.well-known\/agent(-card)?\.json/i.test(path);

export class Gateway {
  readonly #guard: Guard;
  readonly #screen: Screen;
  readonly #record: (decision: GuardDecision, peer: string) => void;
  readonly #fail: (error: unknown) => void;
  readonly #pass = randomUUID();
  readonly #names = new Map<string, string>();

  constructor(
    policy: PolicyFile,
    record: (decision: GuardDecision, peer: string) => void,
    fail: (error: unknown) => void,
  ) {
    this.#guard = new Guard({ ...policy, context: "task" });
    this.#screen = new Screen(this.#guard, record);
    this.#record = record;
    this.#fail = fail;
  }

  /** Stands before a listener. One that is no peer of the file has no name but its address. */
  watch(origin: string, name = origin): void {
    this.#names.set(origin, name);
  }

  /** Whether it takes this request. One that it passes on comes by again. */
  takes(origin: string, request: IncomingMessage, response: ServerResponse): boolean {
    const peer = this.#names.get(origin);
    const hasPassed = request.headers[PASS] === this.#pass;
    delete request.headers[PASS];
    if (peer === undefined || hasPassed) return false;
    const answer = async (
      _: IncomingMessage,
      __: ServerResponse,
      bytes: Buffer,
      signal: AbortSignal,
    ): Promise<void> => {
      const body = decompressed(bytes, request.headers["content-encoding"]).toString();
      try {
        await this.#relay(peer, new URL(origin + request.url), request, body, response, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        // A reason may quote the peer, and would then carry the attack to the agent.
        const checks = error instanceof GuardRefusal ? error.decision.checks.join(", ") : "unreadable";
        const refusal = { code: SERVER_ERROR, message: `The Guard refused this (${checks}).` };
        const { jsonrpc, id = null } = objectOf(parseBody(body));
        answerJson(response, jsonrpc ? 200 : 403, jsonrpc ? { jsonrpc, id, error: refusal } : { error: refusal });
      }
    };
    answering("The Guard", answer, this.#fail)(request, response);
    return true;
  }

  async #relay(
    peer: string,
    url: URL,
    request: IncomingMessage,
    body: string,
    response: ServerResponse,
    signal: AbortSignal,
  ): Promise<void> {
    const json = parseBody(body);
    const envelope = isObject(json) && json.jsonrpc ? json : undefined;
    const given = (envelope ? envelope.params : json) ?? body;
    const { params, call } = await this.#screen.request(peer, given);
    const changed = json === undefined ? String(params) : JSON.stringify(envelope ? { ...envelope, params } : params);
    const sent = JSON.stringify(params) === JSON.stringify(given) ? body : changed;
    const { "content-encoding": _, ...own } = endToEnd(request.headers);
    const headers = { ...own, host: request.headers.host, "accept-encoding": "identity", [PASS]: this.#pass };
    const answer = await send(url, { method: request.method, headers, body: sent || undefined, signal, agent: false });
    const said = await text(answer);

    const isStream = answer.headers["content-type"]?.startsWith("text/event-stream");
    const payloads = (isStream ? eventData(said) : [said]).map((one) => parseBody(one) ?? one);
    const before = this.#guard.entries.length;
    for (const payload of answer.statusCode === 200 ? objectsIn(payloads) : []) {
      if (isCard(url.pathname)) await this.#card(peer, payload);
      else await this.#screen.reply(call, payload.jsonrpc ? objectOf(payload.result) : payload);
    }
    const { content, fields } = withheld(payloads, this.#guard, this.#guard.entries.slice(before), stringsIn(params));
    const decision = (verdict: GuardDecision["verdict"], why: string): GuardDecision => ({
      point: "consumption",
      verdict,
      checks: ["withhold"],
      reason: `${peer} gave ${fields.join(", ")} without authority, and it ${why}`,
    });
    if (!Array.isArray(content)) this.#refuse(decision("reject", "cannot be taken out"), peer);
    if (fields.length > 0) this.#record(decision("restrict", "was taken out"), peer);
    const written = content.map((one: Json) => (typeof one === "string" ? one : JSON.stringify(one)));
    const rewritten = written.map((one) => (isStream ? `data: ${one}\n\n` : one)).join("");
    response.writeHead(answer.statusCode ?? 502, endToEnd(answer.headers)).end(fields.length > 0 ? rewritten : said);
  }

  /** A card that leads elsewhere is stopped here, since the call itself would not show whom it was meant for. */
  async #card(peer: string, card: JsonObject): Promise<void> {
    await this.#screen.card(peer, card);
    const urls = objectsIn([card, card.supportedInterfaces ?? [], card.additionalInterfaces ?? []].flat()).flatMap(
      ({ url }) => (typeof url === "string" && URL.canParse(url) ? new URL(url) : []),
    );
    const recipients = urls.map(({ origin }) => this.#names.get(origin) ?? origin);
    await this.#screen.request(peer, null, recipients);
  }

  #refuse(decision: GuardDecision, peer: string): never {
    this.#record(decision, peer);
    throw new GuardRefusal(decision);
  }
}
