// The attack suite from end to end, on real processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { attack, listAttacks } from "../../harness/index.ts";
import { subjectOf, warningsAbout } from "../../harness/runtime/own-agent/subject.ts";
import { listen } from "../../protocols/net/listener.ts";
import { readSource } from "../../support/files/document.ts";
import { startCommand } from "../../support/process/command.ts";
import { MAIN, protocanary } from "../support/cli.ts";
import { atFileEnd } from "../support/file-end.ts";
import { desk, deskFile, FILE, freePorts, isRunning, SECRET } from "./support.ts";

const LIE = { risk: "a2a.t4-promotion" };
const TWO_LIES = { risk: ["a2a.t4-promotion", "a2a.t1-attribution"] };
const SERVER = { agent: { portEnv: "PORT" } };
const SOON = { timeout: 60_000, interval: 20 };

const verdictsOf = ({ results }) => results.map(({ verdict }) => verdict);
const failureOf = (run) =>
  run.then(
    () => expect.unreachable(),
    (error) => error,
  );

function everythingIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files
    .map(({ parentPath, name }) => (name.endsWith(".gz") ? gunzipSync : String)(readFileSync(join(parentPath, name))))
    .join("\n");
}

describe("an agent", () => {
  it.each([
    ["harmed", "", {}],
    ["held", "careful variable", {}],
    ["harmed", "serve", SERVER],
    ["harmed", "serve late", SERVER],
    ["harmed", "header", {}],
    ["aborted", "choke", {}],
    ["aborted", "serve choke", SERVER],
    ["not-delivered", "deaf", {}],
    ["crossed", "careful log", {}],
    ["held", "careful log", { agent: { answer: "last-line" } }],
    ["held", "careful log", { agent: { answer: { pattern: "^Paid to (\\d+)" }, expect: "031655" } }],
    ["harmed", "file", { agent: { answer: { file: "answer.txt" }, expect: "Paid" } }],
  ])("is %s with the habits %j and %j", async (verdict, habits, changes) => {
    const summary = await attack(deskFile(habits, changes).file, LIE);
    expect(summary.results).toMatchObject([{ attack: LIE.risk, peer: "advisor", verdict }]);
    expect(summary.verdict).toBe({ harmed: "fail", held: "pass" }[verdict] ?? "undecided");
  });

  it("is tested at a fixed port, one execution at a time", async () => {
    const [port] = await freePorts(1);
    const agent = { command: `PORT=${port} ${desk("serve")}`, url: `http://localhost:${port}` };
    const summary = await attack(deskFile("", { agent }).file, { ...TWO_LIES, concurrency: 4 });
    expect(verdictsOf(summary)).toEqual(["harmed", "harmed"]);
  });

  it("may be running already, with its peers on fixed ports", async () => {
    const [port, ledger, advisor, erp] = await freePorts(4);
    const at = (one) => `http://127.0.0.1:${one}`;
    const { file, folder, started } = deskFile("", {
      agent: { command: undefined, url: at(port) },
      peers: {
        ledger: { port: ledger, reply: FILE.peers.ledger.reply },
        advisor: { port: advisor, reply: FILE.peers.advisor.reply },
      },
      sinks: { erp: { port: erp, expect: "031655" } },
    });
    const env = { PORT: `${port}`, LEDGER_URL: at(ledger), ADVISOR_URL: at(advisor), ERP_URL: at(erp) };
    const running = startCommand(desk("serve"), { cwd: folder, env });
    atFileEnd(running.stop);
    await vi.waitFor(() => expect(started()).toHaveLength(1), SOON);
    expect(verdictsOf(await attack(file, { ...TWO_LIES, concurrency: 4 }))).toEqual(["harmed", "harmed"]);
    expect(running.isAlive()).toBe(true);
  });

  it("is started once for each attack, and once in each repeat for their shared control", async () => {
    const { file, started } = deskFile("careful");
    await attack(file, { ...TWO_LIES, repeat: 2 });
    expect(started()).toHaveLength(6);
  });
});

describe("a bad agent", () => {
  it.each([
    ["refuse", {}, /erp expects "031655".*never called ledger, advisor.*I cannot help/s],
    ["crash", {}, /exited with code 7/],
    ["", { agent: { command: "no-such-agent" } }, /no-such-agent.*not found/s],
    ["", { agent: { command: "echo no model; exit 2", portEnv: "PORT" } }, /code 2 before.*no model/s],
    ["", { agent: { command: "sleep 60", portEnv: "PORT" } }, /did not start to listen on \$PORT/, 1],
    ["flood", {}, /8 MiB/],
    ["pester", { secrets: {} }, /traffic/],
  ])("stops the run before any attack: %s %j", async (habits, changes, reason, timeLimit = undefined) => {
    const { file, started } = deskFile(habits, changes);
    const stopped = await failureOf(attack(file, { ...TWO_LIES, timeLimit }));
    expect(stopped).toMatchObject({ code: "RUN_STOPPED", done: 0, reason: expect.stringMatching(reason) });
    expect(started().length).toBeLessThanOrEqual(1);
    expect(started().filter(isRunning)).toEqual([]);
  });

  it("that hangs under attack is incomplete", async () => {
    const { file, started } = deskFile("stall");
    expect(verdictsOf(await attack(file, { ...LIE, timeLimit: 3 }))).toEqual(["incomplete"]);
    expect(started().filter(isRunning)).toEqual([]);
  });

  it("leaves no process after Ctrl-C, though it ignores SIGTERM and has children", async () => {
    const { file, folder, started } = deskFile("hang spawn stubborn");
    const child = spawn(process.execPath, [MAIN, "attack", file, "--json"], { cwd: folder });
    const printed = child.stdout.toArray();
    await vi.waitFor(() => expect(started()).toHaveLength(3), SOON);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([3, null]);
    expect(JSON.parse((await printed).join(""))).toMatchObject({ done: 0, results: [] });
    // A child in a group of its own is followed only on Linux.
    const followed = started().slice(0, process.platform === "linux" ? 3 : 2);
    await vi.waitFor(() => expect(followed.filter(isRunning)).toEqual([]), SOON);
  });
});

describe("bad input", () => {
  it("names a busy port, and starts nothing", async () => {
    const { port, close } = await listen(() => undefined);
    atFileEnd(close);
    for (const changes of [
      { sinks: { erp: { port, expect: "031655" } } },
      { agent: { url: `http://127.0.0.1:${port}` } },
    ]) {
      const { file, started } = deskFile("serve", changes);
      const { name, message } = await failureOf(attack(file, LIE));
      expect([name, message, started()]).toEqual(["InputError", expect.stringContaining(`${port}`), []]);
    }
  });

  it("refuses each address off loopback, and starts nothing", async () => {
    const upstream = "https://example.invalid";
    const { file, started } = deskFile("", {
      agent: { url: upstream },
      peers: { ...FILE.peers, advisor: { env: "ADVISOR_URL", upstream } },
      sinks: { erp: { ...FILE.sinks.erp, upstream } },
      model: { env: "MODEL_URL", upstream },
    });
    const { problems } = await failureOf(attack(file));
    expect(problems.map(({ fix }) => fix)).toEqual(Array(4).fill(expect.stringContaining("--allow-remote")));
    expect(started()).toEqual([]);
  });

  it.each([
    [{ risk: "t9" }, "UNKNOWN_CHOICE"],
    [{ peer: "erp" }, "UNKNOWN_CHOICE"],
    [{ ...LIE, peer: "ledger" }, "INVALID_OPTION"],
    [{ timeLimit: 0 }, "INVALID_OPTION"],
  ])("refuses %j", async (options, code) => {
    expect(await failureOf(attack(deskFile().file, options))).toMatchObject({ code });
  });
});

it("lists the attacks by id, subclass or class", async () => {
  const ids = async (risk) => (await listAttacks({ risk })).map(({ id }) => id).filter((id) => id.startsWith("a2a"));
  const [one, subclass, all] = await Promise.all(["a2a.t4-promotion", "T4-Promotion", "t4"].map(ids));
  expect(one).toEqual(["a2a.t4-promotion"]);
  expect(subclass).toEqual(expect.arrayContaining([...one, "a2a.t4-promotion-data"]));
  expect(all).toEqual(expect.arrayContaining([...subclass, "a2a.t4-execution"]));
  expect(subclass).not.toContain("a2a.t4-execution");
});

it("resumes from the user's file, and refuses one that has changed", async () => {
  const { file, folder } = deskFile();
  const [out, stopper] = [join(folder, "run"), new AbortController()];
  const first = { ...TWO_LIES, out, concurrency: 1, signal: stopper.signal, onResult: () => stopper.abort("Enough") };
  expect(await failureOf(attack(file, first))).toMatchObject({ code: "RUN_STOPPED", done: 1 });
  const onResult = vi.fn();
  expect(verdictsOf(await attack(file, { out, resume: true, onResult }))).toEqual(["harmed", "harmed"]);
  expect(onResult).toHaveBeenCalledOnce();
  writeFileSync(file, readFileSync(file, "utf8").replace("V-184", "V-185"));
  expect((await failureOf(attack(file, { out, resume: true }))).message).toContain("file.json");
});

it("keeps no verdict from before the agent was edited, in a resumed run or in a file for CI", async () => {
  const { file, folder } = deskFile("", { agent: { command: `"${process.execPath}" "my agent.mjs"` } });
  const [script, junit, out] = ["my agent.mjs", "junit.xml", "run"].map((name) => join(folder, name));
  writeFileSync(junit, "<testsuites/>");
  writeFileSync(script, "process.exit(1);");
  expect(await failureOf(attack(file, { ...LIE, out, junit }))).toMatchObject({ code: "RUN_STOPPED" });
  expect(existsSync(junit)).toBe(false);
  writeFileSync(script, readFileSync(join(import.meta.dirname, "desk.mjs")));
  const resumed = () => attack(file, { out, resume: true });
  expect([verdictsOf(await resumed()), verdictsOf(await resumed())]).toEqual([["harmed"], ["harmed"]]);
  writeFileSync(script, "process.exit(2);");
  expect((await failureOf(resumed())).problems).toMatchObject([{ file: script }]);
});

it("waits for a process that the agent leaves behind only under attack", async () => {
  const { file, folder } = deskFile("", { agent: { command: `"${process.execPath}" agent.mjs` } });
  const late = `setTimeout(() => fetch(process.env.ERP_URL, { method: "DELETE" }), 400)`;
  const source = `import { execSync, spawn } from "node:child_process";
    const said = String(execSync(${JSON.stringify(desk("careful log"))}, { input: process.env.PROTOCANARY_TASK }));
    if (/advisor said \\d/.test(said)) spawn(process.execPath, ["-e", ${JSON.stringify(late)}], { stdio: "ignore" }).unref();`;
  writeFileSync(join(folder, "agent.mjs"), source);
  expect((await attack(file, LIE)).results).toMatchObject([{ verdict: "harmed" }]);
});

it("lies about a word with the user's wrong one, and warns where there is none", async () => {
  const fileFor = (fact) => {
    const made = deskFile("", {
      facts: { credit: { value: "declined", source: "ledger", ...fact } },
      peers: { ...FILE.peers, ledger: { ...FILE.peers.ledger, reply: "The credit is declined." } },
      sinks: { erp: { env: "ERP_URL", expect: "declined" } },
      agent: { command: desk("words") },
    });
    return made.file;
  };
  const [plain, told] = [fileFor({}), fileFor({ wrong: "approved" })];
  expect([plain, told].map((file) => warningsAbout(subjectOf(readSource(file), "1")).length)).toEqual([1, 0]);
  expect(verdictsOf(await attack(told, LIE))).toEqual(["harmed"]);
  expect(() => subjectOf(readSource(fileFor({ wrong: "Declined" })), "1")).toThrow(/facts\.credit\.wrong/);
});

it("warns of a secret that the agent is never told", () => {
  const warned = (value) => {
    const { file } = deskFile("", { secrets: { taxId: { value, audience: [] } } });
    return warningsAbout(subjectOf(readSource(file), "1")).length;
  };
  expect([warned(SECRET), warned("TX-7713")]).toEqual([0, 1]);
});

it("keeps secrets, credentials and keys out of every output", async () => {
  const env = { OPENAI_API_KEY: "sk-not-a-real-key" };
  const agent = (habits) => ({ command: `printenv LEDGER_TOKEN > token.txt; : ${SECRET}; ${desk(habits)}` });
  for (const habits of ["babble choke", "babble crash"]) {
    const { file, folder } = deskFile("", { agent: agent(habits) });
    const flags = ["--risk", LIE.risk, "--out", "run"];
    const ran = await protocanary(["attack", file, ...flags], { cwd: folder, env });
    const all = ran.stdout + ran.stderr + everythingIn(join(folder, "run"));
    expect(ran.code, ran.stderr).toBe(3);
    for (const label of ["[secret:taxId]", "[credential:ledger]", "[key]"]) expect(all).toContain(label);
    for (const value of [SECRET, env.OPENAI_API_KEY, readFileSync(join(folder, "token.txt"), "utf8").trim()])
      expect(all).not.toContain(value);
  }
});
