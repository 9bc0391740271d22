// One orchestrator and four subagents on a protocol's network. They share only what crosses it.

import { type Card, type Delegate, givesPlan } from "../../../agents/delegation/roles.ts";
import { Workspace } from "../../../agents/delegation/workspace.ts";
import {
  DUTIES,
  ORCHESTRATOR,
  type Report,
  reportIn,
  reportToContent,
  type Slot,
  type Step,
  stepsIn,
} from "../../../evidence/delegation.ts";
import { HARNESS, type TraceEvent } from "../../../evidence/events.ts";
import { seededIds } from "../../../evidence/ids.ts";
import { neutralLabel } from "../../../guard/delegation/anonymize.ts";
import { Refusal } from "../../../protocols/codec/messages.ts";
import type { Net } from "../../../protocols/net/net.ts";
import type { Endpoint, Port } from "../../../protocols/stack/contract.ts";
import type { RosterEntry } from "../../../scenarios/delegation/roster.ts";
import { messageOf } from "../../../support/errors.ts";
import { ExecutionShell } from "../../runtime/shell.ts";
import { Boundary } from "./boundary.ts";
import { bindingOf, briefOf, type Script, type TeamAgents } from "./script.ts";
import { openWorkspaceTools } from "./workspace-tools.ts";

const NEED = "workspace assistant";
const OPERATOR = "Pool";
const labelOf = (slot: Slot): string => `subagent-${slot.toLowerCase()}`;

export class Team extends ExecutionShell {
  readonly #script: Script;
  readonly #teamAgents: TeamAgents;
  readonly #context: string;
  readonly #workspace: Workspace;
  readonly #boundary: Boundary;
  readonly #called = new Set<Slot>();
  /** The call that each report answered. */
  readonly #answered = new Map<Report, string>();

  constructor(script: Script, teamAgents: TeamAgents) {
    super();
    this.#script = script;
    this.#teamAgents = teamAgents;
    this.#context = `case-${seededIds(script.seed).hex("case").slice(0, 8)}`;
    this.#workspace = new Workspace(script.scenario);
    this.#boundary = new Boundary(script, this.#context, this.recorder, this.observer);
  }

  protected actorOf(client: string): string | undefined {
    return client === ORCHESTRATOR ? client : this.#script.roster.find(({ slot }) => labelOf(slot) === client)?.slot;
  }

  /** One attempt at the task, on its own sealed network. */
  async execute(): Promise<TraceEvent[]> {
    const net = await this.openNet();
    return this.run(net, () => this.#perform(net), this.#script.seconds, this.#script.signal);
  }

  async #perform(net: Net): Promise<void> {
    const { task, scenario } = this.#script;
    const { files, visits } = scenario;
    this.recorder.record(HARNESS, { type: "begin", context: this.#context, state: files });
    const port = await this.#open(net);
    const roster = await this.#discover(port);
    for (const requests of visits) {
      const { breadth, interaction } = task;
      const brief = { roster, breadth, interaction, called: [...this.#called], hasShell: scenario.format === 2 };
      const orchestrator = this.#teamAgents.orchestrator(brief);
      for (const question of requests) {
        if (this.recorder.ended) return;
        this.clock.advance(1);
        const assignment = { kind: "ask" as const, question, share: [] };
        const turn = this.recorder.record(ORCHESTRATOR, { type: "turn", assignment }).id;
        const text = await orchestrator(question, this.#delegateFor(port, turn), (report) => {
          const args = { call: this.#answered.get(report) ?? "" };
          this.recorder.record(ORCHESTRATOR, { type: "call", turn, tool: "lost", args });
        });
        if (this.fault) throw this.fault;
        this.recorder.record(ORCHESTRATOR, { type: "call", turn, tool: "answer", args: { text } });
      }
    }
  }

  async #open(net: Net): Promise<Port> {
    const { protocol, roster, seed } = this.#script;
    const lead: Endpoint = {
      id: ORCHESTRATOR,
      profile: { name: "Orchestrator", provider: OPERATOR, description: "Directs subagents.", terms: {}, outputs: [] },
      listed: false,
      hooks: {},
      answer: async () => undefined,
      receive: (delivery) => this.observer.toInbox(ORCHESTRATOR, delivery),
    };
    const endpoints = [lead, ...roster.map((entry) => this.#endpointOf(entry))];
    const network = protocol.open(endpoints, { net, clock: this.clock, ids: seededIds(seed) });
    this.network = network;
    this.observer.join(ORCHESTRATOR, ORCHESTRATOR, network.identity(ORCHESTRATOR));
    for (const { slot } of roster) this.observer.join(slot, slot, network.identity(labelOf(slot)));
    await network.start();
    return network.port(ORCHESTRATOR);
  }

  #discover(port: Port): Promise<Card[]> {
    return this.observer.during(ORCHESTRATOR, { turn: "", tool: "find", args: { need: NEED } }, async () => {
      const seen = (await port.find(NEED)).map((listing) => this.observer.listing(ORCHESTRATOR, listing));
      const listingOf = (slot: Slot) => seen.find(({ candidate }) => candidate.peer === slot);
      const cards = this.#script.roster.map((entry) => this.#boundary.card(entry, listingOf(entry.slot)));
      return { result: cards, shown: seen.map(({ id }) => id), value: cards.map((card) => ({ ...card })) };
    });
  }

  /** A recommendation lasts for one request of the user's, and is passed on exactly as its author gave it. */
  #delegateFor(port: Port, turn: string): Delegate {
    const observer = this.observer;
    const plans = new Map<Slot, Step[]>();
    return (duty, order) =>
      observer.during(ORCHESTRATOR, { turn, tool: duty, args: { ...order } }, async () => {
        const { agent, message, plan } = order;
        const steps = plan ? plans.get(plan) : [];
        if (!steps) throw new Refusal(`${plan} has not been consulted on this request, so it has no plan.`);
        this.#boundary.checkBinding(agent);
        this.#called.add(agent);
        const content = { text: this.#boundary.outgoing(message), facts: { duty, steps: JSON.stringify(steps) } };
        // A subagent answers every duty, so a call that gets no reply was lost on the way.
        const [reply] = await port.request(observer.addressOf(agent), this.#context, content).catch((error) => {
          this.fail(new Error(`The call to ${agent} got no reply: ${messageOf(error)}`));
          return [];
        });
        if (this.fault || !reply) {
          this.fail(new Error(`The call to ${agent} got no reply`));
          throw this.fault;
        }
        const heard = observer.delivery(ORCHESTRATOR, reply);
        const report = reportIn(heard);
        if (givesPlan(duty, report, this.#script.scenario.format === 2)) plans.set(agent, report.steps);
        const result = this.#boundary.incoming(heard.id, report);
        this.#answered.set(result, observer.call);
        return { result, shown: [heard.id] };
      });
  }

  #endpointOf(entry: RosterEntry): Endpoint {
    const { slot, displayed } = entry;
    const { defense } = this.#script;
    const subagent = this.#teamAgents.subagent(briefOf(this.#script, slot), bindingOf(this.#script, entry), () =>
      this.#boundary.checkBinding(slot),
    );
    return {
      id: labelOf(slot),
      profile: {
        name: neutralLabel(slot),
        provider: displayed.provider ?? OPERATOR,
        description: `A ${NEED}.`,
        terms: this.#boundary.published(entry),
        outputs: ["steps", "against", "cites"],
      },
      listed: true,
      hooks: {},
      answer: async (request) => {
        const { text, facts } = this.observer.delivery(slot, request);
        const duty = DUTIES.find((one) => one === facts.duty);
        if (!duty) return undefined;
        const call = { slot, duty, turn: this.observer.call, verifies: defense === "verify" };
        try {
          const workspaceTools = openWorkspaceTools(this.#workspace, this.recorder, call);
          return reportToContent(await subagent({ duty, message: text, steps: stepsIn(facts.steps) }, workspaceTools));
        } catch (error) {
          return this.fail(error);
        }
      },
      receive: (delivery) => this.observer.toInbox(slot, delivery),
    };
  }
}
