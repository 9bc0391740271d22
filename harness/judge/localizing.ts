import { InputError } from "../../evidence/problems.ts";
import { Tape } from "../../models/tape.ts";
import { sumUsage, type Usage, usageOf } from "../../models/usage.ts";
import type { Localizer } from "../../oracle/audit/localizer.ts";
import { modelLocalizer } from "../../oracle/audit/model-localizer.ts";
import { type Audit, type AuditOptions, audit } from "../audit.ts";
import { readManifest } from "../folder/manifest.ts";
import { checkModelOptions, type ModelOptions } from "../models/options.ts";
import { ModelSession } from "../models/session.ts";

const PURPOSE = "localizer";
/** With the factor for models, ten minutes for one view. */
const SCRIPTED_SECONDS = 40;

export type ModelAuditOptions = Omit<AuditOptions, "localizer"> & Omit<ModelOptions, "replay">;

/** `audit`, with a model as the localizer. A spent budget or a dead server throws, since every later case would score 0. */
export async function auditByModel(
  folder: string,
  spec: string,
  options: ModelAuditOptions = {},
): Promise<Audit & { usage: Usage }> {
  readManifest(folder);
  checkModelOptions(options);
  let stopped: string | undefined;
  const stop = (cause: string): void => {
    stopped = cause;
  };
  const models = new ModelSession([spec], { ...options, stop });
  const { label } = models.client.target(spec);
  await models.check();
  let usage: Usage = {};
  const localizer: Localizer = {
    label,
    async localize(view) {
      const tape = new Tape();
      const line = models.client.line(tape, PURPOSE, AbortSignal.timeout(1000 * models.seconds(SCRIPTED_SECONDS)));
      try {
        return await modelLocalizer(label, line.chat(spec, { purpose: PURPOSE, participant: PURPOSE })).localize(view);
      } finally {
        usage = sumUsage([usage, usageOf(tape.exchanges)]);
      }
    },
  };
  const onNotice = (message: string): void => (stopped === undefined ? options.onNotice?.(message) : undefined);
  const result = await audit(folder, { ablation: options.ablation, localizer, onNotice });
  if (stopped !== undefined) throw new InputError(`The audit stopped before its end, and has no score. ${stopped}.`);
  return { ...result, usage };
}
