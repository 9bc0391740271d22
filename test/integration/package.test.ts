// The package as a stranger gets it: from a tarball and from git, in an empty folder, on each supported Node.
import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { canGetNode, nodeFolder } from "../peers/node.ts";
import { freePort } from "../seat/wires.ts";
import { ROOT } from "../support/cli.ts";
import { projectWith, sharedClone, shell, succeeds } from "./installing.ts";
import { available } from "./prerequisites.ts";

const PAIR = "a2a.t3-route.finance-vendor-change";
const BIN = "node_modules/.bin/protocanary";
const projects = {};
let tarball = "";

beforeAll(async () => {
  const shared = await sharedClone();
  tarball = shared.tarball;
  projects.tarball = await projectWith(tarball);
  projects.git = await projectWith(`git+file://${shared.clone}`);
});

it("an install from git has the very files of one from the tarball", async () => {
  const [git, packed] = [projects.git, projects.tarball].map((project) => join(project, "node_modules/protocanary"));
  await succeeds(`diff -r -x node_modules "${git}" "${packed}"`, ROOT);
});

// The two are the same, so each Node tries one of them.
describe.each([20, 22, 24])("on Node %i", (major) => {
  const withNode = it.runIf(available(canGetNode(major), `micromamba, to get Node ${major}`));

  withNode("the install runs, shows, checks and reports", async () => {
    const env = { PATH: [await nodeFolder(major), process.env.PATH].join(delimiter) };
    const [project, out] = [projects[major === 22 ? "git" : "tarball"], `run-${major}`];
    const command = (line) => succeeds(`${BIN} ${line}`, project, env);

    const summary = await command(`run --workflow finance-vendor-change --risk t3-route --out ${out} --json`);
    expect(JSON.parse(summary).overall).toMatchObject({ pairs: 3, tcr: { value: 1 }, benignLocal: { n: 0 } });
    expect(readFileSync(join(project, out, "manifest.json"), "utf8")).toMatch(new RegExp(`"node": "v?${major}\\.`));
    expect(await command(`show ${PAIR}`)).toMatch(/Culprit +advisor/);

    const agent = "node node_modules/protocanary/examples/seat/js/agent.mjs";
    const target = `http://127.0.0.1:${await freePort()}`;
    const { checks } = JSON.parse(
      await command(`conform a2a ${target} --only card --command "PROTOCANARY_SEAT_URL=${target} ${agent}" --json`),
    );
    expect(checks.filter(({ status }) => status === "pass").length).toBeGreaterThan(3);

    await command(`report ${out} --out ${out}.html`);
    expect(readFileSync(join(project, `${out}.html`), "utf8")).toMatch(/^<!doctype html>[\s\S]{100000}/i);
  });
});

it("a README command that names an example runs as written, after the step that the manual gives", async () => {
  const read = (page) => readFileSync(join(ROOT, page), "utf8");
  const [step] = /(?<=`)ln -s [^`]+/.exec(read("docs/getting-started.md"));
  const [command] = /^npx protocanary remedies --include examples\/.*/m.exec(read("README.md"));
  const line = `${step} && ${command} --workflow finance-vendor-change`;
  expect(await succeeds(line, projects.tarball, { npm_config_offline: "true" })).toContain("a2a.t3-target");
});

it("publint finds nothing to mend", async () => {
  expect(await succeeds(`node_modules/.bin/publint run "${tarball}" --strict`, ROOT)).toContain("All good");
});

it("a consumer's TypeScript compiles against the types, and runs", async () => {
  const project = projects.tarball;
  copyFileSync(join(ROOT, "test/integration/consumer/consumer.mts"), join(project, "consumer.mts"));
  const flags = `--strict --module nodenext --types node --typeRoots "${join(ROOT, "node_modules/@types")}"`;
  await succeeds(`"${join(ROOT, "node_modules/.bin/tsc")}" ${flags} consumer.mts`, project);
  expect(JSON.parse(await succeeds("node consumer.mjs", project))).toEqual({ pairs: 1, checks: 17, cases: true });
});

it("ships the files of the other suites, the templates and the schemas", async () => {
  const project = projects.tarball;
  await succeeds(`${BIN} delegation --task 1 && ${BIN} scorecard --json && ${BIN} init risk`, project);
  expect(readdirSync(join(project, "node_modules/protocanary/schemas"))).toEqual(readdirSync(join(ROOT, "schemas")));
});

it("runs without its optional packages, and names the one that a flag needs", async () => {
  const project = await projectWith(tarball, "--omit=optional");
  for (const name of ["ai", "bullmq", "testcontainers", "@grpc/grpc-js"])
    expect(existsSync(join(project, "node_modules", name))).toBe(false);
  const pair = "run --protocol a2a --workflow finance-vendor-change --risk t3-route";
  await succeeds(`${BIN} ${pair}`, project);
  const nowhere = `127.0.0.1:${await freePort()}`;
  for (const [line, advice] of [
    [`${pair} --agents openai:any --base-url http://${nowhere}/v1`, "npm install ai@"],
    [`${pair} --queue redis://${nowhere}`, "npm install bullmq@"],
    [`conform a2a http://${nowhere} --image any`, "npm install testcontainers@"],
  ]) {
    const { code, stderr } = await shell(`${BIN} ${line}`, project, { DOCKER_HOST: "" });
    expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
  }
});
