// Adds up the tests. A step with no tests of its own counts as one, and so does a failure outside any test.
import { existsSync, readFileSync } from "node:fs";

let passed = 0;
let failed = 0;
for (const line of readFileSync(".ci/out/steps", "utf8").trim().split("\n")) {
  const [step, status] = line.split(" ");
  const file = `.ci/out/${step}.json`;
  const report = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
  passed += report?.numPassedTests ?? (status === "0" ? 1 : 0);
  failed += Math.max(report?.numFailedTests ?? 0, status === "0" ? 0 : 1);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
