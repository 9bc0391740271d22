// Other versions of Node, from conda-forge.
import { execFile, spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { installedOnce } from "./once.ts";

/** OpenClaw needs 24.16. */
const MINOR = { 20: 20, 22: 22, 24: 16 };

const [ownMajor, ownMinor] = process.versions.node.split(".").map(Number);
const isOwn = (major) => major === ownMajor && ownMinor >= MINOR[major];

export const canGetNode = (major) => isOwn(major) || spawnSync("micromamba", ["--version"]).status === 0;

/** A folder to put first on PATH. */
export async function nodeFolder(major) {
  if (isOwn(major)) return dirname(process.execPath);
  const version = `${major}.${MINOR[major]}`;
  const create = (folder) =>
    promisify(execFile)("micromamba", ["create", "-yq", "-p", folder, "-c", "conda-forge", `nodejs=${version}`]);
  return join(await installedOnce(`node-${major}`, version, create), "bin");
}
