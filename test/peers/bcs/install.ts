import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const SOURCE = fileURLToPath(new URL(".", import.meta.url));
const FOLDER = fileURLToPath(new URL("../../../.peers/bcs-official", import.meta.url));

/** Installs the locked packages unless they are there already, and returns their folder. */
export function installOfficialBot() {
  for (const file of ["package.json", "package-lock.json", "host.mjs", "main.mjs"]) {
    cpSync(join(SOURCE, file), join(FOLDER, file));
  }
  const [stamp, lock] = [join(FOLDER, "installed"), readFileSync(join(SOURCE, "package-lock.json"), "utf8")];
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return FOLDER;
  execFileSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: FOLDER, stdio: "pipe" });
  writeFileSync(stamp, lock);
  return FOLDER;
}
