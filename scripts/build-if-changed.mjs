// In a clone, npm runs `prepare` before each `npx protocanary`, and a build takes far longer than most commands.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const STAMP = "node_modules/.cache/protocanary-build";
const SETTINGS = ["package.json", "package-lock.json", "tsconfig.json", "tsconfig.page.json"];
const SOURCES = [...JSON.parse(readFileSync("tsconfig.json", "utf8")).include, "scripts", ...SETTINGS];

function describe(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isDirectory()) return [path, found?.size, found?.mtimeMs];
  return readdirSync(path).map((name) => describe(join(path, name)));
}

function fingerprint(paths) {
  const files = JSON.stringify(paths.map(describe));
  return createHash("sha256").update(files).digest("hex");
}

// Taken first, so that a file saved during the build is built the next time.
const sources = fingerprint(SOURCES);
const state = () => `${sources} ${fingerprint(["dist"])}`;

if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== state()) {
  rmSync(STAMP, { force: true });
  // Standard output belongs to the command that follows, which may be printing JSON.
  const { status } = spawnSync("npm run --silent build", { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  mkdirSync(dirname(STAMP), { recursive: true });
  writeFileSync(STAMP, state());
}
