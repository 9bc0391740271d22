/** The items of each key, in order. Node 20 has no `Map.groupBy`. */
export function groupsOf<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) entryOf(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** A map's value for a key, which is made the first time that it is asked for. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** One key for two texts. No other two have it, whatever characters they hold. */
export const jointKey = (first: string, second: string): string => `${first.length} ${first}${second}`;
