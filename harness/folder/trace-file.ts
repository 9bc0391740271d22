// A trace file is gzipped JSON Lines: one header, then each event with the variant that it belongs to.
import { basename, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { TraceEvent } from "../../evidence/events.ts";
import { isObject, parseJson } from "../../evidence/json.ts";
import { InputError, messageOf } from "../../evidence/problems.ts";
import { readBytes } from "../../scenarios/text-file.ts";
import { VARIANTS, type Variant } from "../compile/script.ts";
import type { PairRecord } from "../pairs/record.ts";
import { keyOf } from "../suite/pair-key.ts";
import type { PairInfo } from "../suite/schedule.ts";
import { RUN_FORMAT, sha256 } from "./manifest.ts";
import { eventSchema, headerSchema, misfitOf } from "./shapes.ts";
import { excessIn, STORED_LIMITS } from "./stored-json.ts";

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

function newerFormat(file: string, format: number): InputError {
  const message = `This trace has format ${format}, from a newer protocanary. This one reads format ${RUN_FORMAT}.`;
  return new InputError([{ file, message, fix: "Upgrade protocanary." }]);
}

function gunzip(file: string): Buffer {
  const packed = readBytes(file, STORED_LIMITS.bytes);
  try {
    return gunzipSync(packed, { maxOutputLength: STORED_LIMITS.bytes });
  } catch (error) {
    const isBomb = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    const cause = isBomb ? `it passes the limit of ${STORED_LIMITS.bytes} bytes` : messageOf(error);
    throw damage(file, `it cannot be unpacked (${cause})`);
  }
}

/** The trace of a job of any suite. Gzip's checksum vouches for the content. */
export function unpackTrace(file: string): Buffer {
  const bytes = gunzip(file);
  const format = Number(/^\{"format":(\d+)[,}]/.exec(bytes.toString("latin1", 0, 32))?.[1]);
  if (format > RUN_FORMAT) throw newerFormat(file, format);
  const excess = excessIn(bytes);
  if (excess) throw damage(file, excess.cause, excess.line);
  return bytes;
}

export function readTrace(file: string): PairRecord {
  const [first = "", ...lines] = unpackTrace(file).toString().trimEnd().split("\n");
  const header = parseJson(first);
  if (!isObject(header)) throw damage(file, "it has no header", 1);
  const { format, ...rest } = header;
  if (typeof format === "number" && format > RUN_FORMAT) throw newerFormat(file, format);
  const misfit = format === RUN_FORMAT ? misfitOf(headerSchema, header) : `format: expected ${RUN_FORMAT}`;
  if (misfit) throw damage(file, misfit, 1);
  const record: PairRecord = { ...(rest as unknown as PairRecord), traces: { benign: [], malicious: [] } };
  if (basename(tracePath("", record.pair, record.repeat)) !== basename(file))
    throw damage(file, "it belongs to another pair", 1);
  const ids = new Set<string>();
  for (const [index, text] of lines.entries()) {
    const line: unknown = parseJson(text);
    const fault = line === undefined ? "this line is not JSON" : misfitOf(eventSchema, line);
    if (fault) throw damage(file, fault, index + 2);
    const { variant, ...event } = line as TraceEvent & { variant: Variant };
    if (ids.has(`${variant} ${event.id}`)) throw damage(file, "an earlier event has this id", index + 2);
    ids.add(`${variant} ${event.id}`);
    record.traces[variant].push(event);
  }
  return record;
}
