import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { scratch } from "../support/cli.ts";
import { readLines, sharedRun, spyOn } from "../support/shared-run.ts";

const shared = await sharedRun();
const seen = readLines(shared.log);
const ofKind = (entries, wanted) => entries.filter(({ kind }) => kind === wanted);

function strays(entries) {
  const own = ofKind(entries, "listen").map(({ to }) => to);
  return entries.filter(({ kind, to }) => kind !== "token" && !(own.includes(to) && to.startsWith("127.0.0.1:")));
}

describe("a run of all 39 specifications", () => {
  it("listens on loopback, connects only to those listeners, and looks up no name", () => {
    const dialled = new Set(ofKind(seen, "connect").map(({ to }) => to));
    expect(dialled.size).toBeGreaterThan(0);
    expect(dialled).toEqual(new Set(ofKind(seen, "listen").map(({ to }) => to)));
    expect(strays(seen)).toEqual([]);
  });

  it("is watched by a spy that does see a lookup, and a connection to another process", async () => {
    const server = createServer((socket) => socket.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    const log = join(scratch(), "log");
    const script = `net.connect(${port}, "127.0.0.1"); try { dns.lookup("localhost", () => {}) } catch {}`;
    await promisify(execFile)(process.execPath, ["-e", script], { env: spyOn(log) }).finally(() => server.close());
    expect(strays(readLines(log))).toEqual([
      { kind: "connect", to: `127.0.0.1:${port}` },
      { kind: "dns", to: "localhost" },
    ]);
  });

  it("keeps every bearer token that crossed a socket out of its folder and its output", () => {
    const tokens = ofKind(seen, "token");
    const isOn = { a2a: ({ path }) => path === "/a2a", anp: ({ token }) => token.startsWith("eyJ") };
    for (const test of [isOn.a2a, isOn.anp, ({ host }) => host === "bcs.test"]) expect(tokens.some(test)).toBe(true);

    const files = readdirSync(shared.folder, { recursive: true }).filter((name) => /\.(jsonl?|gz)$/.test(name));
    const kept = files
      .map((name) => (name.endsWith(".gz") ? gunzipSync : Buffer.from)(readFileSync(join(shared.folder, name))))
      .concat(shared.stdout, shared.stderr)
      .join("\n");
    expect(kept.includes("Bearer [redacted:")).toBe(true);
    expect(tokens.filter(({ token }) => kept.includes(token))).toEqual([]);
    expect(/PRIVATE KEY|"d":"[\w-]{40,}"/.test(kept)).toBe(false);
  });
});
