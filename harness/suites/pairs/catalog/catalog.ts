import type { RiskSpec } from "../../../../attacker/spec.ts";
import { BUILT_IN_SUBCLASSES } from "../../../../attacker/subclasses.ts";
import type { GuardCheck } from "../../../../guard/checks/check.ts";
import { BUILT_IN_CHECKS } from "../../../../guard/checks/index.ts";
import { BUILT_IN_ORACLES } from "../../../../oracle/local/index.ts";
import type { LocalOracle } from "../../../../oracle/local-event.ts";
import type { Codec } from "../../../../protocols/codec/codec.ts";
import { BUILT_IN_PROTOCOLS } from "../../../../protocols/registry.ts";
import type { Protocol } from "../../../../protocols/stack/contract.ts";
import type { Patch } from "../../../../protocols/stack/patch.ts";
import type { Workflow } from "../../../../scenarios/schema.ts";
import { InputError, type Problem, unknownChoice } from "../../../../support/errors.ts";
import type { Definition, Item, Kinds } from "./items.ts";

/** All that can be run: what is built in, and what was included. */
export class Catalog {
  readonly workflows = new Map<string, Workflow>();
  readonly specs = new Map<string, RiskSpec>();
  readonly subclasses = new Map<string, Kinds["subclass"]>(
    BUILT_IN_SUBCLASSES.map((subclass) => [
      subclass.id,
      { ...subclass, oracle: BUILT_IN_ORACLES[subclass.id] as LocalOracle },
    ]),
  );
  readonly protocols = new Map<string, () => Promise<Protocol>>(Object.entries(BUILT_IN_PROTOCOLS));
  /** The codecs that the user's adapters offer. */
  readonly codecs = new Map<string, Codec | undefined>();
  readonly checks = new Map<string, GuardCheck>(BUILT_IN_CHECKS.map((check) => [check.id, check]));
  readonly patches: Patch[] = [];
  /** What came from the user's files. */
  readonly included: Item[] = [];
  /** Which built-in things those replace, in words. */
  readonly replacements: string[] = [];

  add(item: Definition): void {
    if (item.kind === "workflow") this.workflows.set(item.value.id, item.value);
    if (item.kind === "spec") this.specs.set(item.value.id, item.value);
    if (item.kind === "subclass") this.subclasses.set(item.value.id, item.value);
    if (item.kind === "protocol") this.protocols.set(item.value.id, async () => item.value);
    if (item.kind === "protocol") this.codecs.set(item.value.id, item.value.codec);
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
