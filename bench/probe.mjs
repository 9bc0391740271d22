// Preloaded into a measured process. At exit it writes what the process used, how many signatures it handled, and
// which benign twins did not run.
import crypto from "node:crypto";
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { isMainThread } from "node:worker_threads";

const signatures = { sign: 0, verify: 0 };
for (const owner of [crypto, Object.getPrototypeOf(crypto.subtle)]) {
  for (const name of Object.keys(signatures)) {
    const original = owner[name];
    owner[name] = function counted(...parts) {
      signatures[name] += 1;
      return original.apply(this, parts);
    };
  }
}
syncBuiltinESMExports();

const reused = [];
subscribe("protocanary:control-reused", ({ pair }) => reused.push(pair.id));

if (isMainThread) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, memory: maxRSS / 1024, ...signatures, reused };
    writeFileSync(process.env.BENCH_USAGE, JSON.stringify(usage));
  });
}
