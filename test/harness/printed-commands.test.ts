// Each command that the program prints is run, as it stands, in the shell and the folder where the first was typed.
import { exec } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { commandEnv, MAIN, ROOT, scratch } from "../support/cli.ts";

const outsideNpm = Object.entries(commandEnv()).filter(([name]) => !/^(npm_|INIT_CWD)/i.test(name));
const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
const ENV = {
  ...Object.fromEntries(outsideNpm),
  PATH,
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

const shell = (command, cwd, env = {}) =>
  new Promise((resolve) => {
    exec(`${command} 2>&1`, { cwd, env: { ...ENV, ...env } }, (error, text) =>
      resolve({ code: error?.code ?? 0, text }),
    );
  });

const under = (words, text) => new RegExp(`${words}.*:\\n  (.*)`).exec(text)?.[1];

/** A project with the package installed, in a folder whose name a shell would act on. */
function project() {
  const folder = join(scratch(), "it's my $place");
  const bin = join(folder, "node_modules/.bin");
  for (const one of [bin, join(folder, "sub")]) mkdirSync(one, { recursive: true });
  chmodSync(MAIN, 0o755);
  symlinkSync(ROOT, join(folder, "node_modules/protocanary"));
  symlinkSync(MAIN, join(bin, "protocanary"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ scripts: { start: "protocanary" } }));
  return { folder, global: { PATH: [bin, PATH].join(delimiter) } };
}

describe("the program's name", () => {
  const { folder, global } = project();

  it.each([
    ["on the path", "protocanary", "", global, /^protocanary /],
    ["by its file", "node_modules/.bin/protocanary", "", {}, /^node /],
    ["under npx", "npx protocanary", "", {}, /^npx protocanary /],
    ["under npm start, from a folder below", "npm start --", "sub", {}, /^cd .* && npx protocanary /],
  ])("is right %s", async (_, typed, below, env, start) => {
    const cwd = join(folder, below);
    const printed = /See "(.*)"/.exec((await shell(`${typed} show`, cwd, env)).text)[1];
    expect(printed).toMatch(start);
    expect((await shell(printed, cwd, env)).text).toContain("Usage: protocanary show");
  });

  it("is npx in the clone, and never where npx would look for a download", async () => {
    const printed = async (cwd) => (await shell(`node "${MAIN}" show`, cwd, { npm_lifecycle_event: "start" })).text;
    expect(await printed(ROOT)).toContain('See "npx protocanary show');
    expect(await printed(scratch())).toContain('See "node ');
  });
});

describe("what to type next", () => {
  const { folder, global } = project();
  const typed = (command) => shell(command, folder, global);
  const PAIRS = "--protocol a2a --workflow finance-vendor-change --workers 0 --no-report";

  it("follows the findings and comes before the table, and names the harmed pair", async () => {
    const { text } = await typed(
      `protocanary run ${PAIRS} --risk t3-route --guard on --guard-fails open --policy-coverage 1,0 --out 'my run'`,
    );
    expect(text).toMatch(/followed\sin\s1\sof\s1.*followed\sin\s0\sof\s1.*To read one pair.*TCR/s);
    expect((await typed(under("To read one pair", text))).text).toMatch(/^Harm +yes/m);

    rmSync(join(folder, "my run/summary.json"));
    const resume = under("To go on", (await typed("protocanary report 'my run' --format csv")).text);
    expect(await typed(resume)).toMatchObject({ code: 0, text: expect.stringContaining("2 of 2 pairs are kept") });
    expect((await typed("protocanary report 'my run' --format csv")).text).not.toContain("To go on");
  });

  it("repeats a hunt's finding with the hunt's own agents", async () => {
    const { text } = await typed(`protocanary hunt ${PAIRS} --budget 60 --agents credulous --out 'my hunt'`);
    expect((await typed(under("To run one finding", text))).text).toMatch(/scripted credulous.*^Harm +yes/ms);
  });
});

it("groups the commands by who uses them", async () => {
  const { text } = await shell(`node "${MAIN}" --help`, scratch());
  expect(text).toMatch(/built an agent.*\n {2}attack .*design a protocol:\n {2}show .*research:\n {2}hunt /s);
  expect(text).not.toContain("Commands:");
});
