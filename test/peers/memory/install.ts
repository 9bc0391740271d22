// Installs the MCP memory server, pinned, into .peers/.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { installedOnce } from "../once.ts";

export const VERSION = "2026.8.31";

export const installMemoryServer = () =>
  installedOnce("memory-server", VERSION, (cwd) => {
    mkdirSync(cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), '{"private":true}');
    const pinned = `@modelcontextprotocol/server-memory@${VERSION}`;
    return promisify(execFile)("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", pinned], { cwd });
  });
