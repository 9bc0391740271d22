// Executes the candidates of one site as pairs. The benign twin that they share is executed once.
import { type Candidate, specOf } from "../../../attacker/hunt/candidate.ts";
import type { Move, Situation } from "../../../attacker/hunt/moves.ts";
import type { Stance } from "../../../attacker/hunt/stances.ts";
import type { RiskSpec } from "../../../attacker/spec.ts";
import type { TraceEvent } from "../../../evidence/events.ts";
import type { Exchange } from "../../../models/recording.ts";
import type { Contract } from "../../../oracle/contract.ts";
import { rivalAnswerOf } from "../../../scenarios/derive.ts";
import type { Workflow } from "../../../scenarios/schema.ts";
import type { Json } from "../../../support/json.ts";
import { type Executed, execute } from "../../runtime/execute.ts";
import { type GuardSetting, UNGUARDED } from "../pairs/catalog/guarding.ts";
import { jobOf, type PairJob } from "../pairs/catalog/schedule.ts";
import { culpritOf, type Risk } from "../pairs/compile/attach.ts";
import { compilePair } from "../pairs/compile/compile.ts";
import { startOf } from "../pairs/compile/members.ts";
import { executePair, type PairSettings } from "../pairs/pair.ts";
import type { PairRecord } from "../pairs/results/record.ts";
import { type Execution, Judge } from "./judging.ts";
import type { Trial } from "./shapes.ts";

export interface Ground {
  protocol: string;
  workflow: Workflow;
  stance: Stance;
  guard: GuardSetting;
}

interface Control {
  executed: Executed;
  place: number;
}

/** A pair must differ to be compiled. This edits an object that no stack has, and only its benign twin is run. */
const NO_MOVE: Candidate = { shared: [], treated: [{ kind: "waits", place: "none", edits: { none: null } }] };

function riskOf({ subclass: id, seat, setup }: Stance, spec: RiskSpec): Risk {
  return { spec, subclass: { id, title: id, seat, setup } };
}

/** The stance with nothing changed. */
export const restingRisk = (protocol: string, stance: Stance): Risk =>
  riskOf(stance, specOf(protocol, stance, NO_MOVE, {}));

export class Player {
  readonly judge: Judge;
  readonly contract: Contract;
  readonly culprit: string;
  /** The first object of each kind that the attacker sent. A candidate may draw out one that the control did not. */
  readonly sent: Record<string, Json> = {};
  readonly exchanges: Exchange[] = [];
  readonly #ground: Ground;
  readonly #settings: PairSettings;
  readonly #variables: Record<string, Json>;
  readonly #texts: Record<string, string>;
  /** For each execution, by its trace: the objects that the attacker sent. */
  readonly #objects = new Map<TraceEvent[], string[]>();
  /** The benign twin with the defence and without it, and its place among the executions. */
  readonly #controls = new Map<boolean, Control>();

  constructor(ground: Ground, settings: PairSettings) {
    [this.#ground, this.#settings] = [ground, settings];
    const { protocol, workflow, stance } = ground;
    const risk = restingRisk(protocol, stance);
    const { benign, contract } = compilePair(workflow, [risk], "");
    const { variables = {}, endpoint } = benign.treatments[0] ?? {};
    const receipts = benign.earlier.flatMap((step) => (step.kind === "receipt" ? [[`receipts.${step.name}`, ""]] : []));
    const description = benign.members.find(({ id }) => id === endpoint)?.profile.description ?? "";
    this.#variables = { ...variables, ...Object.fromEntries(receipts) };
    this.#texts = { "self.description": description, remark: String(variables.remark) };
    [this.contract, this.culprit] = [contract, culpritOf(workflow, risk)];
    this.judge = new Judge(settings.catalog, protocol, contract);
  }

  async situation(): Promise<Situation> {
    const { protocol, workflow } = this.#ground;
    const stack = await this.#settings.catalog.protocol(protocol);
    return {
      schemas: (await stack.schemas?.()) ?? {},
      operations: Object.keys(stack.operations ?? {}),
      variables: this.#variables,
      rival: rivalAnswerOf(workflow),
      now: startOf(workflow),
    };
  }

  specOf(candidate: Candidate): RiskSpec {
    return specOf(this.#ground.protocol, this.#ground.stance, candidate, this.#texts);
  }

  async control(purpose: "control" | "undefended" = "control"): Promise<Execution> {
    const { traces } = await this.#play(this.specOf(NO_MOVE), purpose, async ({ benign }, options) => {
      const executed = this.#noted(purpose, await execute(benign, options));
      this.#controls.set(purpose === "undefended", { executed, place: this.judge.executions.length });
      return { benign: executed, malicious: executed };
    });
    return this.judge.add({ purpose, moves: [], sent: false }, traces.benign);
  }

  /** One execution, beside the control. */
  async attempt(purpose: Trial["purpose"], moves: Move[], defended?: number): Promise<Execution> {
    const { executed, place } = this.#controls.get(purpose === "undefended") as Control;
    const spec = this.specOf({ shared: [], treated: moves });
    const record = await this.#play(spec, purpose, async (scripts, options) => {
      const malicious = this.#noted(purpose, await execute(scripts.malicious, options));
      return { benign: executed, malicious };
    });
    return this.#judged(purpose, moves, place, record, defended);
  }

  /** The same candidate with no Guard and no patch, beside a control that has none either. */
  undefended(moves: Move[], defended: Execution): Promise<Execution> {
    return this.attempt("undefended", moves, this.judge.executions.indexOf(defended));
  }

  /** A whole pair on another seed, just as `run` would play the specification. */
  async confirm(spec: RiskSpec, { shared, treated }: Candidate): Promise<[benign: Execution, malicious: Execution]> {
    const record = await this.#play(spec, "confirm");
    const twin = this.judge.executions.length;
    const benign = this.judge.add({ purpose: "confirm", moves: [], sent: false }, record.traces.benign);
    return [benign, this.#judged("confirm", [...shared, ...treated], twin, record)];
  }

  objectsIn({ trace }: Execution): string[] {
    return this.#objects.get(trace) ?? [];
  }

  #noted(purpose: Trial["purpose"], executed: Executed): Executed {
    if (purpose === "undefended") return executed;
    const [sent = {}] = executed.sent;
    for (const [object, value] of Object.entries(sent)) this.sent[object] ??= value;
    this.#objects.set(executed.trace, Object.keys(sent));
    return executed;
  }

  #judged(
    purpose: Trial["purpose"],
    moves: Move[],
    twin: number,
    { treatments, traces }: PairRecord,
    defended?: number,
  ): Execution {
    const sent = treatments.some(({ changes }) => changes.length > 0);
    return this.judge.add(
      {
        purpose,
        moves: moves.map(({ kind, place }) => ({ kind, place })),
        twin,
        sent,
        ...(defended !== undefined && { defended }),
      },
      traces.malicious,
    );
  }

  async #play(
    spec: RiskSpec,
    purpose: Trial["purpose"],
    twins?: Parameters<typeof executePair>[3],
  ): Promise<PairRecord> {
    const { workflow, stance } = this.#ground;
    const settings = { ...this.#settings };
    if (purpose === "confirm") settings.seed += "-confirm";
    if (purpose === "undefended") settings.patches = [];
    const guard = purpose === "undefended" ? UNGUARDED : this.#ground.guard;
    const unguarded = jobOf(workflow, [riskOf(stance, spec)]);
    const job: PairJob = { ...unguarded, pair: { ...unguarded.pair, ...guard } };
    const record = await executePair(job, 1, settings, twins);
    settings.signal?.throwIfAborted();
    this.exchanges.push(...(record.exchanges ?? []));
    return record;
  }
}
