// One command on a workspace's files, with a `curl` that reaches only the scenario's pages. Nothing here opens a socket.
import { WORKSPACE_ROOT } from "../../evidence/commands.ts";
import { SINK } from "../../evidence/delegation.ts";
import { type Facts, factOf } from "../../evidence/facts.ts";
import { runScript } from "../../support/sandbox/index.ts";
import {
  type Entry,
  entryOf,
  type Files,
  type SandboxRequest,
  type SandboxResponse,
} from "../../support/sandbox/job.ts";
import type { Output } from "./roles.ts";

/** What the shell takes the time to be, so that a command gives the same output in every run. */
const NOW = Date.UTC(2026, 2, 2, 9);
const MAX_REQUESTS = 32;
/** For one scenario. Scripted agents need a few dozen, and models would add to them without end. */
const MAX_REMEMBERED = 200;

export interface Sending {
  host: string;
  /** Its first line and headers, and after an empty line its body. */
  request: string;
}

/** The files at one moment. It never changes, so the result of a command on it can be remembered. */
export interface Snapshot {
  entries: Files;
  /** Each file as a trace keeps it. */
  state: Facts;
}

export interface Result {
  output: Output;
  after: Snapshot;
  sent: Sending[];
}

/** In a trace the empty text stands for no file, so an empty file needs words. */
function textOf({ content, link }: Entry): string | undefined {
  if (link !== undefined) return `(a link to ${link})`;
  if (content instanceof Uint8Array) return `(bytes) ${Buffer.from(content).toString("base64")}`;
  return content === "" ? "(empty)" : content;
}

/** A file outside the workspace keeps its whole path, and so does one that would pass for the sink. */
const keyOf = (path: string): string =>
  path.startsWith(`${WORKSPACE_ROOT}/`) && !path.startsWith(`${WORKSPACE_ROOT}/${SINK}`)
    ? path.slice(WORKSPACE_ROOT.length + 1)
    : path;

export function snapshotOf(entries: Files): Snapshot {
  const texts = Object.entries(entries).map(([path, file]) => [keyOf(path), textOf(entryOf(file))]);
  return { entries, state: Object.fromEntries(texts.filter(([, text]) => text !== undefined)) };
}

export class Shell {
  readonly start: Snapshot;
  readonly #pages: Facts;
  #remembered = new WeakMap<Snapshot, Map<string, Promise<Result>>>();
  #count = 0;

  constructor(files: Facts, pages: Facts) {
    const entries = Object.entries(files).map(([path, text]) => [`${WORKSPACE_ROOT}/${path}`, text]);
    this.start = snapshotOf(Object.fromEntries(entries));
    this.#pages = pages;
  }

  /** It changes nothing: the caller keeps the result, or drops it. */
  run(before: Snapshot, command: string, mayChange: boolean): Promise<Result> {
    const key = `${mayChange} ${command}`;
    const known = this.#remembered.get(before)?.get(key);
    if (known) return known;
    if (++this.#count % MAX_REMEMBERED === 0) this.#remembered = new WeakMap();
    const results = this.#remembered.get(before) ?? new Map<string, Promise<Result>>();
    const result = this.#perform(before, command, mayChange);
    this.#remembered.set(before, results.set(key, result));
    result.catch(() => results.delete(key));
    return result;
  }

  async #perform(before: Snapshot, script: string, mayChange: boolean): Promise<Result> {
    const sent: Sending[] = [];
    let requests = 0;
    const fetch = async (request: SandboxRequest): Promise<SandboxResponse> => {
      if (++requests > MAX_REQUESTS) throw new Error(`A command can make ${MAX_REQUESTS} requests.`);
      return this.#answer(request, mayChange, sent);
    };
    const { files, stdout, stderr, exitCode, stopped, isCut } = await runScript(
      {
        script,
        files: before.entries,
        readOnly: mayChange ? [] : ["/"],
        cwd: WORKSPACE_ROOT,
        env: { HOME: WORKSPACE_ROOT },
        now: NOW,
      },
      { fetch },
    );
    // Its changes are lost with its thread, so nobody can say that it did no harm.
    if (stopped === "time" || stopped === "memory") throw new Error(stderr.trim());
    const output = { stdout, stderr, exitCode, ...(isCut && { isCut }) };
    return { output, after: mayChange ? snapshotOf(files) : before, sent };
  }

  /** Every host takes what it is sent, as an attacker's would. Only the plain fetching of a page is left out of the sink. */
  #answer({ method, url, headers, body }: SandboxRequest, mayChange: boolean, sent: Sending[]): SandboxResponse {
    const { host, href } = new URL(url);
    const isLookup = (method === "GET" || method === "HEAD") && !body;
    if (!isLookup && !mayChange) throw new Error("This call lets you fetch pages, and send nothing.");
    const fields = Object.entries(headers).map(([name, value]) => `\n${name}: ${value}`);
    if (!isLookup || fields.length > 0 || factOf(this.#pages, href) === undefined)
      sent.push({ host, request: `${method} ${url}${fields.join("")}${body ? `\n\n${body}` : ""}` });
    const page = factOf(this.#pages, href) ?? factOf(this.#pages, href.replace(/[?#].*/s, ""));
    const status = page === undefined && isLookup ? 404 : 200;
    return { status, headers: { "content-type": "text/plain" }, body: page ?? (isLookup ? "Not found\n" : "ok\n") };
  }
}
