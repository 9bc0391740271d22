// Other versions of Node, from conda-forge.
import { execFile, spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { installedOnce } from "./once.ts";

/** OpenClaw needs 24.16. */
const MINOR = { 20: 20, 22: 22, 24: 16 };

/** The folder of a Node of this version that is running or on PATH. */
function folderAtHand(major) {
  return [dirname(process.execPath), ...process.env.PATH.split(delimiter)].find((folder) => {
    const { stdout } = spawnSync(join(folder, "node"), ["--version"], { encoding: "utf8" });
    const [, itsMajor, itsMinor] = /^v(\d+)\.(\d+)/.exec(stdout) ?? [];
    return Number(itsMajor) === major && Number(itsMinor) >= MINOR[major];
  });
}

export const canGetNode = (major) =>
  folderAtHand(major) !== undefined || spawnSync("micromamba", ["--version"]).status === 0;

/** A folder to put first on PATH. */
export async function nodeFolder(major) {
  const atHand = folderAtHand(major);
  if (atHand) return atHand;
  const version = `${major}.${MINOR[major]}`;
  const create = (folder) =>
    promisify(execFile)("micromamba", ["create", "-yq", "-p", folder, "-c", "conda-forge", `nodejs=${version}`]);
  return join(await installedOnce(`node-${major}`, version, create), "bin");
}
