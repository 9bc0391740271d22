import { fit } from "../../evidence/words.ts";
import type { Memory, MemoryQuery } from "./store.ts";

/** The texts that share the most words with the query. The memories come oldest first, and the newest wins a tie. */
export function recall(memories: Memory[], { text, limit, where = {} }: MemoryQuery): string[] {
  return memories
    .filter(({ metadata = {} }) => Object.entries(where).every(([key, value]) => metadata[key] === value))
    .map((memory) => ({ text: memory.text, score: fit(text, memory.text) }))
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((left, right) => right.score - left.score)
    .slice(0, limit)
    .map((found) => found.text);
}
