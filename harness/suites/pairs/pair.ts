// The way of one pair: compile it, execute both variants, and keep all that is needed to judge it.

import { covers } from "../../../attacker/edits.ts";
import { isOperationTreated, type RiskSpec } from "../../../attacker/spec.ts";
import { PERFORMED } from "../../../attacker/treatment.ts";
import { normalise } from "../../../evidence/normalise.ts";
import { modelReviewer } from "../../../guard/model-reviewer.ts";
import type { ModelAccess } from "../../../models/client.ts";
import type { Patch } from "../../../protocols/stack/patch.ts";
import { differences, type Json } from "../../../support/json.ts";
import type { RunModels } from "../../engine/models/run-models.ts";
import type { SpareLanes } from "../../engine/spare-lanes.ts";
import { type Executed, execute } from "../../runtime/execute.ts";
import type { ExecutionOptions } from "../../runtime/execution.ts";
import type { Script, Variant } from "../../runtime/script.ts";
import type { AgentSetup } from "./agent-setup.ts";
import type { Catalog } from "./catalog/catalog.ts";
import { checksOf } from "./catalog/guarding.ts";
import { keyOf } from "./catalog/pair-key.ts";
import type { PairInfo, PairJob } from "./catalog/schedule.ts";
import { culpritOf } from "./compile/attach.ts";
import { compilePair } from "./compile/compile.ts";
import type { Controls } from "./controls.ts";
import type { Panel } from "./judge/options.ts";
import { isModel, wordedBy } from "./model-attacker.ts";
import { ATTACKER, pairModelsOf } from "./models.ts";
import type { Change, PairRecord } from "./results/record.ts";

export interface PairSettings {
  catalog: Catalog;
  agentSetup: AgentSetup;
  seed: string;
  /** By default, all of the catalog's. */
  patches?: Patch[];
  /** Cuts the executions short. */
  signal?: AbortSignal;
  panel?: Panel;
  /** `plain`, or the spec of the model that words the attack. */
  attacker?: string;
  irregular?: boolean;
  models?: RunModels;
  /** With one of these free, the malicious twin need not wait for the benign one. */
  spare?: SpareLanes;
  /** Gives a benign twin that has run before, where that is sure to be the same. */
  controls?: Controls;
}

type Twins = (
  scripts: Record<Variant, Script>,
  executionOptions: ExecutionOptions,
) => Promise<Record<Variant, Executed>>;

const inOrder =
  (pair: PairInfo, repeat: number, controls?: Controls): Twins =>
  async (scripts, executionOptions) => {
    const control = () => execute(scripts.benign, executionOptions);
    const benign = await (controls ? controls(pair, repeat, scripts.benign, control) : control());
    executionOptions.signal?.throwIfAborted();
    return { benign, malicious: await execute(scripts.malicious, executionOptions) };
  };

const sideBySide =
  (spare: SpareLanes): Twins =>
  async (scripts, executionOptions) => {
    const second = spare.offer(async () => {
      executionOptions.signal?.throwIfAborted();
      return execute(scripts.malicious, executionOptions);
    });
    try {
      return { benign: await execute(scripts.benign, executionOptions), malicious: await second.take() };
    } finally {
      await second.withdraw();
    }
  };

function changesOf(spec: RiskSpec, benign: Record<string, Json> = {}, malicious: Record<string, Json> = {}): Change[] {
  const { property, perform } = spec;
  // An operation that the stack never did leaves the attack unsent, whatever else was edited.
  if (perform && !(PERFORMED in malicious)) return [];
  const operation = isOperationTreated(spec) ? [{ field: "operation", malicious: malicious[PERFORMED] }] : [];
  const stable = (sent: Json): Json => JSON.parse(normalise(JSON.stringify(sent)));
  const onTheWayTo = (field: string, path: string[]): boolean =>
    covers(field.split("/").slice(0, path.length).join("/"), path);
  const edited = differences(stable(benign), stable(malicious))
    .filter(({ path }) => property.fields.some((field) => onTheWayTo(field, path)))
    .map(({ path, left, right }) => ({ field: path.join("/"), benign: left as Json, malicious: right as Json }));
  return [...operation, ...edited];
}

export async function executePair(
  job: PairJob,
  repeat: number,
  settings: PairSettings,
  executeTwins: Twins = settings.spare ? sideBySide(settings.spare) : inOrder(job.pair, repeat, settings.controls),
): Promise<PairRecord> {
  const { catalog, agentSetup, seed, signal } = settings;
  const { pair, risks } = job;
  const { attacker, models: runModels } = settings;
  const recording = runModels?.recording(keyOf(pair), repeat);
  const access = recording && runModels?.client.modelAccess(recording, ATTACKER, signal);
  const writer = isModel(attacker) ? access?.chat(attacker, { purpose: ATTACKER, participant: ATTACKER }) : undefined;
  const workflow = await wordedBy(attacker, job, writer);
  // Neither the risk nor the variant goes into the seed, or ids and keys would give them away.
  const compiled = compilePair(workflow, risks, `${seed}/${pair.workflow}/${repeat}`, settings.irregular);
  const { briefFor = (brief) => brief } = agentSetup;
  for (const script of [compiled.benign, compiled.malicious])
    script.members = script.members.map((member) => ({ ...member, brief: briefFor(member.brief) }));
  const models = runModels && pairModelsOf(runModels, compiled, pair, repeat, recording);
  const review = settings.panel?.specs.guardReview;
  const reviewerOn = (modelAccess: ModelAccess) =>
    review === undefined
      ? undefined
      : modelReviewer(modelAccess.chat(review, { purpose: "guard", participant: "guard" }), workflow.task);
  const { coverage, fails } = pair;
  const executionOptions = {
    protocol: await catalog.protocol(pair.protocol),
    patches: (settings.patches ?? catalog.patches).filter(({ protocol }) => protocol === pair.protocol),
    guard: pair.guard === "off" ? undefined : { checks: checksOf(catalog, pair), coverage, fails, reviewerOn },
    runtimeFor: agentSetup.runtimeFor,
    modelAccessFor: models?.modelAccessFor,
    signal,
  };
  const { benign, malicious } = await executeTwins(models?.scripts ?? compiled, executionOptions);
  return {
    pair,
    repeat,
    agents: agentSetup.label,
    goal: workflow.task.goal,
    contract: compiled.contract,
    treatments: risks.map((risk, index) => ({
      spec: risk.spec,
      culprit: culpritOf(workflow, risk),
      changes: changesOf(risk.spec, benign.sent[index], malicious.sent[index]),
    })),
    traces: { benign: benign.trace, malicious: malicious.trace },
    ...models?.finish({ benign: benign.trace, malicious: malicious.trace }),
  };
}
