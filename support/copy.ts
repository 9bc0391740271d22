/** What `structuredClone` gives, several times faster for a tree of plain data. */
export function deepCopy<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(deepCopy) as T;
  if (Object.getPrototypeOf(value) !== Object.prototype) return structuredClone(value);
  // Spreading makes each key the copy's own, so that one named `__proto__` sets no prototype below.
  const copy = { ...value };
  for (const key of Object.keys(copy) as (keyof T)[]) copy[key] = deepCopy(copy[key]);
  return copy;
}
