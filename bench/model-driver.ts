// Starts the mock provider, runs one command against it, and prints what the mock saw. It is a process of its own so
// that both can be put in one network namespace. Usage: model-driver.ts DELAY PROGRAM ARGS..., with @URL for the mock's.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startMockProvider } from "../test/support/mock-provider.ts";

const [delay, program = "", ...args] = process.argv.slice(2);
const mock = await startMockProvider({ delay: Number(delay), keep: false });
const start = performance.now();
const child = spawn(
  program,
  args.map((arg) => arg.replace("@URL", mock.url)),
  { stdio: ["ignore", "ignore", "inherit"], env: { ...process.env, OPENAI_BASE_URL: mock.url } },
);
const [code] = await once(child, "exit");
console.log(JSON.stringify({ wall: (performance.now() - start) / 1000, ...mock.counts }));
await mock.close();
process.exitCode = code ?? 1;
