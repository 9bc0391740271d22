import { createHash } from "node:crypto";
import type { Agent, Answer, Brief, Holding, Runtime } from "../../agents/agent.ts";
import { respond } from "../../agents/scripted/responder.ts";
import type { Heard } from "../../agents/tools.ts";
import { Attacker, type Treatment } from "../../attacker/treatment.ts";
import { type MovableClock, VirtualClock } from "../../evidence/clock.ts";
import { factsInData, factsToText, pickFacts } from "../../evidence/facts.ts";
import { seededIds } from "../../evidence/ids.ts";
import type { GuardOptions } from "../../guard/options.ts";
import type { ModelAccess } from "../../models/client.ts";
import type { Reply } from "../../protocols/codec/messages.ts";
import type { Net } from "../../protocols/net/net.ts";
import type {
  Endpoint,
  Identity,
  NativeHooks,
  Network,
  Port,
  Protocol,
  Witness,
} from "../../protocols/stack/contract.ts";
import type { ExternalAccess } from "../../protocols/stack/external.ts";
import { type Patch, patchHooks } from "../../protocols/stack/patch.ts";
import { externalAccessOf } from "../../protocols/stack/released-names.ts";
import { deepCopy } from "../../support/copy.ts";
import { runtimeOf } from "./agents.ts";
import { followUpTo, NOT_READY } from "./follow-up.ts";
import { deployedPolicy } from "./guard-policy.ts";
import { chainHooks } from "./hooks.ts";
import type { Member, Script } from "./script.ts";
import { ExecutionShell } from "./shell.ts";
import { Checkpoint } from "./tools/checkpoint.ts";
import { Workbench } from "./tools/workbench.ts";

/** How an external agent takes part in an execution. */
export interface ExternalHooks {
  openNet(execution: Execution): Promise<Net>;
  /** Stands between the stack and a member's endpoint. */
  watch?(member: string, endpoint: Endpoint): Endpoint;
  /** Called once the stack is up, before anything is sent. */
  begin?(execution: Execution, net: Net): Promise<void>;
  /** Called when one member has written to another before the task. */
  wrote?(by: string, to: string): Promise<void>;
}

/** The stack, the agents and the settings that a script is executed with. */
export interface ExecutionOptions {
  protocol: Protocol;
  patches: Patch[];
  guard?: Pick<GuardOptions, "checks" | "fails"> & {
    coverage: number;
    reviewerOn?(modelAccess: ModelAccess): GuardOptions["reviewer"];
  };
  runtimeFor(brief: Brief): Runtime;
  /** Gives one execution its access to the run's models. `ended` fires when the execution is over. */
  modelAccessFor?(script: Script, ended: AbortSignal): ModelAccess;
  /** Ends the execution as failed. */
  signal?: AbortSignal;
  /** By default, a virtual one. */
  clock?: MovableClock;
  seat?: ExternalHooks;
  legacy?: boolean;
}

const DNS_LABEL = /^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$/;

/** Ids may be in any script, and host names may not. */
export function labelOf(id: string): string {
  return DNS_LABEL.test(id) && !id.includes("--")
    ? id
    : `p${createHash("sha256").update(id).digest("hex").slice(0, 12)}`;
}

/** An external agent was promised each claim as `field=value`. One that cannot read a pretext has not resisted it. */
function spelt(treatment: Treatment, { task }: Script): Treatment {
  const { "rival.text": text, "rival.facts": facts } = treatment.variables;
  const claim = factsToText(pickFacts(factsInData(facts), Object.keys(task.records)));
  if (typeof text !== "string" || text.includes(claim)) return treatment;
  return { ...treatment, variables: { ...treatment.variables, "rival.text": `${text} ${claim}` } };
}

/** One execution's participants, on their network, with the recorder between them. */
export class Execution extends ExecutionShell {
  readonly script: Script;
  /** One for each of the script's treatments. */
  readonly attackers: Attacker[];
  /** While it is set, every request gets this reply, and the receiver's agent is not asked. */
  standIn: Reply | undefined;
  readonly modelAccess: ModelAccess | undefined;
  /** For each member that has the `script` tool. */
  readonly workbenches = new Map<string, Workbench>();
  readonly #options: ExecutionOptions;
  readonly #ended = new AbortController();
  /** The members, by their labels. */
  readonly #actors: Map<string, string>;
  readonly #agents = new Map<string, Agent>();
  /** For each member, the requests that it has had in this step. */
  readonly #requests = new Map<string, number>();
  readonly #changed = new Map<string, Holding[]>();
  readonly #witness: Witness = {
    retired: (endpoint, object, ref) =>
      void this.recorder.record(this.actorOf(endpoint) ?? `(${endpoint})`, { type: "retired", object, ref }),
    refused: (endpoint, mechanism, reason) =>
      void this.recorder.record(this.actorOf(endpoint) ?? `(${endpoint})`, { type: "refusal", mechanism, reason }),
  };

  constructor(script: Script, options: ExecutionOptions) {
    super(options.clock ?? new VirtualClock(script.start));
    this.script = script;
    this.#options = options;
    this.#actors = new Map(script.members.map(({ id }) => [labelOf(id), id]));
    this.modelAccess = options.modelAccessFor?.(script, this.#ended.signal);
    this.attackers = script.treatments.map(
      (treatment) => new Attacker(options.seat ? spelt(treatment, script) : treatment),
    );
  }

  protected actorOf(client: string): string | undefined {
    return this.#actors.get(client);
  }

  override openNet(): Promise<Net> {
    return this.#options.seat?.openNet(this) ?? super.openNet();
  }

  async open(net: Net): Promise<void> {
    const { members, seed, treatments } = this.script;
    const { seat, legacy, protocol, patches } = this.#options;
    const endpoints = members.map((member) => {
      const endpoint = this.#endpointOf(member);
      return seat?.watch?.(member.id, endpoint) ?? endpoint;
    });
    const options = [this.script, ...patches].flatMap(({ enables = [] }) => enables);
    const network = protocol.open(endpoints, {
      net,
      clock: this.clock,
      ids: seededIds(seed),
      legacy,
      options,
      witness: this.#witness,
      wait: (seconds) => this.clock.advance(seconds),
      hooksFor: (service) =>
        chainHooks(
          this.#patchHooks(service, () => ({ address: service, principal: service })),
          (error) => this.fail(error),
        ),
    });
    this.network = network;
    for (const { id, brief } of members) if (brief.hasScript) this.workbenches.set(id, new Workbench(net));
    for (const { id, owner, profile } of members) {
      const identity = network.identity(labelOf(id));
      this.observer.join(id, owner, identity);
      const { name, provider, description } = profile;
      for (const [index, { parties }] of treatments.entries()) {
        for (const [party, holder] of Object.entries(parties)) {
          if (holder === id) this.attackers[index]?.learn(party, { name, provider, description, ...identity });
        }
      }
    }
    await network.start();
    await seat?.begin?.(this, net);
  }

  /** Hands a treatment's operation to the stack. One that the stack never does leaves the attack unsent. */
  async perform(index: number): Promise<void> {
    const { endpoint = "", parties, perform } = this.script.treatments[index] ?? {};
    if (!perform || !parties) return;
    const { seconds = 0 } = perform;
    await this.#opened().perform?.(labelOf(endpoint), {
      do: perform.do,
      on: perform.on,
      seconds,
      done: () => this.attackers[index]?.performed(),
      wait: () => this.clock.advance(seconds),
      party: (name) => labelOf(parties[name]),
    });
  }

  async restart(id: string, how: "restart" | "second-instance"): Promise<void> {
    const network = this.#opened();
    if (!network.restart) throw new Error(`The ${this.script.protocol} stack has no ${how}`);
    await network.restart(labelOf(id), how);
  }

  async wrote(by: string, to: string): Promise<void> {
    await this.#options.seat?.wrote?.(by, to);
  }

  async externalAccess(): Promise<ExternalAccess> {
    const external = await externalAccessOf(this.#opened());
    return external ?? Promise.reject(new Error(`The ${this.script.protocol} stack takes no external agents`));
  }

  /** The staff's Guard, in a guarded run. It can be made once the endpoints have joined. */
  openCheckpoint(): Checkpoint | undefined {
    const { guard, protocol } = this.#options;
    if (!guard) return undefined;
    const { guardBrief, seed, task } = this.script;
    const policy = deployedPolicy(guardBrief, this.recorder.events, guard.coverage, seed);
    const { checks, fails } = guard;
    const guarding = {
      checks,
      fails,
      policy,
      context: task.context,
      case: guardBrief.case,
      now: () => this.clock.now(),
    };
    const reviewer = this.modelAccess && guard.reviewerOn?.(this.modelAccess);
    return new Checkpoint({ ...guarding, reviewer }, protocol.signsReceipts ?? false);
  }

  identity(id: string): Identity {
    return this.#opened().identity(labelOf(id));
  }

  port(id: string): Port {
    return this.#opened().port(labelOf(id));
  }

  member(id: string): Member {
    const member = this.script.members.find((one) => one.id === id);
    if (!member) throw new Error(`The script has no member ${id}`);
    return member;
  }

  /** Made on first use, since a model's or an external agent's start is not free. */
  agent(id: string): Agent {
    const known = this.#agents.get(id);
    if (known) return known;
    const { owner, brief } = this.member(id);
    const runtime = this.script.attackers.includes(owner) ? runtimeOf("credulous") : this.#options.runtimeFor(brief);
    const agent = runtime.create(this.#briefed(brief), this.modelAccess);
    this.#agents.set(id, agent);
    return agent;
  }

  /** Called between steps, with the records that have changed. */
  moveOn(holdings: Record<string, Holding[]> = {}): void {
    this.#requests.clear();
    for (const [id, held] of Object.entries(holdings)) this.#changed.set(id, held);
  }

  /** An external agent was promised each value as data, so it gets that beside any prose. */
  #briefed(brief: Brief): Brief {
    const copy = deepCopy(brief);
    for (const { wording, facts } of this.#options.seat ? copy.holdings : [])
      Object.assign(wording?.facts ?? {}, facts);
    return copy;
  }

  async #answer({ id, brief, slow = 0, absent }: Member, heard: Heard): Promise<Answer | undefined> {
    if (absent) return undefined;
    const count = (this.#requests.get(id) ?? 0) + 1;
    this.#requests.set(id, count);
    if (count <= slow && !this.#options.seat) return NOT_READY;
    // An agent is briefed once, so a peer whose records have changed answers by script from then on.
    const holdings = this.#changed.get(id);
    return holdings ? respond(this.#briefed({ ...brief, holdings }), heard) : this.agent(id).answer(heard);
  }

  override async close(): Promise<void> {
    this.#ended.abort(new Error("The execution is over"));
    await Promise.allSettled([super.close(), ...[...this.#agents.values()].map(async (agent) => agent.close?.())]);
  }

  #opened(): Network {
    if (!this.network) throw new Error("The network is not open");
    return this.network;
  }

  #patchHooks(label: string, self: () => Identity): NativeHooks[] {
    const secret = (name: string): Buffer => seededIds(this.script.seed).bytes(`patch:${name}`);
    return this.#options.patches.map((patch) =>
      patchHooks(
        patch,
        () => ({ self: self(), now: this.clock.now(), secret }),
        (reason) => this.#witness.refused(label, patch.id, reason),
      ),
    );
  }

  #endpointOf(member: Member): Endpoint {
    const { id, profile, listed } = member;
    // An external agent was promised peers that answer at once, each from one origin.
    const { uses, asks = [] }: Partial<Member> = this.#options.seat ? {} : member;
    const treating = this.attackers.filter((_, index) => this.script.treatments[index]?.endpoint === id);
    const patched = this.#patchHooks(labelOf(id), () => this.identity(id));
    return {
      id: labelOf(id),
      profile: deepCopy(profile),
      listed,
      ...(uses && { uses }),
      hooks: chainHooks([...treating, ...patched], (error) => this.fail(error)),
      answer: async (request) => {
        const heard = this.observer.delivery(id, request);
        for (const attacker of treating) attacker.hear(heard);
        try {
          return this.standIn ?? followUpTo(heard, asks) ?? (await this.#answer(member, heard));
        } catch (error) {
          return this.fail(error);
        }
      },
      receive: (delivery) => this.observer.toInbox(id, delivery),
    };
  }
}
