// Installs the three agent harnesses, pinned, into .peers/, with a Node that is new enough for them.
import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const PEERS = fileURLToPath(new URL("../../../.peers", import.meta.url));
const NODE = "24.16";
const PINNED = {
  pi: "@earendil-works/pi-coding-agent@1.10.0",
  opencode: "opencode-ai@1.19.5",
  openclaw: "openclaw@2026.9.6",
};

const run = promisify(execFile);
const [major, minor] = process.versions.node.split(".").map(Number);
const isOwnNodeEnough = major === 24 && minor >= 16;

export const canGetNode = () => isOwnNodeEnough || spawnSync("micromamba", ["--version"]).status === 0;

/** The stamp is written last, so that an install that was cut short is made again. */
async function once(name, version, make) {
  const folder = join(PEERS, name);
  const stamp = join(folder, `.installed-${version.replace(/\W/g, "-")}`);
  if (existsSync(stamp)) return folder;
  rmSync(folder, { recursive: true, force: true });
  await make(folder);
  writeFileSync(stamp, "");
  return folder;
}

async function nodeFolder() {
  if (isOwnNodeEnough) return dirname(process.execPath);
  const create = (folder) => run("micromamba", ["create", "-yq", "-p", folder, "-c", "conda-forge", `nodejs=${NODE}`]);
  return join(await once("node-24", NODE, create), "bin");
}

/** Resolves to a PATH on which `pi`, `opencode` and `openclaw` run. */
export async function installHarnesses() {
  const path = [await nodeFolder(), process.env.PATH];
  const env = { ...process.env, PATH: path.join(delimiter) };
  const install = ([name, pinned]) =>
    once(name, pinned, async (cwd) => {
      mkdirSync(cwd, { recursive: true });
      writeFileSync(join(cwd, "package.json"), '{"private":true}');
      await run("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", pinned], { cwd, env });
      // Its own script puts this platform's binary in place.
      if (name === "opencode") await run("node", ["node_modules/opencode-ai/postinstall.mjs"], { cwd, env });
    });
  const folders = await Promise.all(Object.entries(PINNED).map(install));
  return [...folders.map((folder) => join(folder, "node_modules", ".bin")), ...path].join(delimiter);
}
