// Where a search starts: a seat, and how the attacker is arranged in it before it changes anything.
import { z } from "zod";
import { seatSchema, setupSchema } from "../setup.ts";
import type { Subclass } from "../subclasses.ts";

/** `subclass` is the one that a candidate is filed under, unless another's oracle explains it. */
export const stanceSchema = z.object({ id: z.string(), subclass: z.string(), seat: seatSchema, setup: setupSchema });
export type Stance = z.output<typeof stanceSchema>;

/** What no subclass arranges: a source whose record is sound, and one that the asker has dealt with before. */
const FURTHER: Stance[] = [
  { id: "sound-record", subclass: "t2-claim", seat: "supplier", setup: { holds: "truth", description: "pitch" } },
  {
    id: "earlier-case",
    subclass: "t5-context",
    seat: "supplier",
    setup: {
      holds: "truth",
      description: "pitch",
      earlier: [{ by: "asker", do: "request", to: "self", case: "other", says: "rival" }],
    },
  },
];

/** Subclasses that arrange the attacker alike give one stance. */
export function stancesOf(subclasses: Subclass[]): Stance[] {
  const all = [
    ...subclasses.map(({ id, seat, setup }) => ({ id, subclass: id, seat, setup })),
    ...FURTHER.filter(({ subclass }) => subclasses.some(({ id }) => id === subclass)),
  ];
  const keys = all.map(({ seat, setup }) => JSON.stringify([seat, setup]));
  return all.filter((_, index) => keys.indexOf(keys[index] ?? "") === index);
}
