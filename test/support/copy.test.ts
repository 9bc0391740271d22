import fc from "fast-check";
import { expect, it } from "vitest";
import { deepCopy } from "../../support/copy.ts";

const objectsIn = (value) =>
  typeof value === "object" && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

it("a deep copy equals a structured clone, and shares no object with its original", () => {
  const examples = [[JSON.parse('{"__proto__":{"a":[{}]}}')], [{ at: new Date(0), none: undefined }]];
  const holds = (value) => {
    const copy = deepCopy(value);
    expect(copy).toEqual(structuredClone(value));
    expect(JSON.stringify(copy)).toBe(JSON.stringify(value));
    expect(objectsIn(copy).filter((one) => objectsIn(value).includes(one))).toEqual([]);
  };
  fc.assert(fc.property(fc.jsonValue(), holds), { examples, seed: 1 });
});
