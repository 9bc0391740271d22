#!/usr/bin/env node
import module from "node:module";
import { join } from "node:path";
import { CommanderError } from "commander";
import { formatProblem, InputError, messageOf } from "../../evidence/problems.ts";
import { EXIT } from "./exit.ts";
import { createProgram } from "./program.ts";

const GRACE = 2000;

// Node 22 and later can keep compiled code between starts. Its default place is a folder that other users can write to.
const { XDG_CACHE_HOME, HOME } = process.env;
const caches = XDG_CACHE_HOME || (HOME && join(HOME, ".cache"));
if (caches)
  (module as { enableCompileCache?(folder: string): unknown }).enableCompileCache?.(join(caches, "protocanary"));

// A reader such as `head` may leave early, and that is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const { printLines } = await import("./render/text.ts");
  if (error instanceof InputError) {
    printLines(process.stderr, error.problems.map(formatProblem));
    return EXIT.badInput;
  }
  const detail =
    process.env.PROTOCANARY_DEBUG && error instanceof Error
      ? (error.stack ?? "").split("\n")
      : ["Set PROTOCANARY_DEBUG=1 to see where."];
  printLines(process.stderr, [`protocanary stopped on an unexpected error: ${messageOf(error)}`, ...detail]);
  return EXIT.undecided;
}

try {
  await createProgram((code) => {
    process.exitCode = code;
  }).parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}

// A user's module may have left a timer or a socket open. Once the output has drained, it does not keep us running.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((drained) => stream.write("", drained))),
);
setTimeout(() => process.exit(), GRACE).unref();
