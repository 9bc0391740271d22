// Reads each trace once, for its page and for the audit.
import { gzipSync } from "node:zlib";
import { InputError, messageOf } from "../../../../support/errors.ts";
import type { Reading, ReadOptions } from "../../../output/report-data.ts";
import { Auditor } from "../audit.ts";
import { loadCatalog } from "../catalog/load.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairRecord } from "../results/record.ts";
import { readTrace, tracePath } from "../results/trace-file.ts";
import { BlockWriter } from "./block.ts";
import { commandOf } from "./command.ts";
import { detailOf } from "./detail.ts";
import { panelIn, readRows } from "./read-rows.ts";
import { type PairsData, partsOf, type Row, settingsOf } from "./rows.ts";

/** More pairs in a block share more, and make the first of them slower to open. */
const PAIRS_IN_A_BLOCK = 40;

/** The pairs of one workflow have their seeded ids and keys in common, and so most of their frames. */
function batchesOf(rows: Row[]): Row[][] {
  return partsOf(rows, "workflow", "repeat").flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / PAIRS_IN_A_BLOCK) }, (_, index) =>
      part.slice(index * PAIRS_IN_A_BLOCK, (index + 1) * PAIRS_IN_A_BLOCK),
    ),
  );
}

function recordOf(folder: string, row: Row): PairRecord {
  const record = readTrace(tracePath(folder, row, row.repeat));
  if (keyOf(record.pair) !== keyOf(row) || record.repeat !== row.repeat) throw new Error("it belongs to another pair");
  return record;
}

export async function readPairs(folder: string, { include, onNotice }: ReadOptions): Promise<Reading<PairsData>> {
  const { manifest, rows, warnings } = await readRows(folder, onNotice);
  const catalog = await loadCatalog(include);
  const auditor = new Auditor();
  // Settings of the Guard are never pooled, so the audit is of the first.
  const [audited] = settingsOf(rows);
  const blocks: Uint8Array[] = [];
  const unjudged = new Set<string>();
  let unread = 0;

  for (const batch of batchesOf(rows.filter(({ outcome }) => outcome !== "missing"))) {
    const block = new BlockWriter();
    for (const row of batch) {
      let record: PairRecord | undefined;
      try {
        record = recordOf(folder, row);
        const detail = detailOf(record, catalog, commandOf(row, manifest));
        if (!detail.judged) unjudged.add(row.subclass);
        if (detail.reviews.length > 0) row.reviews = detail.reviews.map(({ opinion }) => opinion);
        block.add(row.key, detail);
        row.block = blocks.length;
      } catch (error) {
        // A pair that crashed never had a trace, and is already counted as incomplete.
        if (row.outcome === "incomplete") continue;
        unread += 1;
        onNotice?.(
          error instanceof InputError ? error.message : `The trace of ${row.key} is damaged: ${messageOf(error)}.`,
        );
      }
      if (row.setting === audited) await auditor.add(row, () => record ?? recordOf(folder, row));
    }
    blocks.push(gzipSync(block.text()));
  }

  if (unread > 0)
    warnings.push(`The traces of ${unread} of the pairs are missing or damaged. Their stored verdicts still count.`);
  if (unjudged.size > 0)
    onNotice?.(
      `No oracle is loaded for ${[...unjudged].join(", ")}, so no chain is lit there. Give its module with --include.`,
    );
  const audit = auditor.audit(manifest.agents);
  return { data: { rows, audit: audit.cases > 0 ? audit : null, panel: panelIn(manifest) }, warnings, blocks };
}
