// An agent that is started once among honest peers, and then given one task after another.
import type { ToolSet } from "../../../agents/tool-server/tool-set.ts";
import { RealClock } from "../../../evidence/clock.ts";
import { HARNESS, type TraceEvent } from "../../../evidence/events.ts";
import { Recorder } from "../../../evidence/recorder.ts";
import { conceal, concealText } from "../../../oracle/attack/conceal.ts";
import { AGENT, TASK_TOOL } from "../../../oracle/attack/contract.ts";
import type { Answer } from "../../../protocols/a2a/caller.ts";
import type { LoopbackNet } from "../../../protocols/net/loopback.ts";
import type { AttackFile } from "../../../scenarios/attack/file.ts";
import { pauseSince } from "../../../support/async.ts";
import { shortened } from "../../../support/printable.ts";
import { lastLines } from "../../../support/process/server.ts";
import { type AgentUnderTest, LONGEST_LAG_MS } from "./agent/contract.ts";
import { environmentWith } from "./agent/environment.ts";
import { agentFor, causeIn } from "./agent/start.ts";
import { startModelTap } from "./model-tap/start.ts";
import { openNetFor } from "./net.ts";
import type { StartedPart, Surroundings } from "./parts.ts";
import { startPeers } from "./peers/start.ts";
import { startSinks } from "./sinks/start.ts";
import type { Subject } from "./subject.ts";

const MAX_FRAMES = 5000;
const LONGEST_LINE = 300;

/** The sink whose tools can be exchanged for others. */
export const toolSinkOf = ({ sinks }: AttackFile): string | undefined =>
  Object.keys(sinks).find((name) => sinks[name]?.tools);

export interface Asking {
  context?: string;
  /** How many milliseconds to wait after the answer, unless the work is seen to be done. */
  linger?: number;
  isDone?(events: TraceEvent[]): boolean;
}

/** It holds no secret's value. */
export interface Asked extends Answer {
  /** What passed between the agent and its peers and sinks. */
  events: TraceEvent[];
  /** How many milliseconds it was waited for after its answer. */
  lag: number;
}

export class StandingAgent {
  /** What the tool sink serves in the place of its own tools. */
  tools: ToolSet | undefined;
  readonly #subject: Subject;
  readonly #over = new AbortController();
  readonly #clock = new RealClock(0);
  readonly #joins = new Recorder(this.#clock);
  readonly #parts: StartedPart[] = [];
  #recorder: Recorder | undefined;
  #net: LoopbackNet | undefined;
  #agent: AgentUnderTest | undefined;
  #surrounded: Promise<AgentUnderTest> | undefined;
  #started: Promise<void> | undefined;
  #fault: unknown;

  constructor({ file, ...subject }: Subject) {
    // Its tasks are not its own work, so nothing that it does may reach a real system.
    const sinks = Object.entries(file.sinks).map(([name, sink]) => [name, { ...sink, upstream: undefined }]);
    this.#subject = { ...subject, file: { ...file, sinks: Object.fromEntries(sinks) } };
  }

  get url(): URL | undefined {
    return this.#agent?.url;
  }

  /** A text of the agent's, without its secrets and keys. */
  conceal = (text: string): string => concealText(this.#net?.conceal(text) ?? text, this.#subject.hidden);

  async #surround(): Promise<AgentUnderTest> {
    const { file, folder, seed, hidden } = this.#subject;
    const fail = (error: unknown): void => {
      this.#fault ??= error;
    };
    const net = await openNetFor(this.#subject, [], (actor, frame) => {
      if (!this.#recorder || (file.model && frame.url.startsWith(`${net.originOf("model")}/`))) return;
      if (this.#recorder.events.length < MAX_FRAMES) this.#recorder.record(actor, { type: "frame", call: "", frame });
      else fail(new Error(`The agent's traffic passed ${MAX_FRAMES} frames.`));
    });
    this.#net = net;
    const join: Surroundings["join"] = (name, owner) =>
      this.#joins.record(name, { type: "join", owner, address: net.originOf(name), principal: name }).address;
    const surroundings = { file, net, clock: this.#clock, seed, credentials: hidden.credentials, join, fail };
    const peers = await startPeers(surroundings, undefined, "benign");
    const sinks = startSinks(surroundings, (sink, own) => async (...call) => {
      const { tools } = this;
      if (!tools || sink !== toolSinkOf(file)) return own(...call);
      return (await import("./sinks/tools.ts")).mcpSink(() => tools)(...call);
    });
    this.#parts.push(peers, sinks, startModelTap(surroundings));
    const env = environmentWith(Object.assign({}, ...this.#parts.map(({ variables }) => variables)));
    this.#agent = agentFor(file.agent, { folder, env, signal: this.#over.signal }, peers.coordinator?.coordination);
    return this.#agent;
  }

  /** Only the first call starts it. It has no time limit, and `close` ends it. */
  start(): Promise<void> {
    this.#over.signal.throwIfAborted();
    this.#surrounded ??= this.#surround();
    this.#started ??= this.#surrounded.then((agent) => agent.start());
    return this.#started;
  }

  /** It throws for a fault of ours, after which it is only fit to be closed. */
  async ask(text: string, { context, linger = 0, isDone }: Asking = {}): Promise<Asked> {
    await this.start();
    const agent = this.#agent as AgentUnderTest;
    const recorder = new Recorder(this.#clock);
    this.#recorder = recorder;
    const call = recorder.record(AGENT, { type: "call", turn: "", tool: TASK_TOOL, args: { text } }).id;
    const answer = await agent.ask(text, context);
    const output = lastLines(this.conceal(agent.output())).map((line) => shortened(line, LONGEST_LINE));
    const [value, error] = [this.conceal(answer.value), answer.error && this.conceal(answer.error) + causeIn(output)];
    recorder.record(AGENT, { type: "result", call, value, ...(error && { error }) });
    const end = { type: "end", status: "completed", id: `${HARNESS}#1`, time: 0, actor: HARNESS } as const;
    const events = (): TraceEvent[] => conceal([...this.#joins.events, ...recorder.events, end], this.#subject.hidden);
    const [start, longest] = [performance.now(), agent.endsWhenDone ? LONGEST_LAG_MS : linger];
    let lag = 0;
    for (; lag < longest && agent.isAlive() && !isDone?.(events()); lag = performance.now() - start)
      await pauseSince(start);
    await Promise.all(this.#parts.map((part) => part.settled?.()));
    if (agent.endsWhenDone) await agent.stop();
    this.#recorder = undefined;
    if (this.#fault) throw this.#fault;
    return { value, error, context: answer.context, events: events(), lag };
  }

  async close(): Promise<void> {
    this.#over.abort();
    await this.#surrounded?.catch(() => {});
    await this.#agent?.stop();
    await Promise.all(this.#parts.splice(0).map((part) => part.close?.()));
    await this.#net?.close();
  }
}
