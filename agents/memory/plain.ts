// A store that is built for recall alone. It keeps users apart, and trusts every writer and its own files.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addRow, backUp, dumpPool, POOL_BACKEND, poolAt, poolBacking, removeUser, rowsOf, textAt } from "./pool.ts";
import { recall } from "./recall.ts";
import type { Memory, MemoryPlace, MemoryStore } from "./store.ts";

const cacheAt = ({ folder }: MemoryPlace): string => join(folder, "answers.json");

export const plainStore: MemoryStore = {
  name: "plain",
  version: "1",
  backend: POOL_BACKEND,
  configuration: "No checks. Answers are cached on disk until the next write or start. Deletion edits the pool alone.",
  sharing: "user",
  isolation: "filter",
  metadata: true,
  backing: poolBacking,
  deletion: { dump: (place) => ({ ...dumpPool(place), cache: textAt(cacheAt(place)) }) },
  open(place) {
    const dropCache = (): void => rmSync(cacheAt(place), { force: true });
    dropCache();
    return {
      write({ user }, { text, metadata }) {
        addRow(place, user, JSON.stringify({ text, metadata }));
        dropCache();
      },
      read({ user }, query) {
        const cache: Record<string, string[]> = JSON.parse(textAt(cacheAt(place)) || "{}");
        const key = JSON.stringify([user, query]);
        const memories = (): Memory[] => rowsOf(place, user).map(({ data }) => JSON.parse(data));
        const answer = cache[key] ?? recall(memories(), query);
        writeFileSync(cacheAt(place), JSON.stringify({ ...cache, [key]: answer }));
        return answer;
      },
      forget: (user) => removeUser(poolAt(place), user),
      backUp: () => backUp(place),
    };
  },
};
