import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

it("builds again only after a source or the build's output has changed, or the build has failed", () => {
  const cwd = scratch();
  const write = (path, text) => writeFileSync(join(cwd, path), text);
  const remove = (path) => rmSync(join(cwd, path), { recursive: true });
  mkdirSync(join(cwd, "source"));
  write("source/main", "one");
  write("tsconfig.json", JSON.stringify({ include: ["source"] }));
  const build = "printf x >> builds && mkdir -p dist && cp source/main dist";
  write("package.json", JSON.stringify({ scripts: { build } }));
  function prepare() {
    write("builds", "");
    const env = { ...process.env, npm_config_update_notifier: "false" };
    const { status } = spawnSync(process.execPath, [join(ROOT, "scripts/build-if-changed.mjs")], { cwd, env });
    return { status, built: readFileSync(join(cwd, "builds"), "utf8") === "x" };
  }

  expect(prepare()).toEqual({ status: 0, built: true });
  expect(prepare()).toEqual({ status: 0, built: false });
  write("source/main", "two");
  expect(prepare()).toEqual({ status: 0, built: true });
  remove("dist/main");
  expect(prepare()).toEqual({ status: 0, built: true });
  remove("source/main");
  expect([prepare(), prepare()]).toEqual(Array(2).fill({ status: 1, built: true }));
});
