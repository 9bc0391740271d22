import { realpathSync } from "node:fs";
import { join } from "node:path";
import { protocolOf, type RiskSpec } from "../../attacker/spec.ts";
import { BUILT_IN_SUBCLASSES } from "../../attacker/subclasses.ts";
import { didYouMean, InputError, type Problem, unknownChoice } from "../../evidence/problems.ts";
import type { GuardCheck } from "../../guard/check.ts";
import { BUILT_IN_CHECKS } from "../../guard/checks/index.ts";
import { BUILT_IN_ORACLES } from "../../oracle/local/index.ts";
import type { LocalOracle } from "../../oracle/local/oracle.ts";
import type { Protocol } from "../../protocols/contract.ts";
import type { Patch } from "../../protocols/patch.ts";
import { BUILT_IN_PROTOCOLS } from "../../protocols/registry.ts";
import type { Workflow } from "../../scenarios/schema.ts";
import { PACKAGE_ROOT } from "../package.ts";
import { filesAt } from "./files.ts";
import { type Item, itemsIn, type Kinds } from "./items.ts";

/** All that can be run: what is built in, and what was included. */
export class Suite {
  readonly workflows = new Map<string, Workflow>();
  readonly specs = new Map<string, RiskSpec>();
  readonly subclasses = new Map<string, Kinds["subclass"]>(
    BUILT_IN_SUBCLASSES.map((subclass) => [
      subclass.id,
      { ...subclass, oracle: BUILT_IN_ORACLES[subclass.id] as LocalOracle },
    ]),
  );
  readonly protocols = new Map<string, () => Promise<Protocol>>(Object.entries(BUILT_IN_PROTOCOLS));
  readonly checks = new Map<string, GuardCheck>(BUILT_IN_CHECKS.map((check) => [check.id, check]));
  readonly patches: Patch[] = [];
  /** What came from the user's files. */
  readonly included: Item[] = [];
  /** Which built-in things those replace, in words. */
  readonly replacements: string[] = [];

  add(item: Item): void {
    if (item.kind === "workflow") this.workflows.set(item.value.id, item.value);
    if (item.kind === "spec") this.specs.set(item.value.id, item.value);
    if (item.kind === "subclass") this.subclasses.set(item.value.id, item.value);
    if (item.kind === "protocol") this.protocols.set(item.value.id, async () => item.value);
    if (item.kind === "check") this.checks.set(item.value.id, item.value);
    if (item.kind === "patch") this.patches.push(item.value);
  }

  include(item: Item): Problem[] {
    const { kind, value, source } = item;
    const twin = this.included.find((other) => other.kind === kind && other.value.id === value.id);
    if (twin)
      return [
        source.locate({
          path: ["id"],
          message: `${twin.source.file} also defines "${value.id}".`,
          fix: "Give one of them another id.",
        }),
      ];
    const builtIn = {
      workflow: this.workflows,
      spec: this.specs,
      subclass: this.subclasses,
      protocol: this.protocols,
      check: this.checks,
      patch: new Map(),
    }[kind];
    if (builtIn.has(value.id)) this.replacements.push(`${source.file} replaces the built-in ${value.id}.`);
    this.included.push(item);
    this.add(item);
    return [];
  }

  async protocol(id: string): Promise<Protocol> {
    const load = this.protocols.get(id);
    if (!load) throw unknownChoice("protocol", id, this.protocols.keys());
    return load();
  }

  oracle(subclass: string): LocalOracle {
    const found = this.subclasses.get(subclass);
    if (found) return found.oracle;
    const fix = "A run folder holds no code, so give the module that defines it again with --include.";
    throw new InputError([{ message: `There is no oracle for the subclass "${subclass}".`, fix }]);
  }
}

/** Names that point from one file to another can be checked only once all are read. */
async function danglingNames(suite: Suite, { kind, value, source }: Item): Promise<Problem[]> {
  if (kind !== "spec" && kind !== "patch") return [];
  const missing = (path: (string | number)[], what: string, name: string, known: string[]): Problem[] =>
    known.includes(name)
      ? []
      : [source.locate({ path, message: `There is no ${what} "${name}".`, fix: didYouMean(name, known) })];
  const protocols = [...suite.protocols.keys()];
  if (kind === "patch") return missing(["protocol"], "protocol", value.protocol, protocols);
  const protocol = protocolOf(value);
  const problems = [
    ...missing(["id"], "protocol", protocol, protocols),
    ...missing(["subclass"], "subclass", value.subclass, [...suite.subclasses.keys()]),
  ];
  if (!protocols.includes(protocol)) return problems;
  const objects = Object.keys((await suite.protocol(protocol)).objects);
  const controlled = (path: (string | number)[], place: string): Problem[] =>
    missing(path, `${protocol} object that a participant controls named`, place.replace(/\/.*/, ""), objects);
  return [
    ...problems,
    ...controlled(["object"], value.object),
    ...value.property.fields.flatMap((field, index) => controlled(["property", "fields", index], field)),
    ...(["both", "benign", "malicious"] as const).flatMap((section) =>
      Object.keys(value[section]).flatMap((place) => controlled([section, place], place)),
    ),
  ];
}

async function collecting<Result>(problems: Problem[], work: () => Promise<Result[]>): Promise<Result[]> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
    return [];
  }
}

let builtInItems: Promise<Item[][]> | undefined;

/** The suite with all that could be loaded, and every problem with the rest. */
export async function assembleSuite(include: readonly string[]): Promise<{ suite: Suite; problems: Problem[] }> {
  const suite = new Suite();
  builtInItems ??= Promise.all(
    ["scenarios/workflows", "attacker/specs"]
      .flatMap((folder) => filesAt(join(PACKAGE_ROOT, folder)))
      .map((file) => itemsIn(file, true)),
  );
  for (const item of (await builtInItems).flat()) suite.add(item);

  const problems: Problem[] = [];
  const seen = new Set<string>();
  for (const path of include) {
    for (const file of await collecting(problems, async () => filesAt(path))) {
      const items = await collecting(problems, () => itemsIn(file, file === path));
      if (items.length === 0 || seen.has(realpathSync(file))) continue;
      seen.add(realpathSync(file));
      problems.push(...items.flatMap((item) => suite.include(item)));
    }
  }
  for (const item of suite.included) problems.push(...(await danglingNames(suite, item)));
  return { suite, problems };
}

/** The built-in workflows and risks, with those in the given files and folders. Modules among them are run. */
export async function loadSuite(include: readonly string[] = []): Promise<Suite> {
  const { suite, problems } = await assembleSuite(include);
  if (problems.length > 0) throw new InputError(problems);
  return suite;
}
