import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Bytes that wait on the disk and not in memory. Its file has no name, so none is left however the process ends. */
export class Spool {
  readonly #file: number;
  #size = 0;

  constructor(folder: string) {
    const path = join(folder, `${randomUUID()}.part`);
    this.#file = openSync(path, "wx+");
    unlinkSync(path);
  }

  /** Returns the function that reads them back. After it has thrown, nothing more may be kept. */
  keep(bytes: Uint8Array): () => Buffer {
    const [start, length] = [this.#size, bytes.length];
    writeFileSync(this.#file, bytes);
    this.#size += length;
    return () => {
      const kept = Buffer.alloc(length);
      return kept.subarray(0, readSync(this.#file, kept, 0, length, start));
    };
  }

  close(): void {
    closeSync(this.#file);
  }
}
