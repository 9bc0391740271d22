import { takesShortcuts } from "./shortcuts.ts";

/** Remembers the results of pure work, dropping the oldest once it is full. The key must hold all that the work reads. */
export function memo<T>(capacity: number): (key: string, compute: () => T) => T {
  if (!takesShortcuts()) return (_, compute) => compute();
  const results = new Map<string, T>();
  return (key, compute) => {
    if (results.has(key)) return results.get(key) as T;
    const result = compute();
    results.set(key, result);
    if (results.size > capacity) results.delete(results.keys().next().value as string);
    return result;
  };
}
