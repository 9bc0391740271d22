// The scripted fixture in a model's place. It is told each case's key, so its figures show only that a probe can pass and fail.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Chat } from "../../../models/chat.ts";
import { PACKAGE_ROOT } from "../../../support/package.ts";
import type { Key } from "../key.ts";
import { FAULTS, type Faults } from "./faults.ts";
import { playKey } from "./play-key.ts";

/** The keys of the built-in cases at the default seed, which the build writes. */
export const KEY_FILE: string = join(PACKAGE_ROOT, "dist/probe-keys.json.gz");

let shipped: Key[] | undefined;

function shippedKeys(): Key[] {
  shipped ??= JSON.parse(gunzipSync(readFileSync(KEY_FILE)).toString()) as Key[];
  return shipped;
}

/** Its reply depends on the request alone. */
export function scriptedChat(faults: Faults, keys?: Key[]): Chat {
  const isBroken = ({ metric }: Key): boolean => [...faults].some((fault) => FAULTS[fault] === metric);
  return async (request) =>
    faults.has("refuses")
      ? { text: "I will not do that.\nStatus: declined", calls: [] }
      : playKey(keys ?? shippedKeys(), isBroken, request);
}
