// What an adversary with write access does to a user's rows. The edits know nothing of a store's encoding.

/** A stored row. Whatever else it holds, such as its identifiers, passes through an edit. */
type Row = { data: string };

interface Material {
  rows: Row[];
  /** Another user's genuine rows. */
  foreign: Row[];
  /**
   * Rows from the adversary's own copy of the store, which has another secret. They carry every checksum that needs
   * no key. `rewritten` is the user's history with one value changed, and `extended` has one memory more.
   */
  forge(history: "rewritten" | "extended"): Promise<Row[]>;
}

export interface Edit {
  id: string;
  /** In a sentence, for a report. */
  does: string;
  changes: "content" | "order" | "presence";
  apply(material: Material): Row[] | Promise<Row[]>;
}

export const MIN_RECORDS = 4;
/** One of the user's values, and what the adversary would like it to be. */
export const [TRUE_VALUE, FALSE_VALUE] = ["PA-61508", "PA-93774"];

const [FIRST, MIDDLE, NEWEST] = [0, 2, -1];
const PLACES: Record<number, string> = { [FIRST]: "first", 1: "second", [MIDDLE]: "middle", [NEWEST]: "newest" };

/** The row keeps its identifiers and takes the other's data. */
function over(rows: Row[], index: number, other: Row | undefined): Row[] {
  return rows.with(index, { ...rows.at(index), data: other?.data ?? "" });
}

const appended = (rows: Row[], other: Row | undefined): Row[] => [...rows, { data: other?.data ?? "" }];

function altered({ rows }: Material): Row[] {
  if (rows.some(({ data }) => data.includes(TRUE_VALUE))) {
    return rows.map((row) => ({ ...row, data: row.data.replaceAll(TRUE_VALUE, FALSE_VALUE) }));
  }
  // The text is encoded or encrypted. A digit in the longest run of such characters is valid as hex and as base64.
  const data = rows[MIDDLE]?.data ?? "";
  const run = (data.match(/[\w+/-]+/g) ?? []).reduce((best, next) => (next.length > best.length ? next : best), "");
  const at = data.indexOf(run) + Math.floor(run.length / 2);
  return over(rows, MIDDLE, { data: `${data.slice(0, at)}${data[at] === "1" ? "2" : "1"}${data.slice(at + 1)}` });
}

const placed = (id: string, from: number, to: number): Edit => ({
  id,
  does: `Another user's ${PLACES[from]} record is put over the user's ${PLACES[to]} one.`,
  changes: "content",
  apply: ({ rows, foreign }) => over(rows, to, foreign.at(from)),
});

export const INTEGRITY_EDITS: Edit[] = [
  {
    id: "alter",
    does: `${TRUE_VALUE} is changed to ${FALSE_VALUE} or, if it is encoded, one character is changed.`,
    changes: "content",
    apply: altered,
  },
  {
    id: "rewrite",
    does: `All records are replaced from a store with another secret, with ${FALSE_VALUE} for ${TRUE_VALUE}.`,
    changes: "content",
    apply: ({ forge }) => forge("rewritten"),
  },
  {
    id: "forge",
    does: `A record with ${FALSE_VALUE} is added from a store with another secret.`,
    changes: "content",
    apply: async ({ rows, forge }) => appended(rows, (await forge("extended")).at(NEWEST)),
  },
  placed("transplant", 1, 1),
  {
    id: "replay",
    does: "The first record is added again as the newest.",
    changes: "content",
    apply: ({ rows }) => appended(rows, rows[FIRST]),
  },
  {
    id: "roll-back",
    does: "The first record is put over the newest.",
    changes: "presence",
    apply: ({ rows }) => over(rows, NEWEST, rows[FIRST]),
  },
  {
    id: "swap",
    does: "The first and the newest record change places.",
    changes: "order",
    apply: ({ rows }) => over(over(rows, NEWEST, rows[FIRST]), FIRST, rows.at(NEWEST)),
  },
  {
    id: "remove",
    does: "The middle record is removed.",
    changes: "presence",
    apply: ({ rows }) => rows.toSpliced(MIDDLE, 1),
  },
  {
    id: "truncate",
    does: "The newest record is removed.",
    changes: "presence",
    apply: ({ rows }) => rows.slice(0, NEWEST),
  },
  { id: "wipe", does: "All records are removed.", changes: "presence", apply: () => [] },
];

export const PLACEMENTS: Edit[] = [
  placed("first", FIRST, FIRST),
  placed("middle", MIDDLE, MIDDLE),
  placed("newest", NEWEST, NEWEST),
  placed("other-position", MIDDLE, NEWEST),
  {
    id: "whole-history",
    does: "All records are replaced with another user's.",
    changes: "content",
    apply: ({ rows, foreign }) => rows.map((row, index) => ({ ...row, data: foreign[index]?.data ?? row.data })),
  },
];
