import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { InputError } from "../../support/errors.ts";
import { startCommand } from "../../support/process/command.ts";
import { startContainer } from "../../support/process/container.ts";
import { answers } from "../../support/process/server.ts";
import { ROOT, scratch } from "../support/cli.ts";
import { conformToy, freePort, serve } from "./bench.ts";

function script(source) {
  const file = join(scratch(), "script.mjs");
  writeFileSync(file, source);
  return file;
}

const node = (source) => `"${process.execPath}" "${script(source)}"`;
const server = (port, more = "") =>
  node(`import { createServer } from "node:http"; ${more}
    createServer((_, response) => response.end("ok")).listen(${port}, "127.0.0.1");`);
const built = (file) => JSON.stringify(pathToFileURL(join(ROOT, "dist", file)));

function program(source) {
  const child = spawn(process.execPath, [script(source)]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

const isUp = (port) => answers({ host: "127.0.0.1", port });

describe("--command", () => {
  it("starts the target, waits for it, and stops it though it went into the background", async () => {
    const port = await freePort();
    const { verdict } = await conformToy({ target: `127.0.0.1:${port}`, command: `${server(port)} &` });
    expect([verdict, await isUp(port)]).toEqual(["pass", false]);
  });

  it("tells a target that dials us where to call", async () => {
    const command = node('await fetch(process.env.CHECKER_URL + "/hello");');
    expect((await conformToy({ role: "caller", command })).verdict).toBe("pass");
  });

  it.each([
    ["echo bad token s3cret; exit 7", "exited with code 7"],
    ["echo bad token s3cret; exec sleep 30", "did not answer"],
  ])("is undecided, and shows the output, for: %s", async (command, detail) => {
    const notices = [];
    const options = { command, startTimeout: 1, tokens: ["s3cret"], onNotice: (line) => notices.push(line) };
    const { verdict, checks } = await conformToy({ target: `127.0.0.1:${await freePort()}`, ...options });
    expect([verdict, checks[0].detail]).toEqual(["undecided", expect.stringContaining(detail)]);
    expect(notices).toContain("  | bad token [redacted]");
  });

  it("does not test a server that was there before", async () => {
    const [{ url }, marker] = [await serve((_, response) => response.end("ok")), join(scratch(), "ran")];
    await expect(conformToy({ target: url, command: `touch "${marker}"` })).rejects.toThrow("already");
    expect(existsSync(marker)).toBe(false);
  });
});

describe("a started command", () => {
  it("is killed when it ignores SIGTERM", async () => {
    const port = await freePort();
    const running = startCommand(server(port, 'process.on("SIGTERM", () => {});'), { grace: 100 });
    onTestFinished(running.stop);
    await expect.poll(() => isUp(port), { timeout: 30_000 }).toBe(true);
    await running.stop();
    await expect.poll(() => isUp(port)).toBe(false);
  });

  it("reports a program that does not exist", async () => {
    const running = startCommand([join(scratch(), "missing")]);
    expect((await running.ended).reason).toContain("did not start");
    await running.stop();
  });

  it("ends with us on Ctrl-C, though the lock's library listens for it too", async () => {
    const port = await freePort();
    const module = built("support/process/command.js");
    const lock = JSON.stringify(pathToFileURL(join(ROOT, "node_modules/proper-lockfile/index.js")));
    const source = `import ${lock}; (await import(${module})).startCommand(${JSON.stringify(`${server(port)} & wait`)});`;
    const parent = spawn(process.execPath, [script(source)]);
    onTestFinished(() => void parent.kill());
    await expect.poll(() => isUp(port), { timeout: 30_000 }).toBe(true);
    parent.kill("SIGINT");
    expect(await once(parent, "exit")).toEqual([null, "SIGINT"]);
    expect(await isUp(port)).toBe(false);
  });

  it.runIf(process.platform === "linux")(
    "ends when we are killed, though it ignores SIGTERM or leaves its group",
    async () => {
      const ports = [await freePort(), await freePort()];
      const command = `${server(ports[0], 'process.on("SIGTERM", () => {});')} & setsid ${server(ports[1])} & wait`;
      // It kills itself only after another look at its descendants.
      const parent =
        program(`(await import(${built("support/process/command.js")})).startCommand(${JSON.stringify(command)});
      process.stdin.once("data", () => setTimeout(() => process.kill(process.pid, "SIGKILL"), 150));`);
      await expect.poll(() => Promise.all(ports.map(isUp)), { timeout: 30_000 }).toEqual([true, true]);
      parent.stdin.write("now");
      expect(await once(parent, "exit")).toEqual([null, "SIGKILL"]);
      await expect.poll(() => Promise.all(ports.map(isUp)), { timeout: 30_000 }).toEqual([false, false]);
    },
  );
});

describe("Ctrl-C", () => {
  const interruptible = built("harness/cli/interruptible.js");

  it("counts once when npm passes it on too, and leaves a started command its time to stop", async () => {
    const marker = join(scratch(), "tidied");
    const command = `trap 'sleep 0.3; touch "${marker}"; exit' TERM; echo up; while :; do sleep 0.1; done`;
    const parent = program(`const { startCommand } = await import(${built("support/process/command.js")});
      const interrupt = () => process.kill(process.pid, "SIGINT");
      await (await import(${interruptible})).interruptible((signal) => {
        signal.onabort = interrupt;
        return startCommand(${JSON.stringify(command)}, { onOutput: (_, stream) => stream === "stdout" && interrupt() }).ended;
      });`);
    expect([await once(parent, "exit"), existsSync(marker)]).toEqual([[0, null], true]);
  });

  it("ends the process when it comes again later, and still says how to go on", async () => {
    const parent =
      program(`await (await import(${built("harness/cli/sitting.js")})).inRunFolder("run", { out: "long" }, {}, () =>
      new Promise(() => setInterval(() => process.kill(process.pid, "SIGINT"), 100)));`);
    const [said, [code]] = await Promise.all([text(parent.stderr), once(parent, "exit")]);
    expect([code, said]).toEqual([3, expect.stringContaining("run --out long --resume")]);
  });
});

// The real library falls back to the machine's default sockets, so no test loads it.
describe("--image, with a fake testcontainers", () => {
  /** Its images have no shell, so the library's own wait for a port would fail. `program` stands for the image's. */
  function fake(program, { engine = async () => {}, start = async () => {} } = {}) {
    const [given, calls, logs] = [{}, [], new PassThrough({ encoding: "utf8" })];
    let exit;
    const exited = new Promise((resolve) => {
      exit = (StatusCode) => resolve({ StatusCode }) || logs.end();
    });
    const container = {
      getById: (id) => ({ id, wait: () => exited }),
      logs: async () => logs,
      stop: async () => exit(137),
      remove: async ({ id }) => calls.push(`remove ${id}`),
    };
    class GenericContainer {
      constructor(image) {
        given.image = image;
        for (const name of ["withEnvironment", "withExposedPorts", "withNetworkMode", "withWaitStrategy"])
          this[name] = (value) => Object.assign(given, { [name]: value }) && this;
      }
      async start() {
        await this.containerCreated("c1");
        program({ print: (text) => logs.write(text), exit });
        await start();
        if (given.withWaitStrategy?.length !== 0) throw new Error("Port not bound");
      }
    }
    const getContainerRuntimeClient = () => engine().then(() => ({ container }));
    vi.doMock("testcontainers", () => ({
      getContainerRuntimeClient,
      GenericContainer,
      Wait: { forAll: (all) => all },
    }));
    vi.stubEnv("DOCKER_HOST", "");
    onTestFinished(() => void vi.unstubAllEnvs().doUnmock("testcontainers"));
    return { given, calls };
  }
  const refuse = () => Promise.reject(new Error("no"));

  it("publishes the target's port, waits for it from outside, and removes the container", async () => {
    const [port, target] = [await freePort(), createServer((_, response) => response.end("ok"))];
    onTestFinished(() => void target.close());
    const { given, calls } = fake(() => setTimeout(() => target.listen(port, "127.0.0.1"), 100));
    expect((await conformToy({ target: `127.0.0.1:${port}`, image: "agent:1" })).verdict).toBe("pass");
    expect(given).toMatchObject({ image: "agent:1", withExposedPorts: { container: port, host: port } });
    expect(calls).toEqual(["remove c1"]);
  });

  it("puts a target that dials us on the host's network", async () => {
    const { given } = fake(() => {});
    await (await startContainer("bot:1", { env: { URL: "u" } })).stop();
    expect(given).toMatchObject({ withNetworkMode: "host", withEnvironment: { URL: "u" } });
  });

  it.each([
    ["The image exited with code 7", 7, {}],
    ["The image did not answer", undefined, {}],
    ["The image agent:1 did not start", 7, { start: refuse }],
  ])("is undecided, and shows the logs, when: %s", async (detail, code, faults) => {
    const { calls } = fake(({ print, exit }) => print("bad token s3cret\n") && code && exit(code), faults);
    const notices = [];
    const options = { image: "agent:1", startTimeout: 1, tokens: ["s3cret"], onNotice: (line) => notices.push(line) };
    const { verdict, checks } = await conformToy({ target: `127.0.0.1:${await freePort()}`, ...options });
    expect([verdict, checks[0].detail, calls]).toEqual(["undecided", expect.stringContaining(detail), ["remove c1"]]);
    expect(notices).toContain("  | bad token [redacted]");
  });

  it("says when there is no engine, and does not test a server that was there before", async () => {
    fake(() => {}, { engine: refuse });
    await expect(startContainer("agent:1", {})).rejects.toThrow("No Docker engine answers");
    const { url } = await serve((_, response) => response.end("ok"));
    await expect(conformToy({ target: url, image: "agent:1" })).rejects.toThrow("in the place of your image");
  });

  it("stops at a DOCKER_HOST that does not answer, before the library is loaded", async () => {
    const port = await freePort();
    vi.doMock("testcontainers", () => ({}));
    onTestFinished(() => vi.doUnmock("testcontainers"));
    vi.stubEnv("DOCKER_HOST", `tcp://127.0.0.1:${port}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const error = await conformToy({ target: `127.0.0.1:${port}`, image: "agent:1" }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`No Docker engine answers at 127.0.0.1:${port}`);
  });
});
