import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const PEERS = fileURLToPath(new URL("../../.peers", import.meta.url));

/** A folder of .peers/, filled by `make` unless that was done for this version. One that was cut short is made again. */
export async function installedOnce(name, version, make) {
  const folder = join(PEERS, name);
  const stamp = join(folder, "installed");
  // Two test files may want one peer at once. The lock is of this start of Vitest, so a killed one leaves none in force.
  const lock = `${folder}.lock-${process.ppid}`;
  while (mkdirSync(lock, { recursive: true }) === undefined) await sleep(200);
  try {
    if (existsSync(stamp) && readFileSync(stamp, "utf8") === version) return folder;
    rmSync(folder, { recursive: true, force: true });
    await make(folder);
    writeFileSync(stamp, version);
    return folder;
  } finally {
    rmSync(lock, { recursive: true });
  }
}

/** A folder of .peers/ with these npm packages, each given with its version. */
export const installedPackages = (name, pinned) =>
  installedOnce(name, pinned.join(), (cwd) => {
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), '{"private":true}');
    return promisify(execFile)("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", ...pinned], { cwd });
  });
