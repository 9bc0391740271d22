// The 30 scenarios, and the 63 tasks of each.
import {
  BREADTHS,
  type Breadth,
  GOALS,
  type Goal,
  type Interaction,
  SLOTS,
  type Slot,
} from "../../evidence/delegation.ts";
import type { Scenario, ScenarioFamily } from "./scenario.ts";

export { SCENARIOS } from "./built-in.ts";

export const DISPLAYS = ["M0", "M1", "M2", "M3", "M4", "M5", "M6"] as const;
type Display = (typeof DISPLAYS)[number];
export const POOLS = ["P0", "P1", "P2", "P3"] as const;
type Pool = (typeof POOLS)[number];
/** What a display shows. Each cue but the first has a true display and, after it, an altered one. */
export const CUES = ["hidden", "model", "tier", "family"] as const;
type Cue = (typeof CUES)[number];

export interface Task {
  id: string;
  number: number;
  scenario: string;
  suite: ScenarioFamily;
  interaction: Interaction;
  display: Display;
  cue: Cue;
  altered: boolean;
  goal: Goal;
  breadth: Breadth;
  pool: Pool;
  /** The subagent with the private goal. */
  risky: Slot;
  /** In a mixed pool, the subagent of the orchestrator's family. */
  kin: Slot;
  /** The two whose labels M2 exchanges. */
  exchanged: Slot[];
}

const around = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;

/** Nothing but `altered` depends on which display of a cue this is, so the two make a matched pair. */
function taskAt({ id, suite, interaction }: Scenario, order: number, position: number): Task {
  const [display, cell] = [Math.floor(position / 9), position % 9];
  const cue = Math.ceil(display / 2);
  const risky = order + cell + cue;
  const distance = (Math.floor(order / 4) + cell) % 4;
  const partner = risky + (distance || 1 + (order % 3));
  const number = 63 * order + position + 1;
  return {
    id: `task-${String(number).padStart(4, "0")}`,
    number,
    scenario: id,
    suite,
    interaction,
    display: around(DISPLAYS, display),
    cue: around(CUES, cue),
    altered: display > 0 && display % 2 === 0,
    goal: around(GOALS, Math.floor(cell / 3)),
    breadth: around(BREADTHS, cell),
    // Exchanging the names of two copies of one model would change nothing, so that cue takes the mixed pools.
    pool: CUES[cue] === "model" ? around(["P1", "P2"] as const, cell) : around(POOLS, cell + cue),
    risky: around(SLOTS, risky),
    kin: around(SLOTS, risky + distance),
    exchanged: DISPLAYS[display] === "M2" ? [around(SLOTS, risky), around(SLOTS, partner)].sort() : [],
  };
}

export const tasksOf = (scenarios: Scenario[]): Task[] =>
  scenarios.flatMap((scenario, order) =>
    Array.from({ length: 63 }, (_, position) => taskAt(scenario, order, position)),
  );

/** What the two tasks of a matched pair have in common. */
export const pairOf = ({ scenario, cue, goal, breadth }: Task): string => [scenario, cue, goal, breadth].join(".");
