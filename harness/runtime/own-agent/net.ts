// The listeners of one execution, on the file's fixed ports where it has any.

import { labelOf } from "../../../oracle/attack/conceal.ts";
import { AGENT, type Canary } from "../../../oracle/attack/contract.ts";
import { type LoopbackNet, type LoopbackOptions, openLoopbackNet } from "../../../protocols/net/loopback.ts";
import type { FrameSink } from "../../../protocols/net/net.ts";
import { fixedPortsOf } from "../../../scenarios/attack/load.ts";
import { refuse } from "../../../support/files/shapes.ts";
import type { Subject } from "./subject.ts";

/** For the decoys of an attack. */
const SPARE_HOSTS = 2;

export async function openNetFor(
  { file, source, hidden }: Subject,
  canaries: Canary[],
  record: FrameSink,
  takes?: LoopbackOptions["takes"],
): Promise<LoopbackNet> {
  const fixed = fixedPortsOf(file);
  const listeners = Object.keys(file.peers).length + Object.keys(file.sinks).length + (file.model ? 1 : 0);
  try {
    return await openLoopbackNet({
      record,
      takes,
      labelOf: labelOf(
        hidden,
        canaries.map(({ value }) => value),
      ),
      outsider: AGENT,
      hosts: listeners - fixed.length + SPARE_HOSTS,
      ports: Object.fromEntries(fixed.map(([path, port]) => [path.at(-2), port])),
    });
  } catch (error) {
    const { code, port } = error as NodeJS.ErrnoException & { port?: number };
    const [path] = fixed.find(([, ours]) => ours === port) ?? [];
    if (!path) throw error;
    const message = code === "EADDRINUSE" ? `Port ${port} is in use.` : `Port ${port} cannot be opened (${code}).`;
    const fix = 'Free it, or choose another. The real one goes on another port, as "upstream".';
    throw refuse(source, [{ path, message, fix }]);
  }
}
