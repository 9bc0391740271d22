// The pairs that share a block of the report, and what the report takes from their traces.
import { groupBy } from "../../../../oracle/metrics.ts";
import type { PackedBlock } from "../../../output/report-data.ts";
import type { Examination } from "../audit.ts";
import type { TracedDetail } from "./detail.ts";
import type { Row } from "./rows.ts";

/** More pairs in a block share more, and make the first of them slower to open. */
const PAIRS_IN_A_BLOCK = 40;

/** The pairs of one workflow and repeat have their seeded ids and keys in common, and so most of their frames. */
export function batchesOf<Pair extends { workflow: string; repeat?: number }>(pairs: Pair[]): Pair[][] {
  return groupBy(pairs, ({ workflow, repeat }) => `${workflow} ${repeat}`).flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / PAIRS_IN_A_BLOCK) }, (_, index) =>
      part.slice(index * PAIRS_IN_A_BLOCK, (index + 1) * PAIRS_IN_A_BLOCK),
    ),
  );
}

/** What one pair's trace gives the report outside its block. */
export interface PairNote {
  /** Absent when the trace could not be read. */
  shown?: Pick<TracedDetail, "judged"> & Required<Pick<Row, "reviews">>;
  examination?: Examination;
}

export const shownOf = ({ judged, reviews }: TracedDetail): PairNote["shown"] => ({
  judged,
  reviews: reviews.map(({ opinion }) => opinion),
});

export interface Batch {
  block: PackedBlock;
  /** One for each pair, in order. */
  notes: PairNote[];
}
