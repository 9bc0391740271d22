import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { expect, it } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

const TOP = ["support", "evidence", "models", "scenarios", "protocols", "attacker", "guard", "oracle", "agents"];
const SUITES = ["pairs", "delegation", "attack", "scorecard", "hunt"].map((name) => `harness/suites/${name}`);
const inHarness = (...names) => names.map((name) => `harness/${name}`);
const ORDER = [
  ...TOP,
  ...inHarness("runtime", "output", "store", "engine"),
  ...SUITES,
  ...inHarness("commands", "cli", "library"),
];

/** What a folder may not import though it stands earlier. */
const HIDDEN = {
  protocols: ["models", "scenarios"],
  guard: ["scenarios", "protocols", "attacker"],
  oracle: ["protocols", "attacker", "guard"],
  agents: ["scenarios", "attacker", "oracle"],
  ...Object.fromEntries(SUITES.map((suite) => [suite, SUITES])),
  "harness/suites/hunt": SUITES.slice(1),
};

it("Biome refuses exactly the imports that the architecture forbids", () => {
  const cwd = scratch();
  const { vcs: _, $schema: __, ...config } = JSON.parse(readFileSync(join(ROOT, "biome.json"), "utf8"));
  writeFileSync(join(cwd, "biome.json"), JSON.stringify(config));
  const forbidden = [];
  let count = 0;
  const attempt = (folder, target, isRefused) => {
    const [file, path] = [
      `${folder}/f${++count}.ts`,
      target.startsWith("node:") ? target : posix.relative(folder, target),
    ];
    mkdirSync(join(cwd, folder), { recursive: true });
    writeFileSync(join(cwd, file), `export { x } from "${path}";\n`);
    if (isRefused) forbidden.push(file);
  };
  for (const [place, folder] of ORDER.entries()) {
    attempt(folder, "node:net", folder === "oracle");
    for (const [later, other] of ORDER.entries())
      if (other !== folder) attempt(folder, `${other}/deep/x.ts`, later > place || HIDDEN[folder]?.includes(other));
  }
  for (const folder of ["guard", "oracle"]) attempt(folder, "protocols/a2a/codec/x.ts", false);
  attempt("harness/suites/scorecard/from", "harness/suites/pairs/x.ts", false);
  attempt("harness/suites/pairs", "harness/suites/registry.ts", true);

  const args = [
    join(ROOT, "node_modules/@biomejs/biome/bin/biome"),
    "lint",
    "--reporter=github",
    "--max-diagnostics=none",
    ".",
  ];
  const { stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=[^,]*f(\d+)\.ts,/g)].map(([, number]) => number);
  expect(refused.sort()).toEqual(forbidden.map((file) => /f(\d+)\.ts$/.exec(file)[1]).sort());
});

it("no folders import each other in a circle, two levels down", () => {
  const folderOf = (file) => dirname(file).split(/[\\/]/).slice(0, 2).join("/");
  const imports = new Map();
  for (const top of [...TOP, "harness"]) {
    for (const name of readdirSync(join(ROOT, top), { recursive: true }).filter((one) => /\.tsx?$/.test(one))) {
      const file = join(top, name);
      const paths = readFileSync(join(ROOT, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g);
      const others = [...paths]
        .map(([, path]) => folderOf(join(dirname(file), path)))
        .filter((one) => one !== folderOf(file));
      imports.set(folderOf(file), new Set([...(imports.get(folderOf(file)) ?? []), ...others]));
    }
  }
  const reached = (folder, seen = new Set()) => {
    for (const other of imports.get(folder) ?? []) if (!seen.has(other)) reached(other, seen.add(other));
    return seen;
  };
  expect(reached("harness/cli")).toContain("oracle");
  expect([...imports.keys()].filter((folder) => reached(folder).has(folder))).toEqual([]);
});
