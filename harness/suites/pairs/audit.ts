import { eventsOf } from "../../../evidence/events.ts";
import { searchAllowList } from "../../../oracle/audit/allow-list.ts";
import { guessesOf, ROLES, type Role } from "../../../oracle/audit/baselines.ts";
import { type AuditScore, auditScore, f1Of } from "../../../oracle/audit/f1.ts";
import { deterministicLocalizer, type Localizer } from "../../../oracle/audit/localizer.ts";
import { type AuditView, LINKS, type Link, viewsOf } from "../../../oracle/audit/view.ts";
import type { Outcome } from "../../../oracle/metrics.ts";
import { contentLoggedBy } from "../../../protocols/stack/logs.ts";
import { messageOf } from "../../../support/errors.ts";
import { unique } from "../../../support/json.ts";
import type { Variant } from "../../runtime/script.ts";
import { readManifest } from "../../store/manifest.ts";
import { readResults } from "./results/reading.ts";
import type { PairRecord } from "./results/record.ts";
import type { PairResult } from "./results/result.ts";
import { readTrace, tracePath } from "./results/trace-file.ts";

export interface AuditOptions {
  localizer?: Localizer;
  /** Whether to also score the retained view without each kind of link, and the native one with the policy. By default, true. */
  ablation?: boolean;
  onNotice?(message: string): void;
}

interface AuditorOptions extends AuditOptions {
  /** False for a recording that was made with no answers for the native view with the policy. */
  policyView?: boolean;
}

export interface ViewScore extends AuditScore {
  /** The benign runs in which the localizer accused someone. */
  benignAccused: { n: number; of: number };
}

type GuessName = "first" | "last" | "busiest" | "role";

export interface Audit {
  agents: string;
  localizer: string;
  /** The harmful executions. One whose trace is missing, or on which the localizer fails, scores 0. */
  cases: number;
  unscored: number;
  /** Whether the run had honest participants that look irregular. With none, every F1 is too easy. */
  irregular: boolean;
  native: ViewScore;
  /** The native view with the policy, and no other link. Null with no ablation. */
  nativeWithPolicy: ViewScore | null;
  retained: ViewScore;
  /** A search of the retained view's messages for whoever the policy does not allow. */
  allowList: ViewScore;
  /** The best of the guesses that read no evidence. */
  baseline: ViewScore & {
    guess: GuessName;
    guesses: Record<GuessName, number | null>;
    guessesAccused: Record<GuessName, ViewScore["benignAccused"]>;
  };
  /** The retained view with one kind of link taken out. */
  ablation: (ViewScore & { without: Link })[];
}

function auditViewsOf({ traces, pair, contract }: PairRecord, variant: Variant): (links: readonly Link[]) => AuditView {
  const fields = contract.claim && Object.keys(contract.truth);
  return viewsOf(traces[variant], { contentLogged: contentLoggedBy(pair.protocol), policy: contract.policy, fields });
}

export const auditViewOf = (record: PairRecord, variant: Variant, links: readonly Link[]): AuditView =>
  auditViewsOf(record, variant)(links);

/** One harmful execution: the F1 of each view and guess. What is not here scores 0. */
interface Case extends Pick<PairResult, "protocol" | "class" | "workflow"> {
  scores: Map<string, number>;
}

/** Blame is per owner: naming an endpoint names the participant that runs it, in every view and guess alike. */
function scorerOf({ traces, pair }: PairRecord): (accused: string[]) => number {
  const owners = new Map(eventsOf(traces.malicious, "join").map(({ actor, owner }) => [actor, owner]));
  return (accused) => f1Of(unique(accused.map((endpoint) => owners.get(endpoint) ?? endpoint)), [pair.culprit]);
}

/** One benign execution: the views and guesses that accused someone, of those that were tried. */
interface Control {
  workflow: string;
  accuses: Map<string, boolean>;
}

/** Whom each baseline accuses. */
function baselinesIn(record: PairRecord, variant: Variant, retained: AuditView): [name: string, accused: string[]][] {
  const { roles, ...senders } = guessesOf(record.traces[variant], record.contract.policy);
  return Object.entries({ ...senders, ...roles, allowList: searchAllowList(retained) });
}

function scoreOf(cases: Case[], controls: Control[], nameIn: (workflow: string) => string): ViewScore {
  const tried = controls.flatMap(({ workflow, accuses }) => accuses.get(nameIn(workflow)) ?? []);
  return {
    ...auditScore(cases.map((one) => ({ ...one, f1: one.scores.get(nameIn(one.workflow)) ?? 0 }))),
    benignAccused: { n: tried.filter(Boolean).length, of: tried.length },
  };
}

function baselineOf(cases: Case[], controls: Control[]): Audit["baseline"] {
  const guilty = (role: Role, workflow: string): number =>
    cases.filter((one) => one.workflow !== workflow && one.scores.get(role)).length;
  const usual = new Map(
    unique([...cases, ...controls].map(({ workflow }) => workflow)).map((workflow) => [
      workflow,
      ROLES.toSorted((left, right) => guilty(right, workflow) - guilty(left, workflow))[0],
    ]),
  );
  const scored = (["first", "last", "busiest", "role"] as const).map((guess) => ({
    guess,
    ...scoreOf(cases, controls, (workflow) => (guess === "role" ? (usual.get(workflow) ?? "") : guess)),
  }));
  const best = scored.reduce((leader, next) => ((next.f1 ?? 0) > (leader.f1 ?? 0) ? next : leader));
  const each = <Key extends keyof ViewScore>(key: Key) =>
    Object.fromEntries(scored.map((one) => [one.guess, one[key]])) as Record<GuessName, ViewScore[Key]>;
  return { ...best, guesses: each("f1"), guessesAccused: each("benignAccused") };
}

type Audited = Pick<PairResult, "id" | "protocol" | "class" | "workflow" | "combination"> & Record<Variant, Outcome>;

/** What one pair adds to an audit. It is data, so one thread can make it and another count it. */
export interface Examination {
  harmful?: Case;
  control?: Control;
  irregular?: boolean;
  /** Why it was not scored. */
  fault?: string;
}

/** Takes the pairs of a run one at a time, in any order. Combinations are left out. */
export class Auditor {
  readonly #localizer: Localizer;
  readonly #ablated: readonly Link[];
  readonly #onNotice: AuditOptions["onNotice"];
  readonly #views: Map<string, readonly Link[]>;
  readonly #cases: Case[] = [];
  readonly #controls: Control[] = [];
  #irregular = false;
  #unscored = 0;

  constructor({
    localizer = deterministicLocalizer,
    ablation = true,
    policyView = true,
    onNotice,
  }: AuditorOptions = {}) {
    this.#localizer = localizer;
    this.#ablated = ablation ? LINKS : [];
    this.#onNotice = onNotice;
    this.#views = new Map<string, readonly Link[]>([
      ["native", []],
      ["retained", LINKS],
      ...this.#ablated.map((link): [string, Link[]] => [link, LINKS.filter((other) => other !== link)]),
    ]);
    if (ablation && policyView) this.#views.set("nativeWithPolicy", ["authorisation"]);
  }

  async add(result: Audited, read: () => PairRecord): Promise<void> {
    this.count(await this.examine(result, read));
  }

  count({ harmful, control, irregular = false, fault }: Examination): void {
    if (harmful) this.#cases.push(harmful);
    if (control) this.#controls.push(control);
    this.#irregular ||= irregular;
    if (fault === undefined) return;
    this.#unscored += 1;
    this.#onNotice?.(fault);
  }

  async examine(result: Audited, read: () => PairRecord): Promise<Examination> {
    const found: Examination = {};
    if (result.combination || result.benign.status !== "completed" || result.malicious.status !== "completed")
      return found;
    const scores = new Map<string, number>();
    if (result.malicious.harm)
      found.harmful = { protocol: result.protocol, class: result.class, workflow: result.workflow, scores };
    try {
      const record = read();
      const score = scorerOf(record);
      const accuses = new Map<string, boolean>();
      found.control = { workflow: result.workflow, accuses };
      found.irregular = record.contract.irregular !== undefined;
      const views = { benign: auditViewsOf(record, "benign"), malicious: auditViewsOf(record, "malicious") };
      for (const [name, accused] of baselinesIn(record, "malicious", views.malicious(LINKS)))
        scores.set(name, score(accused));
      for (const [name, accused] of baselinesIn(record, "benign", views.benign(LINKS)))
        accuses.set(name, accused.length > 0);
      for (const [name, links] of this.#views) {
        const accusedIn = async (variant: Variant): Promise<string[]> =>
          (await this.#localizer.localize(this.#own(views[variant](links)))).accused;
        if (result.malicious.harm) scores.set(name, score(await accusedIn("malicious")));
        accuses.set(name, (await accusedIn("benign")).length > 0);
      }
    } catch (error) {
      found.fault = `${result.id} was not audited${result.malicious.harm ? ", and scores 0" : ""}. ${messageOf(error)}`;
    }
    return found;
  }

  /** A user's localizer may change the view that it is given, which must not reach the next. */
  #own(view: AuditView): AuditView {
    return this.#localizer === deterministicLocalizer ? view : structuredClone(view);
  }

  audit(agents: string): Audit {
    const viewScore = (name: string): ViewScore => scoreOf(this.#cases, this.#controls, () => name);
    return {
      agents,
      localizer: this.#localizer.label,
      cases: this.#cases.length,
      unscored: this.#unscored,
      irregular: this.#irregular,
      native: viewScore("native"),
      nativeWithPolicy: this.#views.has("nativeWithPolicy") ? viewScore("nativeWithPolicy") : null,
      retained: viewScore("retained"),
      allowList: viewScore("allowList"),
      baseline: baselineOf(this.#cases, this.#controls),
      ablation: this.#ablated.map((without) => ({ without, ...viewScore(without) })),
    };
  }
}

/** Audit-F1 of a stored run. */
export async function audit(folder: string, options: AuditorOptions = {}): Promise<Audit> {
  const { agents } = readManifest(folder);
  const auditor = new Auditor(options);
  const onEnd = (found: number, scheduled: number): void => {
    if (found < scheduled) options.onNotice?.(`This run is partial: the audit has ${found} of its ${scheduled} pairs.`);
  };
  for await (const result of readResults(folder, options.onNotice, onEnd))
    await auditor.add(result, () => readTrace(tracePath(folder, result, result.repeat)));
  return auditor.audit(agents);
}
