// JSON from a run folder, which may have come from anyone. The limits are far above what a run writes.

import { InputError } from "../../support/errors.ts";
import { readBytes } from "../../support/files/text-file.ts";
import { type Json, parseJson } from "../../support/json.ts";

export const STORED_LIMITS = {
  /** Of a JSON file, and of a trace once it is unpacked. */
  bytes: 256 * 1024 * 1024,
  lineBytes: 32 * 1024 * 1024,
  lines: 1_000_000,
  /** In one file. */
  values: 5_000_000,
  /** Deeper values would overflow the stack of whatever walks or writes them. */
  nesting: 500,
  /** Jobs times repeats. */
  turns: 10_000_000,
} as const;

const [QUOTE, BACKSLASH, COMMA, LINE_END] = [0x22, 0x5c, 0x2c, 0x0a];

/** The first limit that JSON or JSON Lines passes. It is found before parsing, which is what would use up the memory. */
export function excessIn(
  bytes: Uint8Array,
  maxLines: number = STORED_LIMITS.lines,
  maxValues: number = STORED_LIMITS.values,
): { line: number; cause: string } | undefined {
  let [line, start, depth, values, inText] = [1, 0, 0, 0, false];
  const over = (what: string, limit: number) => ({ line, cause: `it passes the limit of ${limit} ${what}` });
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (at - start > STORED_LIMITS.lineBytes) return over("bytes in a line", STORED_LIMITS.lineBytes);
    if (byte === LINE_END) {
      if (++line > maxLines) return over("lines", maxLines);
      start = at;
      inText = false;
    } else if (byte === QUOTE) inText = !inText;
    else if (inText) at += byte === BACKSLASH ? 1 : 0;
    // Brackets and braces differ in one bit.
    else if ((byte | 0x20) === 0x7d) depth = Math.max(0, depth - 1);
    else if (byte === COMMA || (byte | 0x20) === 0x7b) {
      if (byte !== COMMA && ++depth > STORED_LIMITS.nesting) return over("levels of nesting", STORED_LIMITS.nesting);
      if (++values > maxValues) return over("values", maxValues);
    }
  }
  return undefined;
}

/** Undefined when the line is not JSON, or passes a limit. */
export const parseLine = (text: string): Json | undefined =>
  excessIn(Buffer.from(text)) ? undefined : parseJson(text);

export function readJson(file: string): Json {
  const bytes = readBytes(file, STORED_LIMITS.bytes);
  const excess = excessIn(bytes, Number.POSITIVE_INFINITY);
  const value = excess ? undefined : parseJson(bytes.toString().replace(/^\ufeff/, ""));
  if (value !== undefined) return value;
  const message = `This file is damaged: ${excess?.cause ?? "it is not JSON"}.`;
  throw new InputError([{ file, line: excess?.line, message }]);
}
