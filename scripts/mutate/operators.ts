// The small faults that can be put into a piece of syntax.
import { isStatement, type Node } from "@babel/types";

/** `text` stands in for the node. For a statement it is empty. */
export interface Change {
  operator: string;
  text: string;
}

type TextOf = (node: Node) => string;

const COMPARISONS: Record<string, string[]> = {
  "===": ["!=="],
  "!==": ["==="],
  "<": ["<=", ">="],
  "<=": ["<", ">"],
  ">": [">=", "<="],
  ">=": [">", "<"],
};
const ARITHMETIC: Record<string, string> = { "+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "**": "*" };
const LOGICAL: Record<string, string> = { "&&": "||", "||": "&&", "??": "&&" };
const ASSIGNMENTS: Record<string, string> = { "+=": "-=", "-=": "+=", "||=": "&&=", "&&=": "||=", "??=": "&&=" };
const OPPOSITES = new Map(
  ["some every", "min max", "find findLast", "findIndex findLastIndex", "startsWith endsWith"].flatMap((pair) => {
    const [one = "", other = ""] = pair.split(" ");
    return [[one, other] as const, [other, one] as const];
  }),
);
const REMOVABLE = ["filter", "slice", "sort", "toSorted", "reverse", "toReversed", "trim"];

const changes = (operator: string, ...texts: (string | undefined)[]): Change[] =>
  texts.flatMap((text) => (text === undefined ? [] : { operator, text }));

const isAndOr = (node: Node): boolean => node.type === "LogicalExpression" && node.operator !== "??";

function forcedConditions(node: Node, parent: Node): Change[] {
  // Forcing an operand the other way would only repeat a mutant of the whole condition.
  if (parent.type === "LogicalExpression" && isAndOr(parent))
    return changes("condition", String(parent.operator === "&&"));
  const isTest = "test" in parent && parent.test === node && parent.type !== "SwitchCase";
  const isComparison = node.type === "BinaryExpression" && node.operator in COMPARISONS;
  return isTest || isComparison || isAndOr(node) ? changes("condition", "true", "false") : [];
}

function changedCalls(call: Node, callee: Node, textOf: TextOf): Change[] {
  if (callee.type !== "MemberExpression" && callee.type !== "OptionalMemberExpression") return [];
  const method = callee.computed ? "" : textOf(callee.property);
  // `valueOf` does nothing, and keeps the short circuit.
  const without = `${textOf(callee.object)}${"optional" in callee && callee.optional ? "?.valueOf()" : ""}`;
  if (REMOVABLE.includes(method)) return changes("removed call", without);
  const opposite = OPPOSITES.get(method);
  const [target, rest] = [textOf(callee).slice(0, -method.length), textOf(call).slice(textOf(callee).length)];
  return changes("opposite call", opposite && `${target}${opposite}${rest}`);
}

function changedExpressions(node: Node, textOf: TextOf): Change[] {
  const joinedBy = (left: Node, right: Node) => (operator: string | undefined) =>
    operator && `(${textOf(left)}) ${operator} (${textOf(right)})`;
  switch (node.type) {
    case "BinaryExpression": {
      const by = joinedBy(node.left, node.right);
      return [
        ...changes("comparison", ...(COMPARISONS[node.operator] ?? []).map(by)),
        ...changes("arithmetic", by(ARITHMETIC[node.operator])),
      ];
    }
    case "LogicalExpression":
      return changes("logical", joinedBy(node.left, node.right)(LOGICAL[node.operator]));
    case "AssignmentExpression":
      return changes("assignment", joinedBy(node.left, node.right)(ASSIGNMENTS[node.operator]));
    case "UpdateExpression":
      return changes("arithmetic", textOf(node).replace(node.operator, node.operator === "++" ? "--" : "++"));
    case "UnaryExpression":
      return ["!", "-"].includes(node.operator) ? changes("negation", textOf(node.argument)) : [];
    case "BooleanLiteral":
      return changes("boolean", String(!node.value));
    case "NumericLiteral":
      return changes("number", String(node.value + 1));
    case "CallExpression":
    case "OptionalCallExpression":
      return changedCalls(node, node.callee, textOf);
    default:
      return [];
  }
}

export function changesTo(node: Node, parent: Node, textOf: TextOf): Change[] {
  if (!isStatement(node)) return [...forcedConditions(node, parent), ...changedExpressions(node, textOf)];
  const isRemovable =
    node.type === "ThrowStatement" || (node.type === "ExpressionStatement" && !textOf(node).startsWith("super("));
  return isRemovable ? changes("removed statement", "") : [];
}
