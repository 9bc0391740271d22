import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { atFileEnd } from "./file-end.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/harness/cli/main.js");

/** An empty folder that is removed when the test file ends. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "protocanary-"));
  atFileEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Node reads these certificates at every start, and only installing needs them. */
export const commandEnv = (more = {}) => ({ ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...more });

/** Runs the built command, in a scratch folder unless told another. */
export function protocanary(args, { cwd = scratch(), env = {} } = {}) {
  return new Promise((resolve) => {
    const options = { cwd, env: commandEnv(env), maxBuffer: 1 << 28 };
    execFile(process.execPath, [MAIN, ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}
