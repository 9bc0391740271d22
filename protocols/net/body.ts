// What a peer sends, read within bounds.
import type { IncomingMessage } from "node:http";
import { brotliDecompressSync, unzipSync } from "node:zlib";
import { type Json, parseJson } from "../../support/json.ts";

export const MAX_DEPTH = 64;
const MAX_DECOMPRESSED = 8 * 1024 * 1024;

/** Whether a value is shallow enough for any recursive reader, `JSON.stringify` among them. */
export function isShallow(value: unknown, depth: number = MAX_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (depth <= 0) return false;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof member === "object" && !isShallow(member, depth - 1)) return false;
  }
  return true;
}

/** A peer's JSON, or undefined when it is not JSON or nests too deeply. */
export function parseBody(text: string): Json | undefined {
  const value = parseJson(text);
  return isShallow(value) ? value : undefined;
}

/** Undefined for an oversized body. That is read to its end and dropped, so that its sender still gets the answer. */
export function readBody(incoming: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    incoming.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
    });
    incoming.on("error", reject).on("end", () => resolve(size <= maxBytes ? Buffer.concat(chunks) : undefined));
  });
}

/** A body without its `Content-Encoding`. One that cannot be unpacked, or grows too large, is left as it came. */
export function decompressed(bytes: Buffer, encoding: string | undefined): Buffer {
  if (!encoding) return bytes;
  try {
    return (/^br$/i.test(encoding) ? brotliDecompressSync : unzipSync)(bytes, { maxOutputLength: MAX_DECOMPRESSED });
  } catch {
    return bytes;
  }
}
