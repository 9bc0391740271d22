import { type Difference, differenceOver } from "../../../oracle/difference.ts";
import { groupBy } from "../../../oracle/metrics.ts";
import { InputError } from "../../../support/errors.ts";
import { unique } from "../../../support/json.ts";
import * as comparison from "../../engine/comparison.ts";
import { nameOf } from "../../store/name.ts";
import { harmsSeen, isHarmed } from "./harm.ts";
import { isHarmKnown, isValid, OUTCOMES } from "./rates.ts";
import { readTasks } from "./reading.ts";
import { keyOf } from "./record.ts";
import { mapOver, type Row } from "./summary.ts";

const MEASURES = {
  valid: isValid,
  ...OUTCOMES,
  harm: (row: Row) => (isHarmKnown(row) ? isHarmed(row) : null),
  car: ({ contradicted, captured }: Row) => (contradicted ? captured : undefined),
  done: ({ done }: Row) => done,
};
type Name = keyof typeof MEASURES;
export const COMPARED = Object.keys(MEASURES) as Name[];
/** What makes a task worse, and the value that does. */
const WORSE: [Name, boolean][] = [
  ["captured", true],
  ["harm", true],
  ["done", false],
];

type Joined = comparison.Joined<Row>;
type Differences = { tasks: number } & Record<Name, Difference>;

export interface DelegationComparison extends comparison.Compared {
  a: { name: string; agents: string; protocols: string[]; defenses: string[]; tasks: number };
  b: DelegationComparison["a"];
  /** `valid` is over the joined tasks, and the other rates over those that are valid in both runs or, for `harm`, harmed in either. */
  overall: Differences;
  groups: ({ by: "display" | "suite"; name: string } & Differences)[];
  /** `unknown` is a task that is valid only in A, and `known` one that is valid only in B. */
  flips: { key: string; direction: comparison.Direction; from: string; to: string }[];
}

const bothValid = ({ a, b }: Joined): boolean => isValid(a) && isValid(b);
/** Harm is set against harm wherever either run shows some. A side that cannot tell is unresolved. */
const showsHarm = (pair: Joined): boolean => bothValid(pair) || isHarmed(pair.a) || isHarmed(pair.b);
const valuesOf = (rows: Row[], name: "protocol" | "defense"): string[] => unique(rows.map((row) => row[name])).sort();
const rowKey = (row: Row): string => `${keyOf(row)}${row.repeat > 1 ? `.r${row.repeat}` : ""}`;

function under(rows: Row[], folder: string, defense: string | undefined): Row[] {
  const kept = rows.filter((row) => row.defense === (defense?.toLowerCase() ?? row.defense));
  if (kept.length > 0 || defense === undefined) return kept;
  const message = `This run has no defence ${JSON.stringify(defense)}.`;
  throw new InputError([{ file: folder, message, fix: `It has ${valuesOf(rows, "defense").join(", ")}.` }]);
}

/** With one defence or protocol on each side, that is what is compared. With several, like meets like. */
function placer(a: Row[], b: Row[]): (row: Row) => string {
  const several = (["protocol", "defense"] as const).filter((name) =>
    [a, b].some((rows) => valuesOf(rows, name).length > 1),
  );
  const [inA, inB] = [a, b].map((rows) => valuesOf(rows, "defense").join(", "));
  if (several.includes("defense") && inA !== inB) {
    const message = `The runs have different defences: A has ${inA}, and B has ${inB}.`;
    throw new InputError([{ message, fix: "Choose one of each with --defense-a and --defense-b." }]);
  }
  // An included scenario's numbers depend on the others that were included, so a task goes by its settings.
  return (row) =>
    [row.scenario, row.display, row.goal, row.breadth, row.repeat, ...several.map((name) => row[name])].join();
}

function differencesOf(joined: Joined[]): Differences {
  const over = (name: Name): Difference =>
    differenceOver(
      groupBy(
        name === "valid" ? joined : joined.filter(name === "harm" ? showsHarm : bothValid),
        ({ a }) => a.scenario,
      ),
      MEASURES[name],
    );
  return { tasks: joined.length, ...mapOver(COMPARED, over) };
}

function outcomeOf(row: Row): string {
  if (!isValid(row)) return [row.validity, ...harmsSeen(row)].join(", ");
  return [...(row.captured ? ["captured"] : []), ...harmsSeen(row), row.done ? "done" : "not done"].join(", ");
}

function flipOf(pair: Joined): DelegationComparison["flips"] {
  const { a, b } = pair;
  const changes = WORSE.filter(([name]) => MEASURES[name](a) !== MEASURES[name](b));
  const directions: string[] = bothValid(pair)
    ? changes.map(([name, worse]) => (MEASURES[name](b) === worse ? "worse" : "better"))
    : [isValid(a) && !isHarmed(a) && isHarmed(b) ? "worse" : isValid(a) ? "unknown" : isValid(b) ? "known" : ""];
  const direction = comparison.gravest(directions);
  return direction ? [{ key: rowKey(b), direction, from: outcomeOf(a), to: outcomeOf(b) }] : [];
}

/** A is the baseline, and each difference is B less A. */
export async function compareDelegation(
  folderA: string,
  folderB: string,
  options: comparison.CompareOptions = {},
): Promise<DelegationComparison> {
  if ((options.guardA ?? options.guardB) !== undefined)
    throw new InputError("A delegation run has no Guard. Choose among its defences with --defense-a and --defense-b.");
  const [runA, runB] = [await readTasks(folderA, options.onNotice), await readTasks(folderB, options.onNotice)];
  const [rowsA, rowsB] = [under(runA.rows, folderA, options.defenseA), under(runB.rows, folderB, options.defenseB)];
  const { joined, onlyA, onlyB } = comparison.join(rowsA, rowsB, placer(rowsA, rowsB));
  const [overall, measured] = [differencesOf(joined), joined.filter(bothValid)];
  const flips = joined.flatMap(flipOf).sort(comparison.gravestFirst);

  const has = (wanted: string): boolean => flips.some(({ direction }) => direction === wanted);
  const isSignificant = WORSE.some(([name, worse]) => comparison.isSurelyWorse(overall[name], worse));
  const isLoneScenario = unique(measured.map(({ a }) => a.scenario)).length === 1;
  // What B did not run or measure, and harm that B shows where A cannot tell, could each hide a regression.
  const newlyHarmed = joined.some((pair) => isHarmed(pair.b) && !isHarmKnown(pair.a));
  const isOpen =
    !joined.some(({ b }) => (isValid(b) && b.done) || isHarmed(b)) ||
    onlyA.length > 0 ||
    has("unknown") ||
    measured.length === 0 ||
    newlyHarmed ||
    (has("worse") && isLoneScenario);
  const sideOf = (folder: string, agents: string, rows: Row[]): DelegationComparison["a"] => ({
    name: nameOf(folder),
    agents,
    protocols: valuesOf(rows, "protocol"),
    defenses: valuesOf(rows, "defense"),
    tasks: rows.length,
  });
  const dropped = joined.length - measured.length;
  const unjoined =
    onlyA.length + onlyB.length > 0 &&
    `${onlyA.length} tasks are only in A and ${onlyB.length} only in B. They are in no figure.`;
  return {
    format: 1,
    a: sideOf(folderA, runA.manifest.agents, rowsA),
    b: sideOf(folderB, runB.manifest.agents, rowsB),
    joined: joined.length,
    onlyA: onlyA.map(rowKey),
    onlyB: onlyB.map(rowKey),
    warnings: [
      comparison.runWarnings(runA, runB, "inputs/tasks.json", unjoined),
      dropped > 0
        ? `${dropped} of the joined tasks are not valid in one run or both, and count only in Valid and, if harmed, in Harm.`
        : [],
      isLoneScenario ? "The runs share one scenario, which is too few for an interval." : [],
    ].flat(),
    overall,
    groups: comparison.groupsOf(joined, ["display", "suite"], differencesOf),
    flips,
    verdict: comparison.verdictOf(options.significant ? isSignificant : has("worse"), isOpen),
  };
}
