import { createRequire, register } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf } from "../../evidence/problems.ts";
import { PACKAGE_ROOT } from "../package.ts";

let lent = false;

/** A module outside any project that has installed us can still import "protocanary": it gets this copy. */
function lendSelfTo(file: string): void {
  try {
    createRequire(resolve(file)).resolve("protocanary");
  } catch {
    if (lent) return;
    lent = true;
    const parentURL = JSON.stringify(pathToFileURL(join(PACKAGE_ROOT, "package.json")).href);
    const hook = `export const resolve = (name, context, next) =>
      next(name, /^protocanary($|\\/)/.test(name) ? { ...context, parentURL: ${parentURL} } : context);`;
    register(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
}

/** Runs a user's module, and returns what it exports, with lists flattened. */
export async function exportsOf(file: string): Promise<unknown[]> {
  const url = pathToFileURL(resolve(file)).href;
  lendSelfTo(file);
  try {
    return [...new Set(Object.values(await import(url)).flat())];
  } catch (error) {
    const place = error instanceof Error ? error.stack?.split(url)[1]?.match(/^:(\d+)(?::(\d+))?/) : undefined;
    const [line, column] = [place?.[1], place?.[2]].map((part) => (part ? Number(part) : undefined));
    const fix = error instanceof SyntaxError && !place ? `Run node --check on it for the line.` : undefined;
    throw new InputError([{ file, line, column, message: `The module did not load: ${messageOf(error)}.`, fix }]);
  }
}
