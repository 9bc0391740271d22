// What an editor shows for an export is the comment on its declaration in dist.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";

function commentOn(name, file) {
  const text = readFileSync(file.replace(/\.ts$/, ".d.ts"), "utf8");
  const [, from] = new RegExp(`export \\{[^}]*\\b${name}\\b[^}]*\\} from "(.*)"`).exec(text) ?? [];
  if (from) return commentOn(name, join(dirname(file), from));
  return new RegExp(`/\\*\\*((?:(?!\\*/)[^])*)\\*/\\s*export declare \\w+ ${name}\\b`).exec(text)?.[1] ?? "";
}

test.each(["harness/index.ts", "guard/index.ts", "guard/a2a/index.ts", "harness/adapter.ts"])(
  "each function and class of %s has an example that uses it",
  async (entry) => {
    const exported = Object.entries(await import(join(ROOT, entry)));
    const names = exported.flatMap(([name, value]) => (typeof value === "function" ? name : []));
    const hasExample = (name) =>
      new RegExp(`@example[^]*\\b${name}\\b`).test(commentOn(name, join(ROOT, "dist", entry)));
    expect(names.length).toBeGreaterThan(0);
    expect(names.filter((name) => !hasExample(name))).toEqual([]);
  },
);
