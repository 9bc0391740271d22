// A Redis with persistence on and a password: in a container where there is a Docker engine, or else `redis-server`.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { ROOT, scratch } from "../support/cli.ts";
import { startProgram, until } from "./started.ts";

// Without one of these, testcontainers would go looking for an engine wherever it can.
const mayHaveDocker = Boolean(process.env.DOCKER_HOST) || existsSync("/var/run/docker.sock");
export const hasRedis = mayHaveDocker || spawnSync("redis-server", ["--version"]).status === 0;

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function inContainer(port, settings) {
  const home = join(ROOT, ".peers/testcontainers");
  if (!existsSync(join(home, "node_modules/testcontainers")))
    execFileSync("npm", ["install", "--prefix", home, "--ignore-scripts", "testcontainers@11.14.0"]);
  const { GenericContainer, getContainerRuntimeClient } = createRequire(join(home, "index.js"))("testcontainers");
  if (!(await getContainerRuntimeClient().catch(() => false))) return undefined;
  const container = await new GenericContainer("redis:7.4-alpine")
    .withCommand(["redis-server", ...settings])
    .withExposedPorts({ container: 6379, host: port })
    .start();
  return { host: container.getHost(), restart: () => container.restart({ timeout: 0 }), stop: () => container.stop() };
}

async function onLoopback(port, settings) {
  const args = ["--bind", "127.0.0.1", "--port", String(port), "--dir", scratch(), ...settings];
  let server;
  const restart = async () => {
    await server?.end();
    server = startProgram("redis-server", args);
    await until("Redis", () => server.stdout.includes("Ready to accept connections"));
  };
  await restart();
  return { host: "127.0.0.1", restart, stop: () => server.end() };
}

export async function startRedis() {
  const [port, password] = [await freePort(), randomBytes(12).toString("hex")];
  const settings = ["--appendonly", "yes", "--requirepass", password];
  const server = (mayHaveDocker && (await inContainer(port, settings))) || (await onLoopback(port, settings));
  return { ...server, password, url: `redis://:${password}@${server.host}:${port}` };
}
