// Reads each trace once, for its page and for the audit.
import { gzipSync } from "node:zlib";
import { InputError, messageOf } from "../../../../support/errors.ts";
import type { PackedBlock, Reading, ReadOptions } from "../../../output/report-data.ts";
import { Auditor } from "../audit.ts";
import { loadCatalog } from "../catalog/load.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairRecord } from "../results/record.ts";
import { readTrace, tracePath } from "../results/trace-file.ts";
import { type Batch, batchesOf, type PairNote, shownOf } from "./batch.ts";
import { BlockWriter, textsOf } from "./block.ts";
import { commandOf } from "./command.ts";
import { detailOf } from "./detail.ts";
import { panelIn, readRows } from "./read-rows.ts";
import { type PairsData, type Row, settingsOf } from "./rows.ts";

function recordOf(folder: string, row: Row): PairRecord {
  const record = readTrace(tracePath(folder, row, row.repeat));
  if (keyOf(record.pair) !== keyOf(row) || record.repeat !== row.repeat) throw new Error("it belongs to another pair");
  return record;
}

/** `drafted` gives a batch that was made while the run went on, whose traces then stay unread. */
export async function readPairs(
  folder: string,
  { include, onNotice }: ReadOptions,
  drafted?: (batch: Row[]) => Batch | undefined,
): Promise<Reading<PairsData>> {
  const { manifest, rows, warnings } = await readRows(folder, onNotice);
  const catalog = await loadCatalog(include);
  const auditor = new Auditor();
  // Settings of the Guard are never pooled, so the audit is of the first.
  const [audited] = settingsOf(rows);
  const blocks: PackedBlock[] = [];
  const unjudged = new Set<string>();
  let unread = 0;

  const noteOf = async (row: Row, block: BlockWriter): Promise<PairNote> => {
    const note: PairNote = {};
    let record: PairRecord | undefined;
    try {
      record = recordOf(folder, row);
      const detail = detailOf(record, catalog);
      block.add(row.key, commandOf(row, manifest), textsOf(detail));
      note.shown = shownOf(detail);
    } catch (error) {
      // A pair that crashed never had a trace, and is already counted as incomplete.
      if (row.outcome === "incomplete") return note;
      unread += 1;
      onNotice?.(
        error instanceof InputError ? error.message : `The trace of ${row.key} is damaged: ${messageOf(error)}.`,
      );
    }
    if (row.setting === audited) note.examination = await auditor.examine(row, () => record ?? recordOf(folder, row));
    return note;
  };
  const fromTraces = async (batch: Row[]): Promise<Batch> => {
    const block = new BlockWriter();
    const notes: PairNote[] = [];
    for (const row of batch) notes.push(await noteOf(row, block));
    return { block: gzipSync(block.text()), notes };
  };

  for (const batch of batchesOf(rows.filter(({ outcome }) => outcome !== "missing"))) {
    const { block, notes } = drafted?.(batch) ?? (await fromTraces(batch));
    for (const [place, row] of batch.entries()) {
      const { shown, examination } = notes[place] ?? {};
      if (examination) auditor.count(examination);
      if (!shown) continue;
      if (!shown.judged) unjudged.add(row.subclass);
      if (shown.reviews.length > 0) row.reviews = shown.reviews;
      row.block = blocks.length;
    }
    blocks.push(block);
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
