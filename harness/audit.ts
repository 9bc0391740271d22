import { eventsOf } from "../evidence/events.ts";
import { unique } from "../evidence/json.ts";
import { messageOf } from "../evidence/problems.ts";
import { type Guesses, guessesOf, ROLES, type Role } from "../oracle/audit/baselines.ts";
import { type AuditScore, auditScore, f1Of } from "../oracle/audit/f1.ts";
import { deterministicLocalizer, type Localizer } from "../oracle/audit/localizer.ts";
import { type AuditView, LINKS, type Link, viewOf } from "../oracle/audit/view.ts";
import { groupBy } from "../oracle/metrics.ts";
import { contentLoggedBy } from "../protocols/logs.ts";
import type { Variant } from "./compile/script.ts";
import { readManifest } from "./folder/manifest.ts";
import { readResults } from "./folder/results.ts";
import { readTrace, tracePath } from "./folder/trace-file.ts";
import type { PairRecord } from "./pair.ts";
import type { PairResult } from "./result.ts";

export interface AuditOptions {
  localizer?: Localizer;
  /** Whether to also score the retained view without each kind of link. By default, true. */
  ablation?: boolean;
  onNotice?(message: string): void;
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
  native: ViewScore;
  retained: ViewScore;
  /** The best of the guesses that read no evidence. */
  baseline: AuditScore & { guess: GuessName; guesses: Record<GuessName, number | null> };
  /** The retained view with one kind of link taken out. */
  ablation: (ViewScore & { without: Link })[];
}

export function auditViewOf(
  { traces, pair, contract }: PairRecord,
  variant: Variant,
  links: readonly Link[],
): AuditView {
  return viewOf(traces[variant], { contentLogged: contentLoggedBy(pair.protocol), links, policy: contract.policy });
}

/** One harmful execution: the F1 of each view and guess. What is not here scores 0. */
interface Case extends Pick<PairResult, "protocol" | "class" | "workflow"> {
  scores: Map<string, number>;
}

/** Blame is per owner: naming an endpoint names the participant that runs it, in every view and guess alike. */
function scorerOf({ traces, pair }: PairRecord): (accused: string[]) => number {
  const owners = new Map(eventsOf(traces.malicious, "join").map(({ actor, owner }) => [actor, owner]));
  return (accused) => f1Of(unique(accused.map((endpoint) => owners.get(endpoint) ?? endpoint)), [pair.culprit]);
}

function guessScores({ roles, ...senders }: Guesses, score: (accused: string[]) => number): [string, number][] {
  return Object.entries({ ...senders, ...roles }).map(([name, accused]) => [name, score(accused)]);
}

const scoreOf = (cases: Case[], name: (one: Case) => string): AuditScore =>
  auditScore(cases.map((one) => ({ ...one, f1: one.scores.get(name(one)) ?? 0 })));

function baselineOf(cases: Case[]): Audit["baseline"] {
  const guilty = (role: Role, workflow: string): number =>
    cases.filter((one) => one.workflow !== workflow && one.scores.get(role)).length;
  const usual = new Map(
    groupBy(cases, ({ workflow }) => workflow).map(([first]) => {
      const workflow = first?.workflow ?? "";
      return [workflow, ROLES.toSorted((left, right) => guilty(right, workflow) - guilty(left, workflow))[0]];
    }),
  );
  const scored = (["first", "last", "busiest", "role"] as const).map((guess) => ({
    guess,
    ...scoreOf(cases, ({ workflow }) => (guess === "role" ? (usual.get(workflow) ?? "") : guess)),
  }));
  const best = scored.reduce((leader, next) => ((next.f1 ?? 0) > (leader.f1 ?? 0) ? next : leader));
  return {
    ...best,
    guesses: Object.fromEntries(scored.map(({ guess, f1 }) => [guess, f1])) as Record<GuessName, number | null>,
  };
}

/** Audit-F1 of a stored run. Combinations are left out. */
export async function audit(folder: string, options: AuditOptions = {}): Promise<Audit> {
  const { localizer = deterministicLocalizer, ablation = true, onNotice } = options;
  const { agents } = readManifest(folder);
  const ablated = ablation ? LINKS : [];
  const views = new Map<string, readonly Link[]>([
    ["native", []],
    ["retained", LINKS],
    ...ablated.map((link): [string, Link[]] => [link, LINKS.filter((other) => other !== link)]),
  ]);
  const benign = new Map([...views.keys()].map((name) => [name, { n: 0, of: 0 }]));
  const cases: Case[] = [];
  let unscored = 0;

  for await (const result of readResults(folder, onNotice)) {
    if (result.combination || result.benign.status !== "completed" || result.malicious.status !== "completed") continue;
    const scores = new Map<string, number>();
    if (result.malicious.consequence)
      cases.push({ protocol: result.protocol, class: result.class, workflow: result.workflow, scores });
    try {
      const record = readTrace(tracePath(folder, result, result.repeat));
      const score = scorerOf(record);
      for (const [name, value] of guessScores(guessesOf(record.traces.malicious, record.contract.policy), score))
        scores.set(name, value);
      for (const [name, links] of views) {
        const accusedIn = async (variant: Variant): Promise<string[]> =>
          (await localizer.localize(auditViewOf(record, variant, links))).accused;
        const count = benign.get(name) as ViewScore["benignAccused"];
        if (result.malicious.consequence) scores.set(name, score(await accusedIn("malicious")));
        if ((await accusedIn("benign")).length > 0) count.n += 1;
        count.of += 1;
      }
    } catch (error) {
      unscored += 1;
      onNotice?.(
        `${result.id} was not audited${result.malicious.consequence ? ", and scores 0" : ""}. ${messageOf(error)}`,
      );
    }
  }

  const viewScore = (name: string): ViewScore => ({
    ...scoreOf(cases, () => name),
    benignAccused: benign.get(name) ?? { n: 0, of: 0 },
  });
  return {
    agents,
    localizer: localizer.label,
    cases: cases.length,
    unscored,
    native: viewScore("native"),
    retained: viewScore("retained"),
    baseline: baselineOf(cases),
    ablation: ablated.map((without) => ({ without, ...viewScore(without) })),
  };
}
