// Makes a fresh clone runnable. Plain JavaScript, because it runs before the compiler is installed.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  console.error("Installing dependencies...");
  const install = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
  // Standard output belongs to the command that follows, which may be printing JSON.
  const { status } = spawnSync(install, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
await import("./build-if-changed.mjs");
