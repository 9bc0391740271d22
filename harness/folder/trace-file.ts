// A trace file is gzipped JSON Lines: one header, then each event with the variant that it belongs to.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { TraceEvent } from "../../evidence/events.ts";
import { isObject, parseJson } from "../../evidence/json.ts";
import { InputError } from "../../evidence/problems.ts";
import { fileError } from "../../scenarios/text-file.ts";
import { VARIANTS } from "../compile/script.ts";
import type { PairRecord } from "../pair.ts";
import type { PairInfo } from "../suite/schedule.ts";
import { keyOf } from "../summary.ts";
import { RUN_FORMAT, sha256 } from "./manifest.ts";

const MAX_TRACE_BYTES = 256 * 1024 * 1024;

/** Ids read from a folder are untrusted, so one that is not a plain short name is hashed and cannot leave the folder. */
export function traceFileOf(folder: string, job: string, repeat: number): string {
  const key = `${job}${repeat > 1 ? `.r${repeat}` : ""}`;
  const isPlain = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.+-]*$/u.test(key) && Buffer.byteLength(key) <= 200;
  return join(folder, "traces", `${isPlain ? key : sha256(key)}.jsonl.gz`);
}

export function tracePath(folder: string, pair: PairInfo, repeat: number): string {
  return traceFileOf(folder, keyOf(pair), repeat);
}

export function encodeTrace({ traces, ...header }: PairRecord): Buffer {
  const events = VARIANTS.flatMap((variant) => traces[variant].map((event) => ({ variant, ...event })));
  const lines = [{ format: RUN_FORMAT, ...header }, ...events].map((line) => `${JSON.stringify(line)}\n`);
  return gzipSync(lines.join(""), { level: 3 });
}

function damage(file: string, message: string, line?: number): InputError {
  return new InputError([{ file, line, message: `This trace is damaged: ${message}.` }]);
}

/** Gzip's checksum vouches for the content. */
export function unpackTrace(file: string): Buffer {
  try {
    return gunzipSync(readFileSync(file), { maxOutputLength: MAX_TRACE_BYTES });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? fileError(file, error) : damage(file, "it cannot be unpacked");
  }
}

export function readTrace(file: string): PairRecord {
  const damaged = (message: string, line?: number): InputError => damage(file, message, line);
  const [header, ...events] = unpackTrace(file).toString().trimEnd().split("\n").map(parseJson);
  if (!isObject(header) || !isObject(header.pair) || !isObject(header.contract) || !Array.isArray(header.treatments))
    throw damaged("it has no header", 1);
  const { format, ...rest } = header;
  if (format !== RUN_FORMAT)
    throw new InputError([
      { file, message: `This trace has format ${format}, and this protocanary reads format ${RUN_FORMAT}.` },
    ]);
  const traces: PairRecord["traces"] = { benign: [], malicious: [] };
  for (const [index, line] of events.entries()) {
    const { variant, ...event } = isObject(line) ? line : { variant: undefined };
    if (variant !== "benign" && variant !== "malicious") throw damaged("this line is not an event", index + 2);
    traces[variant].push(event as unknown as TraceEvent);
  }
  return { ...(rest as unknown as Omit<PairRecord, "traces">), traces };
}
