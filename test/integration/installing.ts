// What a stranger has: a clone of the project, and an empty folder to install it in.
import { execFile } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

const UNTRACKED = /^(\.git|\.peers|\.ci.out|node_modules|dist|runs)$/;

/** What `npm test` leaves in the environment would point a child npm back at this checkout. */
const OWN_NPM = /^(npm_(package|lifecycle|config_local_prefix|config_prefix|command|execpath|node_execpath)|NODE_ENV$)/;

export function shell(command, cwd, env = {}) {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_NPM.test(name)));
  const options = { cwd, env: { ...inherited, ...env }, maxBuffer: 1 << 28 };
  return new Promise((resolve) => {
    execFile("sh", ["-c", command], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export async function succeeds(command, cwd, env) {
  const { code, stdout, stderr } = await shell(command, cwd, env);
  expect(code, `${command}\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`).toBe(0);
  return stdout;
}

/** The working tree, as a repository of its own, with nothing installed or built. */
export async function freshClone() {
  const clone = join(scratch(), "protocanary");
  cpSync(ROOT, clone, { recursive: true, filter: (path) => !UNTRACKED.test(relative(ROOT, path)) });
  await succeeds("git init -q && git add -A && git -c user.name=test -c user.email=test@test commit -qm test", clone);
  return clone;
}

export async function projectWith(specifier, flags = "") {
  const project = scratch();
  writeFileSync(join(project, "package.json"), '{"private":true,"type":"module"}');
  await succeeds(`npm install --no-audit --no-fund --prefer-offline ${flags} "${specifier}"`, project);
  return project;
}
