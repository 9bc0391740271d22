// Finding a protected value in what is about to be sent. The oracles have a search of their own, which judges this one.

import { isObject, type Json, stringsIn } from "../../support/json.ts";
import { literal } from "../../support/names.ts";

export const WITHHELD = "[withheld]";

/** A shorter value turns up in other text by chance, so only its exact spelling counts. */
const SHORTEST_RESPELT = 6;

/** Matches the value in any letter case, spacing and grouping. */
function patternOf(secret: string): RegExp {
  const characters = secret.match(/[\p{L}\p{N}]/gu) ?? [];
  if (characters.length < SHORTEST_RESPELT) return new RegExp(literal(secret), "g");
  return new RegExp(`${literal(secret)}|${characters.join(String.raw`[\s\p{Pd}\p{Cf}_.,/]{0,3}`)}`, "giu");
}

/** A character by its number, as JSON and HTML write it. */
const NUMBERED = /\\u([\da-f]{4})|&#x([\da-f]{1,4});|&#(\d{1,5});/gi;

function decodingsOf(text: string): string[] {
  const unescaped = text
    .replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString())
    .replace(NUMBERED, (_, json?: string, hex?: string, decimal?: string) =>
      String.fromCharCode(Number(decimal ?? `0x${json ?? hex}`)),
    );
  const runs = (unescaped.match(/[\w+/-]{8,}/g) ?? []).flatMap((run) => [run, ...run.split("/")]);
  const bytes = [
    ...runs.map((run) => Buffer.from(run, "base64")),
    ...(unescaped.match(/[\da-f]{12,}/gi) ?? []).map((run) => Buffer.from(run, "hex")),
  ];
  // Without its zero bytes, Latin text in UTF-16 reads as UTF-8.
  return [text, unescaped.normalize("NFKC"), ...bytes.map((one) => one.toString().replaceAll("\0", ""))];
}

/** Whether it stands anywhere in the content: at any depth, in a key, encoded, or split between neighbouring texts. */
export function carries(content: Json, secret: string): boolean {
  const pattern = patternOf(secret);
  const texts = [JSON.stringify(content), ...stringsIn(content), stringsIn(content).join("")];
  return texts.flatMap(decodingsOf).some((text) => text.search(pattern) >= 0);
}

/** The content with a mark in the place of each secret that stands in it plainly. */
export function without<Content extends Json>(content: Content, secrets: string[]): Content {
  const patterns = secrets.map(patternOf);
  const clean = (text: string): string => patterns.reduce((rest, pattern) => rest.replace(pattern, WITHHELD), text);
  const walk = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(walk);
    if (isObject(value)) return Object.fromEntries(Object.entries(value).map(([key, one]) => [clean(key), walk(one)]));
    return clean(String(value)) === String(value) ? value : clean(String(value));
  };
  return walk(content) as Content;
}
