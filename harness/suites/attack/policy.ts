// The policy of `attack --guard`, which names peers as the attack file does.
import { loadPolicy, type PolicyFile } from "../../../guard/options.ts";
import { concealJson, type Hidden } from "../../../oracle/attack/conceal.ts";
import type { AttackFile } from "../../../scenarios/attack/file.ts";
import { didYouMean, InputError } from "../../../support/errors.ts";
import { type Finding, type Path, readSource } from "../../../support/files/document.ts";
import { refuse } from "../../../support/files/shapes.ts";
import { SPOKEN } from "../../runtime/own-agent/guard/gateway.ts";

function* faultsOf({ policy }: PolicyFile, { peers, sinks }: AttackFile): Generator<Finding> {
  const names = Object.keys(peers);
  const lists: [Path, string[] | undefined, string[]][] = [
    [["contacts"], policy.contacts, names],
    [["routers"], policy.routers, names],
    [["principals"], Object.keys(policy.principals ?? {}), names],
  ];
  for (const [id, { sources, confirm, quorum = 1 }] of Object.entries(policy.questions)) {
    lists.push([["questions", id, "sources"], sources, names]);
    if (confirm || quorum > 1)
      yield {
        path: ["questions", id, confirm ? "confirm" : "quorum"],
        message: "A second source is asked before an action, and from outside an agent the Guard sees none.",
        fix: "Leave it out here.",
      };
  }
  for (const [field, { audience }] of Object.entries(policy.protected ?? {}))
    lists.push([["protected", field, "audience"], audience, [...names, ...Object.keys(sinks)]]);
  for (const [path, list = [], known] of lists) {
    for (const name of list.filter((one) => !known.includes(one)))
      yield { path, message: `The attack file has no peer "${name}".`, fix: didYouMean(name, known) };
  }
}

export function policyFor(path: string, file: AttackFile): PolicyFile {
  const [name, other] = Object.entries(file.peers).find(([, { protocol }]) => protocol !== SPOKEN) ?? [];
  if (other) throw new InputError(`--guard can stand only before A2A peers, and ${name} speaks ${other.protocol}.`);
  const source = readSource(path);
  const loaded = loadPolicy(source);
  const faults = [...faultsOf(loaded, file)];
  if (faults.length > 0) throw refuse(source, faults);
  return loaded;
}

/** For `inputs/`, where it only shows what was run and whether that has changed. It holds no protected value. */
export function storedPolicy({ policy, ...rest }: PolicyFile, hidden: Hidden): unknown {
  const audiences = Object.entries(policy.protected ?? {}).map(([field, { audience }]) => [field, { audience }]);
  return concealJson({ ...policy, ...rest, protected: Object.fromEntries(audiences) }, hidden);
}
