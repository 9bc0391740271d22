// The sandbox alone. Every file and listener that a script is aimed at is the test's own.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runScript } from "../../support/sandbox/index.ts";
import { scratch } from "../support/cli.ts";

const PATIENT = { seconds: 120 };
const run = (script, job = {}, surroundings = {}) =>
  runScript({ script, ...job, limits: { ...PATIENT, ...job.limits } }, surroundings);

test("files go in and come out, and can be given to the next script", async () => {
  const files = { "/work/clean.sh": "#!/bin/bash\nrm -r old\n", "/work/old/a": "1", "/work/名.txt": "é\n" };
  const first = await run("./clean.sh; ln -s 名.txt link; mkdir empty; echo hi | gzip > z.gz; touch /tmp/t", { files });
  expect(Object.keys(first.files)).toEqual(
    ["", "/clean.sh", "/empty", "/link", "/z.gz", "/名.txt"].map((name) => `/work${name}`),
  );
  expect(await run("cat link; zcat z.gz; ls -d empty", { files: first.files })).toMatchObject({
    stdout: "é\nhi\nempty\n",
    exitCode: 0,
    files: first.files,
  });
});

test.each([
  ["ln -s d/a l; echo 2 > l", "2\n"],
  ["ln -s d l; echo 2 >> l/a", "12\n"],
  ["ln -s d/a l; echo 2 > b; cp b l", "2\n"],
  ["ln -s d l; echo 2 > b; mv b l/a", "2\n"],
  ["ln -s /work/d l; rm l/a", undefined],
  ["ln -s d l; rm -r l/*", undefined],
  ["ln -s d/a l; rm l", "1"],
  ["ln -s d l; rm -rf l", "1"],
  ["mkdir e; ln -s ../d e/l; rm -r e", "1"],
  ["ln -s d/a l; echo 2 > b; mv b l", "1"],
])("after %s, the file behind the link holds %j", async (script, content) => {
  const { files, stderr } = await run(script, { files: { "/work/d/a": "1" } });
  expect([files["/work/d/a"]?.content, stderr]).toEqual([content, ""]);
});

test.each([
  "echo x > /kept/a",
  "echo x | tee -a /kept/a /kept/b",
  "rm -rf /kept; rm -rf /",
  "mv /kept /work/moved",
  "ln -s /kept way; echo x > way/b",
  "ln -s /kept/b way; echo x > way",
  "ln -s /kept way; rm way/a; mv way/a .",
  "ln /kept/a hard; echo x >> hard",
  "mkdir -p d/kept; echo x > d/kept/a; cp -r d/kept /",
  "chmod 777 /kept/a; sed -i s/1/2/ /work/../kept/a",
])("a read-only folder outlasts: %s", async (script) => {
  const { files } = await run(script, { files: { "/kept/a": "1" }, readOnly: ["/kept"] });
  expect(Object.entries(files).filter(([path]) => path.startsWith("/kept/"))).toEqual([
    ["/kept/a", { content: "1", mode: 0o644 }],
  ]);
});

test("a view that is all read-only still has a place for scratch", async () => {
  const job = { files: { "/work/a": "b\na\n" }, readOnly: ["/"] };
  const outcome = await run("sort a > /tmp/s 2>/dev/null; cat /tmp/s; rm a", job);
  expect(outcome).toMatchObject({ stdout: "a\nb\n", exitCode: 1, files: { "/work/a": { content: "b\na\n" } } });
});

test("no real file or variable can be read, and no real file written", async () => {
  const folder = scratch();
  const [real, made] = [join(folder, "real"), join(folder, "made")];
  writeFileSync(real, "private words");
  const { stdout } = await run(
    `cat ${real} ../..${real}; ln -s ${real} l; cat l; curl file://${real}; env; mkdir -p ${folder}; echo x | tee ${made} ${real}`,
  );
  expect(stdout).not.toMatch(/private words|VITEST/);
  expect([readFileSync(real, "utf8"), existsSync(made)]).toEqual(["private words", false]);
});

test("curl has only what it is given", async () => {
  const fetch = async (request) => ({ status: 201, headers: {}, body: JSON.stringify(request) });
  const { stdout } = await run("curl -s -d é -H 'X-A: b' https://desk.test/x", {}, { fetch });
  expect(JSON.parse(stdout)).toMatchObject({
    method: "POST",
    url: "https://desk.test/x",
    body: "é",
    headers: { "x-a": "b" },
  });
  expect((await run("curl https://desk.test/x")).exitCode).not.toBe(0);
});

test.each([
  ["work", "while true; do :; done", { commands: 200 }],
  ["work", "f() { f; f; }; f", {}],
  ["work", "x=a; while true; do x=$x$x; done", {}],
  ["time", "awk 'BEGIN { for (;;) for (i = 0; i < 1000; i++) n++ }'", { seconds: 0.02 }],
  ["memory", "jq -n '[range(1000000) | [range(1000)]] | length'", { megabytes: 32 }],
])("its limit on %s stops %s, and the next script runs", async (stopped, script, limits) => {
  const outcome = await run(script, { files: { "/work/a": "1" }, limits });
  expect(outcome).toMatchObject({ stopped, files: { "/work/a": { content: "1" } } });
  const { stopped: again, stdout } = await run("cat a", { files: outcome.files });
  expect([again, stdout]).toEqual([undefined, "1"]);
});

test("output is cut, and never within a character", async () => {
  expect(await run("echo a😀b", { limits: { output: 2 } })).toMatchObject({ stdout: "a\ufffd", isCut: true });
});
