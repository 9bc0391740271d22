import { expect, test } from "vitest";
import { TABLE, testFaults } from "./faults.ts";
import { CHECKS } from "./run.ts";

test("the table covers every check", () => {
  expect([...new Set(TABLE.map(([id]) => `a2a.${id}`))]).toEqual(CHECKS.map(({ id }) => id));
});

testFaults(TABLE, { bindings: ["JSONRPC"] });
