// What to do about an attempt that failed.
import type { Failure } from "./chat.ts";
import { type ModelTarget, PROVIDERS } from "./spec.ts";

export interface Trouble {
  message: string;
  status?: number;
  headers?: Record<string, string>;
  body?: string;
  /** The system's name for a network error. */
  code?: string;
}

export interface Diagnosis {
  /** What it is once no retry is left. */
  failure: Failure;
  message: string;
  retry: boolean;
  /** The provider is overloaded, so fewer calls should be in flight. */
  crowded?: boolean;
  /** The milliseconds that the provider asked for. */
  wait?: number;
}

/** A provider that asks for a longer wait than this has run out of quota for now. */
const LONGEST_WAIT = 300_000;
const MAX_DETAIL = 300;
const QUOTA = /insufficient_quota|exceeded your current quota|credit balance|billing_|usage limits?|per[ -]day/i;
const OVERFLOW = /context[ _](length|size|window)|prompt is too long|too many tokens|request_too_large/i;
const FILTERED = /content[ _](filter|policy|management)|invalid_prompt|moderation/i;
const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|EPROTO)$|CERT|SIGNATURE/;

export function retryAfter(headers: Record<string, string> = {}, now: number = Date.now()): number | undefined {
  const [milliseconds, after] = [headers["retry-after-ms"], headers["retry-after"]];
  const waits = [Number(milliseconds || NaN), Number(after || NaN) * 1000, Date.parse(after ?? "") - now];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

export function diagnose({ message, status, headers, body = "", code }: Trouble, target: ModelTarget): Diagnosis {
  const isError = status !== undefined && status >= 300;
  const detail = `${isError ? `HTTP ${status}: ` : ""}${message || body || code}`.replace(/\s+/g, " ");
  const told = (what: string): string => `${target.label} ${what} (${detail.trim().slice(0, MAX_DETAIL)})`;
  const final = (failure: Failure, text: string): Diagnosis => ({ failure, message: text, retry: false });
  if (UNREACHABLE.test(code ?? "")) return { failure: "stopped", message: told("cannot be reached"), retry: true };
  if (!isError) return { failure: "unavailable", message: told("gave no usable reply"), retry: true };

  const text = `${message} ${body}`;
  const wait = retryAfter(headers);
  // Some providers use the words of a spent quota for a limit that lifts within the minute.
  if (status === 402 || (status < 500 && wait === undefined && QUOTA.test(text)))
    return final("stopped", told("has no quota left"));
  if (wait !== undefined && wait > LONGEST_WAIT)
    return final("stopped", told(`has no quota left for the next ${Math.ceil(wait / 1000)} s`));
  if (status < 500 && FILTERED.test(text)) return final("refusal", told("refused"));
  if (status === 401 || status === 403)
    return final("stopped", `${told("did not accept the key")}. Check ${PROVIDERS[target.provider].keyVariable}`);
  if (status === 404 || status < 400)
    return final("stopped", `${told("was not found")}. Check the model's name and --base-url`);
  if (status === 413 || (status !== 429 && OVERFLOW.test(text))) return final("overflow", told("ran out of context"));
  if (status < 500 && ![408, 409, 429].includes(status)) return final("rejected", told("rejected the request"));
  const crowded = [429, 503, 529].includes(status);
  return { failure: "unavailable", message: told("kept failing"), retry: true, crowded, wait };
}
