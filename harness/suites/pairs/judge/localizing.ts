import { type Exchange, Recording } from "../../../../models/recording.ts";
import { sumUsage, type Usage, usageOf } from "../../../../models/usage.ts";
import type { Localizer } from "../../../../oracle/audit/localizer.ts";
import { modelLocalizer } from "../../../../oracle/audit/model-localizer.ts";
import { InputError, messageOf } from "../../../../support/errors.ts";
import { difference } from "../../../engine/identity.ts";
import { checkModelOptions, type ModelOptions } from "../../../engine/models/options.ts";
import { RunModels } from "../../../engine/models/run-models.ts";
import { flagOf } from "../../../engine/options.ts";
import { shellWord } from "../../../output/command-here.ts";
import { readManifest } from "../../../store/manifest.ts";
import { type Audit, type AuditOptions, audit } from "../audit.ts";
import { type Head, LocalizerRecording, readHead, startRecording } from "./localizer-recording.ts";

const PURPOSE = "localizer";
/** With the factor for models, ten minutes for one view. */
const SCRIPTED_SECONDS = 40;

export interface ModelAuditOptions extends Omit<AuditOptions, "localizer">, ModelOptions {
  /** A new folder for the localizer's exchanges, which `replay` takes. Without one, they are not kept. */
  out?: string;
  /** Go on with the recording in `out`, and ask only what it lacks. */
  resume?: boolean;
}

function checkSame(folder: string, recorded: Partial<Head>, given: Partial<Head>): void {
  for (const name of Object.keys(given) as (keyof Head)[]) {
    if (recorded[name] !== given[name])
      throw new InputError([{ file: folder, message: difference(flagOf(name), recorded[name], given[name]) }]);
  }
}

/** A view on which the server failed or fell silent is put again when the audit is resumed. */
function wasHeard(exchanges: Exchange[] = []): boolean {
  const last = exchanges.at(-1);
  return last !== undefined && ("said" in last || last.failure !== "unavailable");
}

/** `audit`, with a model as the localizer. A spent budget or a dead server throws, since every later case would score 0. */
export async function auditByModel(
  folder: string,
  given: string,
  options: ModelAuditOptions = {},
): Promise<Audit & { usage: Usage }> {
  const { out, resume, replay, temperature, maxOutput, reasoningEffort } = options;
  if (replay !== undefined && (out !== undefined || resume))
    throw new InputError("--replay asks no model and records nothing, so leave out --out and --resume.");
  if (resume && out === undefined) throw new InputError("--resume needs --out, with the folder of the recording.");
  readManifest(folder);
  checkModelOptions(options);
  let stopped: string | undefined;
  const stop = (cause: string): void => {
    stopped ??= cause;
  };
  const models = new RunModels([given], { ...options, stop });
  const { spec, label } = models.client.target(given);
  const replayed = replay === undefined ? undefined : readHead(replay);
  if (replay !== undefined) checkSame(replay, { localizer: replayed?.localizer.split(" ")[0] }, { localizer: spec });
  const ablation = options.ablation !== false && replayed?.ablation !== false;
  const head = { localizer: label, temperature, maxOutput, reasoningEffort, ablation };
  if (resume && out !== undefined) checkSame(out, readHead(out), head);
  await models.check();
  if (!resume && out !== undefined) startRecording(out, { ...head, ...(ablation && { policyView: true }) });

  const place = replay ?? out;
  const stored = place === undefined ? undefined : new LocalizerRecording(place);
  let usage: Usage = {};
  const localizer: Localizer = {
    label: replayed ? `replay of ${replayed.localizer}` : label,
    async localize(view) {
      if (stopped !== undefined) throw new Error(stopped);
      const { recorded, save } = stored?.next(view) ?? {};
      if (replayed && !recorded) throw new Error("The recording has no answer for these logs.");
      const kept = replayed || wasHeard(recorded) ? recorded : undefined;
      const recording = new Recording(kept);
      const modelAccess = models.client.modelAccess(
        recording,
        PURPOSE,
        AbortSignal.timeout(1000 * models.seconds(SCRIPTED_SECONDS)),
      );
      try {
        return await modelLocalizer(label, modelAccess.chat(spec, { purpose: PURPOSE, participant: PURPOSE })).localize(
          view,
        );
      } finally {
        usage = sumUsage([usage, usageOf(recording.exchanges)]);
        try {
          if (!kept && stopped === undefined) save?.(recording);
        } catch (error) {
          stop(messageOf(error));
        }
      }
    },
  };
  const onNotice = (message: string): void => (stopped === undefined ? options.onNotice?.(message) : undefined);
  const policyView = place === undefined || readHead(place).policyView === true;
  const result = await audit(folder, { ablation, policyView, localizer, onNotice });
  if (stopped === undefined) return { ...result, usage };
  const message = `The audit stopped before its end, and has no score. ${stopped.replace(/\.?$/, ".")}`;
  throw new InputError([{ message, fix: out && `Its answers are kept. Go on with --out ${shellWord(out)} --resume.` }]);
}
