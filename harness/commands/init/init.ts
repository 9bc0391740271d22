import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, unknownChoice } from "../../../support/errors.ts";
import { parseSource } from "../../../support/files/document.ts";
import { fileError } from "../../../support/files/text-file.ts";
import { own } from "../../../support/json.ts";
import { PACKAGE_ROOT } from "../../../support/package.ts";
import { asArgument, shellWord } from "../../output/command-here.ts";
import { INIT_KINDS, type InitKind } from "./scaffolds.ts";

export interface Scaffold {
  file: string;
  /** The test file beside it, for a kind that has one. */
  test?: string;
  /** The other files that were written beside it, for a kind that has some. */
  others?: string[];
  /** The commands to try next, without the program's name. */
  next: string[];
}

/** Relative when this package is installed in the user's project, so that the file works for their colleagues too. */
function schemaReference(schema: string, file: string): string {
  const path = join(PACKAGE_ROOT, "schemas", schema);
  const isInProject = (one: string): boolean => resolve(one).startsWith(join(process.cwd(), sep));
  const fromFile = relative(dirname(resolve(file)), path).replaceAll(sep, "/");
  const isPlain = isInProject(path) && isInProject(file) && /^[\w./@+-]+$/.test(fromFile);
  return isPlain ? fromFile.replace(/^(?!\.\.\/)/, "./") : pathToFileURL(path).href;
}

function templateText(name: string): string {
  return readFileSync(join(PACKAGE_ROOT, "harness/commands/init/templates", name), "utf8");
}

function contentOf({ template, schema }: InitKind, file: string, text = templateText(template)): string {
  if (!schema) return text;
  const $schema = schemaReference(schema, file);
  if (extname(file).toLowerCase() !== ".json") return text.replace("{{schema}}", () => $schema);
  return `${JSON.stringify({ $schema, ...(parseSource(template, text).value as object) }, null, 2)}\n`;
}

const typed = (file: string): string => shellWord(asArgument(file));

/** The files that go beside `file`, each with its content. */
function companionsOf(kind: InitKind, file: string): { test?: string; twin?: string; contents: Map<string, string> } {
  const named = (suffix: string): string => file.replace(/\.\w+$/, `${suffix}$&`);
  const contents = new Map(kind.programs?.map((name) => [join(dirname(file), name), templateText(name)]));
  if (kind.twin) {
    const { suffix, from, to } = kind.twin;
    const text = templateText(kind.template).replace(from, to);
    return { twin: named(suffix), contents: contents.set(named(suffix), contentOf(kind, file, text)) };
  }
  if (!kind.test) return { contents };
  const specifier = JSON.stringify(`./${basename(file)}`);
  const text = templateText(kind.test).replace(`"./${kind.template}"`, () => specifier);
  return { test: named(".test"), contents: contents.set(named(".test"), text) };
}

/**
 * Writes an example that runs as it stands, to a new file or into a folder. It never overwrites.
 * Given `text`, it writes that in the place of the template, and nothing beside it.
 */
export function init(name: string, path = ".", text?: string): Scaffold {
  const kind = own(INIT_KINDS, name.toLowerCase());
  const kinds = Object.keys(INIT_KINDS);
  if (!kind) throw unknownChoice("kind", name, kinds, `The kinds are ${kinds.join(", ")}.`);
  if (/^https?:\/\//i.test(path)) throw new InputError("That is a URL, and not a file. Give an agent's with --url.");
  const isFolder = /[\\/]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());
  const file = isFolder ? join(path, kind.template) : path;
  if (!kind.extensions.includes(extname(file).toLowerCase())) {
    const message = `The ${name} must be in a file that ends in ${kind.extensions.join(" or ")}.`;
    throw new InputError([{ file, message, fix: `Use a name such as ${kind.template}.` }]);
  }
  if (text !== undefined) {
    writeNew(file, contentOf(kind, file, text));
    return { file, next: [`validate ${typed(file)}`, `${name.toLowerCase()} ${typed(file)}`] };
  }
  const { test, twin, contents } = companionsOf(kind, file);
  const existing = [file, ...contents.keys()].find((one) => existsSync(one));
  if (existing) throw taken(existing, kind.programs ? "Give another folder." : undefined);
  for (const [one, content] of [[file, contentOf(kind, file)] as const, ...contents]) writeNew(one, content);
  const others = [...contents.keys()].filter((one) => one !== test);
  const next = kind.next(typed(file), twin && typed(twin));
  return { file, ...(test && { test }), ...(others.length > 0 && { others }), next };
}

function taken(file: string, fix = "Give another name."): InputError {
  return new InputError([{ file, message: "It exists already, and was left as it is.", fix }]);
}

function writeNew(file: string, content: string): void {
  try {
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { flag: "wx" });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "EEXIST" ? taken(file) : fileError(file, error);
  }
}
