// The report of a run that is still going. Whoever does a pair makes its part, from the record and verdicts in hand,
// and the run's own process packs each block as its parts come in.
import { deserialize, serialize } from "node:v8";
import { gzipSync } from "node:zlib";
import type { Verdict } from "../../../../oracle/verdict.ts";
import { sha256 } from "../../../../support/hash.ts";
import type { Draft } from "../../../engine/suite.ts";
import type { Reading, ReadOptions } from "../../../output/report-data.ts";
import type { Variant } from "../../../runtime/script.ts";
import { type Manifest, readManifest } from "../../../store/manifest.ts";
import { Spool } from "../../../store/spool.ts";
import { Auditor } from "../audit.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { describeGuard } from "../catalog/guarding.ts";
import { keyOf } from "../catalog/pair-key.ts";
import type { PairInfo } from "../catalog/schedule.ts";
import type { PairRecord } from "../results/record.ts";
import type { PairResult } from "../results/result.ts";
import { PAIRS } from "../results/shapes.ts";
import { type Batch, batchesOf, type PairNote, shownOf } from "./batch.ts";
import { BlockWriter, type PairTexts, textsOf } from "./block.ts";
import { commandOf } from "./command.ts";
import { detailOf } from "./detail.ts";
import { readPairs } from "./read.ts";
import { rowKey } from "./read-rows.ts";
import { settingsOf } from "./rows.ts";

interface Part {
  texts: PairTexts;
  note: PairNote;
}

type PartMaker = (
  record: PairRecord,
  verdicts: Record<Variant, Verdict>,
  result: PairResult,
) => Promise<Part | undefined>;

export function partMaker(pairs: PairInfo[], catalog: Catalog): PartMaker {
  const [audited] = settingsOf(pairs.map((pair) => ({ ...pair, setting: describeGuard(pair) })));
  const auditor = new Auditor();
  return async (record, verdicts, result) => {
    try {
      const detail = detailOf(record, catalog, verdicts);
      const examination = describeGuard(result) === audited ? await auditor.examine(result, () => record) : undefined;
      return { texts: textsOf(detail), note: { shown: shownOf(detail), examination } };
    } catch {
      // That is no failure of the pair. The report then reads its trace, and says what is wrong.
      return undefined;
    }
  };
}

interface OpenBlock {
  block: BlockWriter;
  notes: PairNote[];
  /** The place of the pair that it waits for. */
  next: number;
  /** The parts of later pairs, by their keys. */
  early: Map<string, Part | undefined>;
}

const nameOf = (rowKeys: string[]): string => sha256(JSON.stringify(rowKeys));

/** A block that lacks a part, as after a crash or a resume, is left to be made from its traces. */
export class PairsDraft implements Draft {
  readonly #folder: string;
  readonly #manifest: Manifest;
  /** By the key of each of its pairs. */
  readonly #batches: Map<string, PairInfo[]>;
  /** Blocks are named after the keys of their rows. */
  readonly #open = new Map<string, OpenBlock>();
  readonly #packed = new Map<string, () => Batch>();
  #spool: Spool | undefined;
  #hasFailed = false;

  constructor(folder: string, pairs: PairInfo[]) {
    this.#folder = folder;
    this.#manifest = readManifest(folder, PAIRS);
    this.#batches = new Map(batchesOf(pairs).flatMap((batch) => batch.map((pair) => [keyOf(pair), batch])));
  }

  add(key: string, repeat: number, part?: Part): void {
    const batch = this.#batches.get(key) ?? [];
    const name = nameOf(batch.map((pair) => rowKey(pair, repeat)));
    const open: OpenBlock = this.#open.get(name) ?? { block: new BlockWriter(), notes: [], early: new Map(), next: 0 };
    this.#open.set(name, open);
    const { block, notes, early } = open;
    early.set(key, part);
    // Parts go into the block in order, and as soon as they can, since it keeps only a small share of their text.
    for (let pair = batch[open.next]; pair && early.has(keyOf(pair)); pair = batch[++open.next]) {
      const made = early.get(keyOf(pair));
      early.delete(keyOf(pair));
      if (!made) continue;
      block.add(rowKey(pair, repeat), commandOf({ ...pair, repeat }, this.#manifest), made.texts);
      notes.push(made.note);
    }
    if (open.next < batch.length) return;
    this.#open.delete(name);
    if (notes.length === batch.length && !this.#hasFailed) this.#keep(name, gzipSync(block.text()), serialize(notes));
  }

  read(folder: string, options: ReadOptions): Promise<Reading> {
    return readPairs(folder, options, (rows) => this.#packed.get(nameOf(rows.map(({ key }) => key)))?.());
  }

  close(): void {
    this.#packed.clear();
    this.#spool?.close();
    this.#spool = undefined;
  }

  #keep(name: string, packed: Uint8Array, noted: Uint8Array): void {
    try {
      this.#spool ??= new Spool(this.#folder);
      const [block, notes] = [this.#spool.keep(packed), this.#spool.keep(noted)];
      this.#packed.set(name, () => ({ block, notes: deserialize(notes()) }));
    } catch {
      // On a full disk the room is better left to the traces.
      this.#hasFailed = true;
      this.close();
    }
  }
}
