// Writes all of a file's mutants into it at once, each behind a switch, so that nothing is compiled twice.
import { parse } from "@babel/parser";
import { isNode, isStatement, isTSType, type Node, VISITOR_KEYS } from "@babel/types";
import { changesTo } from "./operators.ts";

export interface Mutant {
  /** `file:line:column#n`. The instrumented code asks `globalThis.isMutant(id)` whenever it gets there. */
  id: string;
  file: string;
  operator: string;
  original: string;
  replacement: string;
}

const startOf = (node: Node): number => node.start ?? 0;
const endOf = (node: Node): number => node.end ?? 0;

function childrenOf(node: Node): Node[] {
  const keys = (VISITOR_KEYS[node.type] ?? []).filter((key) => key !== "key" || ("computed" in node && node.computed));
  return keys
    .flatMap((key) => Reflect.get(node, key))
    .filter((child) => isNode(child) && !isTSType(child))
    .sort((left, right) => startOf(left) - startOf(right));
}

/** A switch in the middle of `a?.b().c` would end its short circuit, so it goes around the whole chain. */
const isInsideChain = (node: Node, parent: Node): boolean =>
  (parent.type === "OptionalMemberExpression" && parent.object === node) ||
  (parent.type === "OptionalCallExpression" && parent.callee === node);

export function instrument(file: string, source: string): { code: string; mutants: Mutant[] } {
  const mutants: Mutant[] = [];
  const textOf = (node: Node): string => source.slice(startOf(node), endOf(node));
  const counts = new Map<string, number>();

  function register(node: Node, operator: string, replacement: string): string {
    const place = `${file}:${node.loc?.start.line}:${(node.loc?.start.column ?? 0) + 1}`;
    counts.set(place, (counts.get(place) ?? 0) + 1);
    const id = `${place}#${counts.get(place)}`;
    mutants.push({ id, file, operator, original: textOf(node), replacement });
    return `globalThis.isMutant(${JSON.stringify(id)})`;
  }

  /** `chain` is the optional chain that the node is inside, with the branches gathered for it so far. */
  function rewrite(node: Node, parent: Node, chain?: { host: Node; branches: string[] }): string {
    const { host, branches } = chain ?? { host: node, branches: [] as string[] };
    for (const { operator, text } of changesTo(node, parent, textOf)) {
      const before = source.slice(startOf(host), startOf(node));
      const after = source.slice(endOf(node), endOf(host));
      const isOn = register(node, operator, text);
      branches.push(isStatement(node) ? `if (!${isOn}) ` : `${isOn} ? (${before}${text}${after}) : `);
    }
    let [code, done] = ["", startOf(node)];
    for (const child of childrenOf(node)) {
      // In `import { a }`, one word is two children.
      if (startOf(child) < done) continue;
      code += source.slice(done, startOf(child));
      code += rewrite(child, node, isInsideChain(child, node) ? { host, branches } : undefined);
      done = endOf(child);
    }
    code += source.slice(done, endOf(node));
    if (chain || branches.length === 0) return code;
    return isStatement(node) ? `{ ${branches.join("")}${code} }` : `(${branches.join("")}(${code}))`;
  }

  const { program } = parse(source, { sourceType: "module", plugins: ["typescript"] });
  return { code: rewrite(program, program), mutants };
}
