// Finds a harness's program, and runs it in a home of its own so that neither outlives us.

import { spawn } from "node:child_process";
import { accessSync, constants, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { InputError } from "../../support/errors.ts";
import { PACKAGE_ROOT } from "../../support/package.ts";
import { watchChild } from "../../support/process/command.ts";
import { type Launch, PRODUCTS, type Product, type ProductName } from "./products.ts";
import { checkVersion } from "./version.ts";

export interface Installed extends Product {
  file: string;
  /** The PATH on which it was found, where it finds its own Node. */
  path: string;
}

export interface Running {
  /** What went wrong, or undefined if it exited with code 0. By then its processes and its home are gone. */
  ended: Promise<string | undefined>;
  stop(): void;
}

const SHOWN_OUTPUT = 400;
/** It stands between us and the harness, and ends the harness however we end. */
const KEEPER = join(PACKAGE_ROOT, "dist/support/process/keeper.js");

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Throws an `InputError` that says how to install it. */
export function findProgram(name: ProductName, searched: string = process.env.PATH ?? ""): Installed {
  const product = PRODUCTS[name];
  if (process.platform === "win32") throw new InputError(`${product.title} can be run on Linux, macOS or WSL only.`);
  const folders = searched.split(delimiter).flatMap((folder) => (folder ? resolve(folder) : []));
  const file = folders.map((folder) => join(folder, name)).find(isProgram);
  if (file) {
    const path = folders.join(delimiter);
    checkVersion(product, file, path);
    return { ...product, file, path };
  }
  const message = `${product.title} is not installed: there is no "${name}" on the PATH.`;
  throw new InputError([{ message, fix: `With Node 24.16 or later, run: npm install --global ${product.package}` }]);
}

function furnish(home: string, files: Launch["files"], prompt: string): void {
  for (const [path, content] of Object.entries({ "tmp/": null, "work/": null, ...files })) {
    const isFolder = path.endsWith("/");
    mkdirSync(join(home, isFolder ? path : dirname(path)), { recursive: true });
    if (!isFolder) writeFileSync(join(home, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  writeFileSync(join(home, "prompt"), prompt);
}

export function startProgram({ file, path }: Installed, launchIn: (home: string) => Launch, prompt: string): Running {
  const home = mkdtempSync(join(tmpdir(), "agent-"));
  const { args, env, files } = launchIn(home);
  furnish(home, files, prompt);
  // Detached, so that Ctrl-C does not end the keeper before it has started to listen.
  const keeper = spawn(process.execPath, [KEEPER, home, file, ...args], {
    cwd: join(home, "work"),
    env: { PATH: path, HOME: home, TMPDIR: join(home, "tmp"), DO_NOT_TRACK: "1", NO_COLOR: "1", ...env },
    detached: true,
  });
  const watched = watchChild(keeper);
  const ended = watched.ended.then(({ code, reason }) => {
    for (const stream of [keeper.stdout, keeper.stderr]) stream.destroy();
    if (keeper.pid === undefined) rmSync(home, { recursive: true, force: true });
    const words = stripVTControlCharacters(watched.output()).replaceAll(home, "~").replace(/\s+/g, " ").trim();
    return code === 0 ? undefined : [reason, words.slice(-SHOWN_OUTPUT)].filter(Boolean).join(": ");
  });
  return { ended, stop: () => void keeper.stdin.destroy() };
}
