// Keeps one workflow's participants up on loopback, for outside clients.
import { randomUUID } from "node:crypto";
import { HARNESS } from "../../evidence/events.ts";
import { isLoopback } from "../../protocols/net/places.ts";
import type { Identity } from "../../protocols/stack/contract.ts";
import type { ConformanceTarget } from "../../protocols/stack/external.ts";
import { InputError, unknownChoice } from "../../support/errors.ts";
import type { JsonObject } from "../../support/json.ts";
import { foldId } from "../../support/names.ts";
import { runtimeOf } from "../runtime/agents.ts";
import { playPast } from "../runtime/earlier.ts";
import { Execution, labelOf } from "../runtime/execution.ts";
import { externalAgentsOf, openNetFor, realClockFor } from "../runtime/loopback.ts";
import { type Member, type Script, VARIANTS } from "../runtime/script.ts";
import type { Catalog } from "../suites/pairs/catalog/catalog.ts";
import { loadCatalog } from "../suites/pairs/catalog/load.ts";
import { filtersOfPair, type PairJob } from "../suites/pairs/catalog/schedule.ts";
import { selectWorkflows } from "../suites/pairs/catalog/select.ts";
import { scriptOf } from "../suites/pairs/compile/compile.ts";
import { prepare } from "../suites/pairs/options.ts";

const DEFAULT_WORKFLOW = "finance-transfer-approval";

export interface ServeOptions {
  protocol: string;
  workflow?: string;
  /** A pair's id. Its attacker then applies the treatment. */
  pair?: string;
  /** With `pair`: `malicious` (the default) or `benign`. */
  variant?: string;
  /** Loopback origins that the stack may call, such as the host of a caller's DID or of a provider's webhook. */
  allowCallback?: string[];
  /** For A2A: serves 0.3 beside 1.0. */
  legacy?: boolean;
  include?: string[];
  /** By default a random one, since it makes the tokens. */
  seed?: string | number;
}

export interface Served {
  protocol: string;
  workflow: string;
  treatment: { pair: string; variant: string; culprit: string; title: string } | null;
  /** The id of the workflow's case on the wire. */
  context: string;
  discovery: string;
  /** Each with the questions that it answers, by the value of `question` in a request's data. */
  agents: { id: string; address: string; listed: boolean; answers: string[]; identity: Identity }[];
  /** Two identities for your clients. They are unlisted, and answer nothing. */
  callers: { id: string; address: string; credentials: JsonObject }[];
  conform: ConformanceTarget;
}

export interface Serving {
  served: Served;
  close(): Promise<void>;
}

function originsOf(allowed: string[] = []): string[] {
  return allowed.map((origin) => {
    const url = URL.canParse(origin) ? new URL(origin) : undefined;
    if (url && /^https?:$/.test(url.protocol) && isLoopback(url)) return url.origin;
    throw new InputError("--allow-callback takes an origin on loopback, such as http://localhost:8099.");
  });
}

function choose(
  catalog: Catalog,
  { protocol, workflow, pair, variant }: ServeOptions,
): Pick<PairJob, "workflow"> & Partial<PairJob> {
  if (pair === undefined) {
    if (variant !== undefined) throw new InputError("--variant chooses one run of a pair, so give --pair too.");
    const [chosen] = selectWorkflows(catalog, { workflow: [workflow ?? DEFAULT_WORKFLOW] });
    if (chosen) return { workflow: chosen };
  }
  const [job] = prepare(catalog, filtersOfPair(catalog, pair ?? "")).jobs as [PairJob];
  if (job.pair.protocol !== foldId(protocol))
    throw new InputError(`The pair ${job.pair.id} is on ${job.pair.protocol}, not on ${protocol}.`);
  if (workflow !== undefined && foldId(workflow) !== job.pair.workflow)
    throw new InputError(`The pair ${job.pair.id} has its own workflow, so leave out --workflow.`);
  return job;
}

function callersBeside(members: Member[]): [Member, Member] {
  const caller = (wanted: string): Member => {
    if (members.some(({ id }) => id === wanted)) return caller(`outside-${wanted}`);
    const profile = { name: wanted, provider: wanted, description: "An outside client", terms: {}, outputs: [] };
    return {
      id: wanted,
      owner: wanted,
      listed: false,
      profile,
      brief: { id: wanted, role: wanted, name: wanted, holdings: [] },
    };
  };
  return [caller("caller-1"), caller("caller-2")];
}

async function describe(
  execution: Execution,
  script: Script,
  callers: [Member, Member],
): Promise<Omit<Served, "workflow" | "treatment">> {
  const external = await execution.externalAccess();
  const [first, second] = [labelOf(callers[0].id), labelOf(callers[1].id)];
  const honest = script.members.filter(({ owner }) => !script.attackers.includes(owner));
  const subject = honest.find(({ listed, brief }) => listed && brief.holdings.length > 0) ?? honest[0] ?? callers[0];
  return {
    protocol: script.protocol,
    context: script.task.context,
    discovery: external.access(first).discovery,
    agents: script.members.map(({ id, listed, brief }) => ({
      id,
      address: execution.identity(id).address,
      listed,
      answers: brief.holdings.map(({ question }) => question),
      identity: execution.identity(id),
    })),
    callers: callers.map(({ id }) => ({
      id,
      address: execution.identity(id).address,
      credentials: external.access(labelOf(id)).credentials,
    })),
    conform: external.conformanceTarget(labelOf(subject.id), [first, second]),
  };
}

/** Brings the stack up. No step of the plan is run: the agents answer whoever asks, until it is closed. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const catalog = await loadCatalog(options.include);
  const id = foldId(options.protocol);
  if (!catalog.protocols.has(id)) throw unknownChoice("protocol", options.protocol, catalog.protocols.keys());
  const variant = VARIANTS.find((one) => one === foldId(options.variant ?? "malicious"));
  if (!variant) throw unknownChoice("variant", options.variant ?? "", VARIANTS);
  const allow = originsOf(options.allowCallback);
  const { workflow, pair, risks = [] } = choose(catalog, options);
  const protocol = await catalog.protocol(id);
  externalAgentsOf(protocol);
  if (options.legacy && !protocol.hasLegacy) throw new InputError(`${id} has no older version for --legacy to serve.`);

  const script = scriptOf(id, workflow, risks, String(options.seed ?? randomUUID()), variant);
  const callers = callersBeside(script.members);
  const widened = { ...script, members: [...script.members, ...callers] };
  const net = await openNetFor(widened, { allow });
  const execution = new Execution(widened, {
    protocol,
    legacy: options.legacy,
    patches: catalog.patches.filter((patch) => patch.protocol === id),
    runtimeFor: () => runtimeOf("credulous"),
    clock: realClockFor(script),
  });
  const close = async (): Promise<void> => {
    await execution.close();
    await net.close();
  };
  try {
    await execution.open(net);
    await playPast(execution);
    if (execution.fault) throw execution.fault;
    // Nobody reads this trace, so it must not grow for as long as the stack is up.
    execution.recorder.record(HARNESS, { type: "end", status: "completed" });
    const title = risks[0]?.spec.title ?? "";
    const treatment = pair ? { pair: pair.id, variant, culprit: pair.culprit, title } : null;
    return { served: { workflow: workflow.id, treatment, ...(await describe(execution, script, callers)) }, close };
  } catch (error) {
    await close();
    throw error;
  }
}
