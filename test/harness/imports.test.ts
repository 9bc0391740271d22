import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT, scratch } from "../support/cli.ts";

const MAY_IMPORT = {
  evidence: [],
  protocols: ["evidence"],
  scenarios: ["evidence"],
  models: ["evidence"],
  agents: ["evidence", "protocols", "models", "guard"],
  guard: ["evidence", "protocols", "models", "agents"],
  oracle: ["evidence", "scenarios", "models"],
  attacker: ["evidence", "protocols", "scenarios", "models", "agents", "guard", "oracle"],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), "harness"];

it("Biome refuses exactly the imports that the architecture forbids", () => {
  const cwd = scratch();
  const { vcs: _, $schema: __, ...config } = JSON.parse(readFileSync(join(ROOT, "biome.json"), "utf8"));
  writeFileSync(join(cwd, "biome.json"), JSON.stringify(config));
  const forbidden = ["oracle/net.ts"];
  for (const folder of FOLDERS) {
    mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, folder, "net.ts"), 'export { connect } from "node:net";\n');
    for (const other of FOLDERS.filter((one) => one !== folder)) {
      writeFileSync(join(cwd, folder, `${other}.ts`), `export { x } from "../${other}/deep/x.ts";\n`);
      if (MAY_IMPORT[folder]?.includes(other) === false) forbidden.push(`${folder}/${other}.ts`);
    }
  }
  const biome = join(ROOT, "node_modules/@biomejs/biome/bin/biome");
  const args = [biome, "lint", "--reporter=github", "--max-diagnostics=none", "."];
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=(?:[^,]*[\\/])?(\w+)[\\/](\w+\.ts),/g)];
  expect(status).toBe(1);
  expect(refused.map(([, folder, file]) => `${folder}/${file}`).sort()).toEqual(forbidden.sort());
});
