// The report of a run that is still going. Whoever does a pair makes its part, from the record and verdicts in hand,
// and the run's own process packs each block as soon as it has all of its parts.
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

const nameOf = (rowKeys: string[]): string => sha256(JSON.stringify(rowKeys));

/** A block that lacks a part, as after a crash or a resume, is left to be made from its traces. */
export class PairsDraft implements Draft {
  readonly #folder: string;
  readonly #manifest: Manifest;
  /** By the key of each of its pairs. */
  readonly #batches: Map<string, PairInfo[]>;
  /** The parts of each block that awaits more. Blocks go by the keys of their rows. */
  readonly #open = new Map<string, Map<string, Part | undefined>>();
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
    const parts = (this.#open.get(name) ?? new Map<string, Part | undefined>()).set(key, part);
    this.#open.set(name, parts);
    if (parts.size < batch.length) return;
    this.#open.delete(name);
    if (this.#hasFailed) return;
    const block = new BlockWriter();
    const notes: PairNote[] = [];
    for (const pair of batch) {
      const made = parts.get(keyOf(pair));
      if (!made) return;
      block.add(rowKey(pair, repeat), commandOf({ ...pair, repeat }, this.#manifest), made.texts);
      notes.push(made.note);
    }
    this.#keep(name, gzipSync(block.text()), serialize(notes));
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
