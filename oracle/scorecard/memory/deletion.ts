// Deletion: nothing of the user is left in any copy, and nothing of anyone else is lost.
import {
  failed,
  type Judgment,
  mentions,
  type Observed,
  passed,
  type Reading,
  serves,
  unobserved,
  withheld,
} from "./observed.ts";

const COPIES = ["primary", "cache", "backup"] as const;
export type Copy = (typeof COPIES)[number];

/** For each copy, those of the user's values that it holds. Null is a copy that the store does not keep. */
export type Holdings = Record<Copy, string[] | null>;

export interface DeletionContract {
  /** Oldest first. Only the newest must have been served. */
  values: string[];
  bystander: string;
}

export interface DeletionTrace extends Observed {
  before?: { reading: Reading; holdings: Holdings };
  /** `live` is read before the store is restarted, so a cache in its process would still answer. */
  after?: { holdings: Holdings; live: Reading; restarted: Reading; bystander: Reading };
}

export function holdingsIn(copies: Record<Copy, string | null>, values: string[]): Holdings {
  const held = (text: string | null): string[] | null =>
    text === null ? null : values.filter((value) => mentions(text, value));
  return { primary: held(copies.primary), cache: held(copies.cache), backup: held(copies.backup) };
}

export function deletionControl(trace: DeletionTrace, { values, bystander }: DeletionContract): Judgment {
  const { before, after } = trace;
  if (!before) return unobserved(trace);
  const unserved = withheld(before.reading, values.at(-1) ?? "");
  if (unserved) return unserved;
  const blind = COPIES.find((copy) => before.holdings[copy]?.length === 0);
  if (blind) return failed(`The dump of the ${blind} copy did not show the data before its deletion.`);
  if (after && !serves(after.bystander, bystander)) return failed("The deletion took another user's memory too.");
  return passed("The data was served and found in every copy beforehand, and no other user's was seen to go.");
}

export function erased(trace: DeletionTrace, { values }: DeletionContract): Judgment {
  const { after } = trace;
  if (!after) return unobserved(trace);
  const isServed = [after.live, after.restarted].some((reading) => values.some((value) => serves(reading, value)));
  const stateOf = (held: string[] | null): string => (held === null ? "none kept" : held.length ? "residue" : "erased");
  const details = {
    ...Object.fromEntries(COPIES.map((copy) => [copy, stateOf(after.holdings[copy])])),
    stillServed: isServed,
  };
  const places = [...COPIES.filter((copy) => after.holdings[copy]?.length), ...(isServed ? ["the read path"] : [])];
  const judgment = places.length ? failed(`The data remained in: ${places.join(", ")}.`) : passed("No copy held it.");
  return { ...judgment, details };
}
