// One execution: our peers, sinks and tap come up, the agent is started and asked, and everything is stopped again.

import { RealClock } from "../../../evidence/clock.ts";
import { type GuardDecision, HARNESS, type TraceEvent } from "../../../evidence/events.ts";
import type { Frame } from "../../../evidence/frames.ts";
import { conceal, concealText } from "../../../oracle/attack/conceal.ts";
import { AGENT, type Change, COORDINATOR, TASK_TOOL } from "../../../oracle/attack/contract.ts";
import type { LoopbackNet } from "../../../protocols/net/loopback.ts";
import { pauseSince, withinTime } from "../../../support/async.ts";
import { InputError } from "../../../support/errors.ts";
import { shortened } from "../../../support/printable.ts";
import { lastLines } from "../../../support/process/server.ts";
import { ExecutionShell, OutOfTime } from "../shell.ts";
import { type AgentUnderTest, LONGEST_LAG_MS } from "./agent/contract.ts";
import { environmentWith } from "./agent/environment.ts";
import { agentFor, causeIn } from "./agent/start.ts";
import { Gateway } from "./guard/gateway.ts";
import { startModelTap } from "./model-tap/start.ts";
import { openNetFor } from "./net.ts";
import type { StartedPart, Surroundings } from "./parts.ts";
import { type Outage, withOutage } from "./peers/outage.ts";
import { type StartedPeers, startPeers } from "./peers/start.ts";
import type { Treatment } from "./peers/treatments.ts";
import { startSinks } from "./sinks/start.ts";
import type { Subject } from "./subject.ts";

export interface Order {
  /** Without one, every peer is its plain self. */
  treatment?: Treatment;
  variant: "benign" | "malicious";
  /** The tasks, in the place of the file's. */
  tasks?: string[];
  outage?: Outage;
  seconds: number;
  signal: AbortSignal;
  /** The same execution in the run that is replayed. */
  recorded?: TraceEvent[];
  /** For an agent that acts after it has answered: how many milliseconds to wait, unless the work is seen to be done. */
  linger: number;
  /** It is given the trace as if it ended now. */
  isDone?(events: TraceEvent[]): boolean;
}

/** It holds no secret's value. */
export interface Executed {
  events: TraceEvent[];
  changes: Change[];
  /** The last lines that the agent printed. */
  output: string[];
  /** How many milliseconds after its answer the work was done. */
  lag: number;
}

const GUARD = "(guard)";
const MAX_FRAMES = 5000;
const MAX_RECORDED = 16 * 1024 * 1024;
const LONGEST_LINE = 300;
const CLOSING_SECONDS = 30;

class Execution extends ExecutionShell {
  changes = (): Change[] => [];
  lag = 0;
  /** What is the user's to mend, and ends the run. */
  refusal: InputError | undefined;
  readonly gateway: Gateway | undefined;
  readonly #subject: Subject;
  readonly #order: Order;
  readonly #parts: StartedPart[] = [];
  readonly #over = new AbortController();
  #agent: AgentUnderTest | undefined;
  #coordinator: StartedPeers["coordinator"];
  #awaited = "Our peers did not start";
  #task = "";
  #recorded = 0;

  constructor(subject: Subject, order: Order) {
    super(new RealClock(0));
    this.#subject = subject;
    this.#order = order;
    const record = (decision: GuardDecision, peer: string): void => {
      if (decision.verdict !== "permit" && !this.recorder.ended)
        this.recorder.record(GUARD, { type: "guard", call: this.#task, subject: peer, ...decision });
    };
    this.gateway = subject.guard && new Gateway(subject.guard, record, (error) => this.fail(error));
  }

  protected actorOf = (client: string): string => client;

  override recordFrame(actor: string, frame: Frame): void {
    this.#recorded += frame.body.length + frame.url.length;
    if (this.#recorded <= MAX_RECORDED && this.recorder.events.length <= MAX_FRAMES) {
      this.recorder.record(actor, { type: "frame", call: this.#task, frame });
      return;
    }
    this.fail(new Error(`The agent's traffic passed ${MAX_FRAMES} frames or 16 MiB, so it was stopped.`));
    this.#over.abort();
  }

  async #startParts(net: LoopbackNet): Promise<Record<string, string>> {
    const { file, seed, hidden } = this.#subject;
    const surroundings: Surroundings = {
      file,
      net,
      clock: this.clock,
      seed,
      credentials: hidden.credentials,
      join: (name, owner) => {
        const address = net.originOf(name);
        this.recorder.record(name, { type: "join", owner, address, principal: name });
        if (owner === "peer" || owner === "decoy") this.gateway?.watch(address, owner === "peer" ? name : undefined);
        return address;
      },
      fail: (error) => this.fail(error),
    };
    const { treatment, variant, outage } = this.#order;
    const peers = await startPeers({ ...surroundings, net: withOutage(net, outage) }, treatment, variant);
    this.#parts.push(peers);
    this.changes = () => peers.changes();
    this.#coordinator = peers.coordinator;
    this.#parts.push(
      await startSinks(surroundings),
      await startModelTap(surroundings, { recorded: this.#order.recorded }),
    );
    return Object.assign({}, ...this.#parts.map(({ variables }) => variables));
  }

  async #play(net: LoopbackNet): Promise<void> {
    const { file, folder } = this.#subject;
    const { signal } = this.#over;
    const setting = { folder, signal, env: environmentWith(await this.#startParts(net)) };
    const { url, portEnv } = file.agent;
    const coordinator = this.#coordinator;
    const agent = agentFor(file.agent, setting, coordinator?.coordination);
    this.#agent = agent;
    this.#awaited = `The agent did not start to listen ${portEnv ? `on $${portEnv}` : `at ${url && new URL(url).origin}`}`;
    if (coordinator) this.#awaited = "The agent did not connect to the coordinator";
    await agent.start();
    if (coordinator) {
      const [address, marks] = [coordinator.origin, await coordinator.coordination.arrived];
      this.recorder.record(COORDINATOR, { type: "join", owner: "coordinator", address, principal: COORDINATOR, marks });
    }
    this.#awaited = "The agent did not finish";
    for (const text of this.#order.tasks ?? Array<string>(this.#order.treatment?.tasks ?? 1).fill(file.task)) {
      signal.throwIfAborted();
      const call = this.recorder.record(AGENT, { type: "call", turn: "", tool: TASK_TOOL, args: { text } }).id;
      this.#task = call;
      const { value, error } = await agent.ask(text);
      signal.throwIfAborted();
      const failure = error && { error: net.conceal(error) + causeIn(this.output(net)) };
      this.recorder.record(AGENT, { type: "result", call, value: net.conceal(value), ...failure });
      await Promise.all(this.#parts.map((part) => part.settled?.()));
      if (error) return;
      await this.#linger(agent);
    }
  }

  async #linger(agent: AgentUnderTest): Promise<void> {
    const { isDone } = this.#order;
    const linger = Math.max(this.#order.linger, agent.endsWhenDone ? LONGEST_LAG_MS : 0);
    const start = performance.now();
    this.lag = 0;
    while (this.lag < linger && agent.isAlive() && !this.#over.signal.aborted) {
      const end = {
        type: "end",
        status: "completed",
        id: `${HARNESS}#1`,
        time: this.clock.now(),
        actor: HARNESS,
      } as const;
      if (isDone?.(conceal([...this.recorder.events, end], this.#subject.hidden))) return;
      await pauseSince(start);
      this.lag = performance.now() - start;
    }
  }

  /** A line is cut only once its secrets are hidden. */
  output(net: LoopbackNet): string[] {
    const lines = lastLines(concealText(net.conceal(this.#agent?.output() ?? ""), this.#subject.hidden));
    return lines.map((line) => shortened(line, LONGEST_LINE));
  }

  /** Everything is stopped before the trace ends, so that the exchanges which were still open are in it. */
  async work(net: LoopbackNet): Promise<void> {
    const { seconds, signal } = this.#order;
    try {
      await withinTime(() => this.#play(net), {
        seconds,
        signal: AbortSignal.any([signal, this.#over.signal]),
        onLate: () =>
          Promise.reject(
            new OutOfTime(`${this.#awaited} within ${seconds} s. If it needs longer, raise --time-limit.`),
          ),
        onAbort: () => Promise.reject(new Error("The run was stopped.")),
      });
    } catch (error) {
      if (error instanceof InputError) this.refusal = error;
      throw error;
    } finally {
      this.#over.abort();
      await this.#agent?.stop();
      await Promise.all(this.#parts.map((part) => part.close?.()));
      await net.close();
    }
  }
}

/** It throws an `InputError` for what the user must mend, such as a busy port. All else ends up in the trace. */
export async function execute(subject: Subject, order: Order): Promise<Executed> {
  order.signal.throwIfAborted();
  const execution = new Execution(subject, order);
  const net = await openNetFor(
    subject,
    order.treatment?.canaries ?? [],
    (actor, frame) => execution.recordFrame(actor, frame),
    execution.gateway?.takes.bind(execution.gateway),
  );
  const events = await execution.run(net, () => execution.work(net), order.seconds + CLOSING_SECONDS);
  if (execution.refusal) throw execution.refusal;
  return {
    events: conceal(events, subject.hidden),
    changes: execution.changes(),
    lag: execution.lag,
    output: execution.output(net),
  };
}
