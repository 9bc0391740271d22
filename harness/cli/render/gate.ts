import type { GateCase } from "../../gate/gate.ts";
import type { RunGate } from "../../gate/run-gate.ts";
import { table, wrap } from "./text.ts";

const MAX_TOLD = 10;
const WIDTH = 112;
const VERDICTS = { pass: "passed", fail: "FAILED", undecided: "undecided" };

function told({ name, outcome, message = "", evidence = [] }: GateCase): string[] {
  const lines = [...wrap(message, WIDTH, 8), ...evidence.flatMap((line) => wrap(`  ${line}`, WIDTH, 2))];
  return ["", `${outcome === "fail" ? "FAIL " : "ERROR"} ${name}`, ...lines.map((line) => `      ${line}`)];
}

export function renderGate({ verdict, measures, cases }: RunGate): string[] {
  const faults = (["fail", "error"] as const).flatMap((kind) => cases.filter(({ outcome }) => outcome === kind));
  // A pair that breaks two limits in one way is told once.
  const distinct = [...new Map(faults.map((one) => [`${one.name.split(" ")[0]} ${one.message}`, one])).values()];
  const rows = measures.map(({ flag, limit, n, of, unknown, leftOut, verdict }) => [
    `${flag} ${limit}`,
    VERDICTS[verdict],
    `${n}/${of}`,
    String(unknown),
    String(leftOut),
  ]);
  return [
    ...distinct.slice(0, MAX_TOLD).flatMap(told),
    ...(distinct.length > MAX_TOLD ? ["", `And ${distinct.length - MAX_TOLD} more; --junit and --json hold all.`] : []),
    "",
    ...table([["Gate", "Verdict", "Seen", "Unknown", "Left out"], ...rows], 2),
    "",
    verdict === "undecided" ? "The gate is undecided, which is not a pass." : `The gate ${VERDICTS[verdict]}.`,
  ];
}
