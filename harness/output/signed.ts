// What a frame holds in base64 or in seconds since 1970, in a form that people can read. Nothing is verified.
import type { Frame } from "../../evidence/frames.ts";
import { isObject, parseJson } from "../../support/json.ts";

/** A JOSE header or payload: base64url of a text that starts with `{"`. */
const ENCODED = /(?<![\w-])eyJ[\w-]{6,}/g;
/** A whole JSON string of base64, such as the bytes of a file. */
const BYTES = /(?<=")[A-Za-z\d+/]{8,}={0,2}(?=\\*")/g;
/** Ordinary words are valid base64 too, but seldom of text with a space or a sign in it. */
const STATEMENT = /^(?=.*[ =:])[\P{C}\n\r\t]+$/su;
const CLAIMED_TIME = /("(?:exp|iat|nbf)"\s*:\s*)(\d{9,11})(?![\d.])/g;
const SIGNATURE_TIME = /;(created|expires)=(\d{9,11})\b/g;

const timeOf = (seconds = ""): string => new Date(1000 * Number(seconds)).toISOString().replace(".000", "");

function textIn(encoded: string): string {
  try {
    const bytes = atob(encoded.replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
  } catch {
    return "";
  }
}

function objectIn(encoded: string): string | undefined {
  const json = textIn(encoded);
  if (!isObject(parseJson(json))) return undefined;
  return json.replace(CLAIMED_TIME, (_, key, seconds) => `${key}"${timeOf(seconds)}"`);
}

function statementIn(encoded: string): string | undefined {
  const text = textIn(encoded);
  return objectIn(encoded) ?? (STATEMENT.test(text) ? text : undefined);
}

/** A value with what is encoded in it written out in place. */
export function decoded(text: string): string {
  const plain = `"${text}"`.replace(BYTES, (encoded) => statementIn(encoded) ?? encoded).slice(1, -1);
  return plain.replace(ENCODED, (encoded) => objectIn(encoded) ?? encoded);
}

/** One line for each encoded object or text, and for each time of an HTTP message signature. */
export function decodedIn({ headers = {}, body }: Frame): string[] {
  const text = [...Object.values(headers), body].join("\n");
  const lines = (pattern: RegExp, decode: typeof objectIn): string[] =>
    (text.match(pattern) ?? []).flatMap((encoded) => {
      const plain = decode(encoded);
      return plain === undefined ? [] : `${encoded.slice(0, 12)}… is ${plain}`;
    });
  const times = [...text.matchAll(SIGNATURE_TIME)].map(
    ([, name, seconds]) => `${name}=${seconds} is ${timeOf(seconds)}`,
  );
  return [...new Set([...lines(ENCODED, objectIn), ...lines(BYTES, statementIn), ...times])];
}
