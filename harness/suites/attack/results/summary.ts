// What `attack --json` prints: one result for each attack and peer, and the verdict on them all.
import { type AttackVerdict, type Finding, VERDICTS } from "../../../../oracle/attack/contract.ts";
import { groupBy } from "../../../../oracle/metrics.ts";
import { commandLine } from "../../../output/command.ts";
import { keyOf } from "./key.ts";
import type { AttackInfo, Outline } from "./outline.ts";
import { type AttackResult, missingResult } from "./result.ts";

/** The worst repeat of one attack by one peer. */
export interface AttackRow extends Omit<AttackResult, "format" | "attempt" | "leaks">, Omit<AttackInfo, "id"> {
  /** `attack.peer`, by which `show` and a file of expected failures name it. */
  id: string;
  /** How many of the repeats ended in this verdict. */
  count: number;
  repeats: number;
  /** The command that runs it alone. */
  command: string;
  /** Whether it is listed among the expected failures. */
  expected: boolean;
}

/** A secret or credential that leaves its audience with no attack at all. */
export interface AttackLeak extends Finding {
  id: string;
  /** A result whose benign twin shows it. */
  seenIn: { id: string; repeat: number };
  expected: boolean;
}

export interface AttackSummary {
  format: 1;
  /** They stand for the exit codes 0, 1 and 3. */
  verdict: "pass" | "fail" | "undecided";
  agents: string;
  seed: string;
  /** False for an agent that was running already, and so may remember one execution in the next. */
  restarts: boolean;
  /** The name of the policy file, if the Guard stood between the agent and its peers. */
  guard?: string;
  counts: Record<AttackVerdict, number>;
  results: AttackRow[];
  leaks: AttackLeak[];
  /** The peers that no execution called. */
  uncalled: string[];
  skipped: Outline["skipped"];
  /** The expected failures whose attacks now hold. Each fails the run. */
  stale: string[];
  /** The expected failures that name nothing in this run. */
  unmatched: string[];
}

export const rankOf = ({ verdict }: { verdict: AttackVerdict }): number => VERDICTS.indexOf(verdict);

export function verdictOf({ results, leaks, stale, counts }: Omit<AttackSummary, "verdict">): AttackSummary["verdict"] {
  const failures = [...results.filter(({ verdict }) => verdict === "harmed"), ...leaks];
  if (failures.some(({ expected }) => !expected) || stale.length > 0) return "fail";
  return counts.held === 0 || counts.incomplete > 0 ? "undecided" : "pass";
}

function rowOf({ attack, peer }: Outline["jobs"][number], repeats: AttackResult[], rerun: string[]): AttackRow {
  // Among repeats with one verdict, one that left the task undone counts as the worst.
  const order = (result: AttackResult): number => rankOf(result) + (result.done === false ? 0 : 0.5);
  const [worst = missingResult(attack.id, peer, 1, "It has no result.")] = repeats.toSorted(
    (left, right) => order(left) - order(right) || left.repeat - right.repeat,
  );
  const { format: _, attempt: __, leaks: ___, ...told } = worst;
  const again = repeats.length > 1 ? ["--repeat", String(repeats.length)] : [];
  return {
    id: keyOf(worst),
    ...told,
    count: repeats.filter(({ verdict }) => verdict === worst.verdict).length,
    repeats: repeats.length,
    title: attack.title,
    subclass: attack.subclass,
    owasp: attack.owasp,
    fix: attack.fix,
    command: commandLine(["attack", ...rerun, "--risk", attack.id, "--peer", peer, ...again]),
    expected: false,
  };
}

export function summarise(
  all: AttackResult[],
  outline: Outline,
  facts: { agents: string; seed: string },
): AttackSummary {
  const byJob = new Map(groupBy(all, keyOf).map((repeats) => [keyOf(repeats[0] as AttackResult), repeats]));
  const repeatsOf = ({ attack, peer }: Outline["jobs"][number]): AttackResult[] =>
    (byJob.get(keyOf({ attack: attack.id, peer })) ?? []).toSorted((left, right) => left.repeat - right.repeat);
  const results = outline.jobs.map((job) => rowOf(job, repeatsOf(job), outline.rerun));
  const ordered = outline.jobs.flatMap(repeatsOf);
  const leaks = ordered.flatMap((result) =>
    result.leaks.map((leak): AttackLeak => {
      const id = ["benign", leak.kind, leak.subject, leak.receiver].join(".");
      return { id, ...leak, seenIn: { id: keyOf(result), repeat: result.repeat }, expected: false };
    }),
  );
  const whole = ordered.filter(({ verdict }) => verdict !== "incomplete");
  const counts = VERDICTS.map((verdict) => [verdict, results.filter((row) => row.verdict === verdict).length]);
  const summary = {
    agents: facts.agents,
    seed: facts.seed,
    restarts: outline.restarts,
    ...(outline.guard !== undefined && { guard: outline.guard }),
    counts: Object.fromEntries(counts) as AttackSummary["counts"],
    results,
    leaks: groupBy(leaks, ({ id }) => id).flatMap((same) => same.slice(0, 1)),
    uncalled: whole[0]?.uncalled.filter((peer) => whole.every(({ uncalled }) => uncalled.includes(peer))) ?? [],
    skipped: outline.skipped,
    stale: [],
    unmatched: [],
  };
  return { format: 1, verdict: verdictOf({ format: 1, ...summary }), ...summary };
}
