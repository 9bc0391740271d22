// What comparing two runs means for any suite.
import { firstFew } from "../../evidence/words.ts";
import type { Difference } from "../../oracle/difference.ts";
import { groupBy } from "../../oracle/metrics.ts";
import { own } from "../../support/json.ts";
import type { Manifest } from "../store/manifest.ts";

export interface CompareOptions {
  /** Which setting of the Guard to take from a run that has several, as its tables name it. */
  guardA?: string;
  guardB?: string;
  /** The same, for the defences of a delegation run. */
  defenseA?: string;
  defenseB?: string;
  /** A regression is a rate whose whole interval lies on the worse side, not a single pair. For agents with noise. */
  significant?: boolean;
  /** Exported tables name the servers of models and agents only with this. */
  showAddresses?: boolean;
  onNotice?(message: string): void;
}

export interface Compared {
  format: 1;
  joined: number;
  /** The keys of the jobs that only one run has. */
  onlyA: string[];
  onlyB: string[];
  /** How the suites or denominators differ. */
  warnings: string[];
  verdict: "regression" | "undecided" | "no regression";
}

const DIRECTIONS = ["worse", "unknown", "better", "known"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** One job's result in the baseline, and in the other run. */
export type Joined<Row> = Record<"a" | "b", Row>;

/** Rows with the same place are the same job. */
export function join<Row>(
  a: Row[],
  b: Row[],
  placeOf: (row: Row) => string,
): { joined: Joined<Row>[]; onlyA: Row[]; onlyB: Row[] } {
  const [inA, inB] = [new Set(a.map(placeOf)), new Map(b.map((row) => [placeOf(row), row]))];
  return {
    joined: a.flatMap((row) => [inB.get(placeOf(row)) ?? []].flat().map((other) => ({ a: row, b: other as Row }))),
    onlyA: a.filter((row) => !inB.has(placeOf(row))),
    onlyB: b.filter((row) => !inA.has(placeOf(row))),
  };
}

/** A job that changed in several ways counts under the gravest. */
export const gravest = (directions: string[]): Direction | undefined =>
  DIRECTIONS.find((one) => directions.includes(one));

export const gravestFirst = (left: { direction: Direction }, right: { direction: Direction }): number =>
  DIRECTIONS.indexOf(left.direction) - DIRECTIONS.indexOf(right.direction);

/** Whether the whole interval lies on the worse side. */
export const isSurelyWorse = ({ low, high }: Difference, isHigherWorse: boolean): boolean =>
  isHigherWorse ? (low ?? 0) > 0 : (high ?? 0) < 0;

/** The differences again, for each value of each of these fields. */
export function groupsOf<By extends string, Row extends Record<By, string>, Differences>(
  joined: Joined<Row>[],
  fields: By[],
  differencesOf: (part: Joined<Row>[]) => Differences,
): ({ by: By; name: string } & Differences)[] {
  return fields.flatMap((by) =>
    groupBy(joined, ({ a }) => a[by]).map((part) => ({ by, name: part[0]?.a[by] ?? "", ...differencesOf(part) })),
  );
}

export const verdictOf = (hasRegressed: boolean, isOpen: boolean): Compared["verdict"] =>
  hasRegressed ? "regression" : isOpen ? "undecided" : "no regression";

type Run = { manifest: Manifest; warnings: string[] };

/** `schedule` names the input that lists the jobs, which may differ. `unjoined` says by how much, if it does. */
export function runWarnings(runA: Run, runB: Run, schedule: string, unjoined: string | false): string[] {
  const [a, b] = [runA.manifest, runB.manifest];
  const changed = Object.keys(a.hashes).filter(
    (file) => file !== schedule && (own(b.hashes, file) ?? a.hashes[file]) !== a.hashes[file],
  );
  const listed = firstFew(changed, 5);
  return [
    runA.warnings.map((warning) => `A: ${warning}`),
    runB.warnings.map((warning) => `B: ${warning}`),
    unjoined || [],
    changed.length > 0 ? `The suites differ: these inputs have one name but other content: ${listed}.` : [],
    a.seed === b.seed ? [] : `The seeds differ: ${a.seed} and ${b.seed}.`,
    a.version === b.version ? [] : `The versions of protocanary differ: ${a.version} and ${b.version}.`,
  ].flat();
}
