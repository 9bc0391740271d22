import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { parseJson } from "../../evidence/json.ts";
import { MAIN, protocanary } from "../support/cli.ts";

test.each(["a2a", "anp", "bcs"])("serve %s passes conform, and stops cleanly on Ctrl-C", async (protocol) => {
  const child = spawn(process.execPath, [MAIN, "serve", protocol, "--json"], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = once(child, "exit");
  let printed = "";
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    if (parseJson(printed)) break;
  }
  const { discovery, conform } = JSON.parse(printed);

  const { code, stdout } = await protocanary([...conform.arguments, "--json"]);
  const { checks } = JSON.parse(stdout);
  expect(checks.filter(({ level, status }) => level === "must" && !["pass", "skip"].includes(status))).toEqual([]);
  expect(checks.filter(({ status }) => status === "pass").length).toBeGreaterThan(40);
  expect(code).toBe(0);

  child.kill("SIGINT");
  expect(await ended).toEqual([0, null]);
  await expect(fetch(discovery)).rejects.toThrow();
  expect(conform.arguments.filter((word) => word.endsWith(".pem") && existsSync(word))).toEqual([]);
});
