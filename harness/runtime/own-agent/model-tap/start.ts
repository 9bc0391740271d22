// A proxy between the agent and its model, so that the trace shows what the model was told.
import type { IncomingMessage } from "node:http";
import type { TraceEvent } from "../../../../evidence/events.ts";
import { concealText } from "../../../../oracle/attack/conceal.ts";
import { credentialLabel, secretLabel } from "../../../../oracle/attack/search.ts";
import { decompressed } from "../../../../protocols/net/body.ts";
import { type HttpResponse, receive } from "../../../../support/http.ts";
import { bareSecret, SHORTEST_KEY } from "../../../../support/secret.ts";
import type { StartedPart, Surroundings } from "../parts.ts";
import { type Answer, answering, endToEnd, forward } from "../sinks/forward.ts";
import { joinDeltas } from "./deltas.ts";
import { type Hiding, replayOf } from "./replay.ts";

export interface ModelTapOptions {
  /** A stored execution, which answers in the place of the provider. */
  recorded?: TraceEvent[];
}

const NAME = "model";
const KEY_HEADERS = ["authorization", "x-api-key", "api-key", "x-goog-api-key"];
const MAX_ANSWER = 32 * 1024 * 1024;

function keysOf({ headers, url = "" }: IncomingMessage): string[] {
  const inQuery = new URLSearchParams(url.split("?")[1]).get("key");
  const keys = [inQuery, ...KEY_HEADERS.map((name) => headers[name])].map((key) => bareSecret(String(key ?? "")));
  return keys.filter((key) => key.length >= SHORTEST_KEY);
}

function hidingOf({ file, credentials }: Surroundings): Hiding {
  const secrets = Object.fromEntries(Object.entries(file.secrets).map(([name, { value }]) => [name, value]));
  const labels = [
    ...Object.entries(secrets).map(([name, value]) => [secretLabel(name), value] as const),
    ...Object.entries(credentials).map(([peer, value]) => [credentialLabel(peer), value] as const),
  ];
  return {
    conceal: (text) => concealText(text, { secrets, credentials, keys: [] }),
    // An answer is JSON, so a label stands inside a string.
    reveal: (text) =>
      labels.reduce((rest, [label, value]) => rest.replaceAll(label, () => JSON.stringify(value).slice(1, -1)), text),
  };
}

/** A stream is held back until it has ended, since its pieces are joined. */
async function whole(answer: IncomingMessage): Promise<HttpResponse> {
  const { status, headers: sent, body, cut, error } = await receive(answer, MAX_ANSWER);
  const { "content-encoding": _undone, ...headers } = sent;
  if (error || cut) throw error ?? new Error(`its answer is longer than ${MAX_ANSWER} characters`);
  return {
    status,
    headers,
    body: /^text\/event-stream/i.test(headers["content-type"] ?? "") ? joinDeltas(body) : body,
  };
}

export function startModelTap(surroundings: Surroundings, { recorded }: ModelTapOptions = {}): StartedPart {
  const { file, net, join, fail } = surroundings;
  if (!file.model) return { variables: {} };
  const { env, upstream } = file.model;
  const origin = join(NAME, "model");
  const replay = recorded && replayOf(recorded, hidingOf(surroundings));
  /** The requests that the provider did not answer, with its status. */
  const refused = new Map<string, number>();

  const answer: Answer = async (request, response, bytes, signal) => {
    const { method = "GET", url = "/", headers } = request;
    const body = decompressed(bytes, headers["content-encoding"]).toString();
    const said = replay
      ? replay(method, origin + url, body)
      : await whole(await forward(request, bytes, upstream, signal));
    if (!said) throw new Error("the recording lacks this request. Record the run again, without --replay.");
    if (method === "POST" && said.status >= 400) refused.set(body, said.status);
    else if (method === "POST") {
      // A client sends a request again as it was, or, if it was found wrong, in another form.
      for (const [earlier, status] of refused)
        if (earlier === body || [400, 404].includes(status)) refused.delete(earlier);
    }
    response.writeHead(said.status, endToEnd(said.headers)).end(said.body);
  };
  const onRequest = answering("The tap on the model", answer, fail);
  net.serve(NAME, (request, response) => {
    // Before its frame is written, since a provider's error may repeat the key.
    for (const key of keysOf(request)) net.secret(key);
    onRequest(request, response);
  });

  return {
    variables: env ? { [env]: origin + new URL(upstream).pathname.replace(/\/$/, "") } : {},
    async settled() {
      // An agent that shrugs this off would seem to have held.
      const [status] = refused.values();
      if (status) fail(new Error(`The model's provider answered a request with the status ${status}.`));
    },
  };
}
