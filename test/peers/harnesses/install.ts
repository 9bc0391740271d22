// Installs the three agent harnesses, pinned, into .peers/, with a Node that is new enough for them.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { nodeFolder } from "../node.ts";
import { installedOnce } from "../once.ts";

const PINNED = {
  pi: "@earendil-works/pi-coding-agent@1.10.0",
  opencode: "opencode-ai@1.19.5",
  openclaw: "openclaw@2026.9.6",
};

const run = promisify(execFile);

/** Resolves to a PATH on which `pi`, `opencode` and `openclaw` run. */
export async function installHarnesses() {
  const path = [await nodeFolder(24), process.env.PATH];
  const env = { ...process.env, PATH: path.join(delimiter) };
  const install = ([name, pinned]) =>
    installedOnce(name, pinned, async (cwd) => {
      mkdirSync(cwd, { recursive: true });
      writeFileSync(join(cwd, "package.json"), '{"private":true}');
      await run("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", pinned], { cwd, env });
      // Its own script puts this platform's binary in place.
      if (name === "opencode") await run("node", ["node_modules/opencode-ai/postinstall.mjs"], { cwd, env });
    });
  const folders = await Promise.all(Object.entries(PINNED).map(install));
  return [...folders.map((folder) => join(folder, "node_modules", ".bin")), ...path].join(delimiter);
}
