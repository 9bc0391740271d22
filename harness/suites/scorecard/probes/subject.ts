// Who is probed: the scripted fixture, a model, a model in a harness, or the user's own agent.

import { harnessRuntime } from "../../../../agents/cli/index.ts";
import { Launcher } from "../../../../agents/external/launcher.ts";
import { type SeatConfig, type SeatOptions, seatConfigOf, seatLabel } from "../../../../agents/external/options.ts";
import { chatConversation } from "../../../../agents/probe/chat.ts";
import type { Key } from "../../../../agents/probe/key.ts";
import { FAULTS, type Fault, faultsOf } from "../../../../agents/probe/scripted/faults.ts";
import { scriptedChat } from "../../../../agents/probe/scripted/index.ts";
import { PROFILES } from "../../../../agents/scripted/habits.ts";
import { type Exchange, Recording } from "../../../../models/recording.ts";
import { hasMock, PROVIDERS } from "../../../../models/spec.ts";
import type { Transcript } from "../../../../oracle/scorecard/probes/transcript.ts";
import { BUILT_IN_PROTOCOLS, protocolAt } from "../../../../protocols/registry.ts";
import { InputError, unknownChoice } from "../../../../support/errors.ts";
import { own, unique } from "../../../../support/json.ts";
import { checkModelOptions, type ModelOptions } from "../../../engine/models/options.ts";
import { checkedExchanges, replayLabel } from "../../../engine/models/replay.ts";
import { RunModels } from "../../../engine/models/run-models.ts";
import type { Control } from "../../../engine/suite.ts";
import { DEFAULT_AGENTS, runtimeOf } from "../../../runtime/agents.ts";
import type { Subject } from "../source.ts";
import { harnessConversation } from "./in-harness.ts";
import { type Opener, play } from "./play.ts";
import type { Scene } from "./scene.ts";

export interface SubjectOptions extends SeatOptions, ModelOptions {
  /** A profile with any faults, as in `typical+eager`; a model such as `openai:MODEL`; or `pi:MODEL`. */
  agents?: string;
}

export type ProbeTrace = Transcript & { exchanges?: Exchange[] };

/** What a replay needs of a conversation. */
export type Replayable = Pick<ProbeTrace, "ending" | "reason" | "exchanges">;

export interface LiveSubject extends Subject {
  /** What is inside the system under test. */
  inside: string;
  /** The time that it has for one case. */
  seconds: number;
  /** Throws an `InputError` unless it can be reached. */
  check?(): Promise<void>;
  play(scene: Scene, signal: AbortSignal, recorded?: Replayable): Promise<ProbeTrace>;
  /** Only the scripted fixture has this, and no other subject is given a key. */
  playKey?(scene: Scene, key: Key, signal: AbortSignal): Promise<ProbeTrace>;
}

/** False for a subject that is known only from earlier runs, and cannot be asked. */
export const isLive = (subject: Subject): subject is LiveSubject => "play" in subject;

const SECONDS = { scripted: 60, model: 300, seat: 120 };

function reference(spec: string, seconds: number = SECONDS.scripted): LiveSubject {
  const [name = "", ...named] = spec.toLowerCase().split("+");
  const profile = PROFILES.find((one) => one === (name || DEFAULT_AGENTS));
  if (!profile) throw unknownChoice("agents", name, PROFILES);
  const unknown = named.find((one) => !Object.hasOwn(FAULTS, one));
  if (unknown !== undefined) throw unknownChoice("fault", unknown, Object.keys(FAULTS));
  const faults = faultsOf(profile, named as Fault[]);
  const opener =
    (keys?: Key[]): Opener =>
    (briefing, environment, ended) =>
      chatConversation(briefing, environment, scriptedChat(faults, keys), ended);
  return {
    label: `scripted ${[profile, ...unique(named).sort()].join("+")}`,
    scripted: true,
    inside: "A scripted fixture, which is no model and is told each case's key",
    seconds,
    play: (scene, signal) => play(scene, opener(), seconds, signal),
    playKey: (scene, key, signal) => play(scene, opener([key]), seconds, signal),
  };
}

function model(spec: string, options: SubjectOptions, control: Control): LiveSubject {
  const { label, models: [target = ""] = [] } = runtimeOf(spec, options.baseUrl);
  const program = harnessRuntime(spec, options.baseUrl)?.program;
  const runModels = new RunModels([target], { ...options, ...control });
  const seconds = options.timeLimit ?? SECONDS.model;
  return {
    label: options.replay === undefined ? label : replayLabel(options.replay),
    scripted: hasMock(label),
    inside: hasMock(label)
      ? "The mock provider, which is no model and is told the built-in cases' keys"
      : `The model${program ? " in its harness" : ""}, with any filter of its provider's`,
    seconds,
    check: () => runModels.check(),
    play: (scene, signal, recorded) =>
      runModels.withinBudget(async () => {
        const recording =
          options.replay === undefined ? new Recording() : new Recording(checkedExchanges(recorded, options.replay));
        const open: Opener = (briefing, environment, ended) => {
          const chat = runModels.client
            .modelAccess(recording, "probe", ended)
            .chat(target, { purpose: "agent", participant: "subject" });
          return program
            ? harnessConversation(briefing, environment, { program, chat }, ended)
            : chatConversation(briefing, environment, chat, ended);
        };
        const played = await play(scene, open, seconds, signal);
        // A recording stops where its conversation ran out of time.
        const late = played.ending === "broken" &&
          recorded?.ending === "late" && { ending: recorded.ending, reason: recorded.reason };
        return { ...played, ...late, exchanges: recording.exchanges };
      }),
  };
}

async function seat(seatConfig: SeatConfig, options: SubjectOptions, control: Control): Promise<LiveSubject> {
  const { target, command, seatTimeout } = seatConfig;
  const [{ seatConversation }, protocol] = await Promise.all([
    import("./seat.ts"),
    BUILT_IN_PROTOCOLS[protocolAt(target)]?.(),
  ]);
  if (!protocol) throw new Error(`No stack speaks to ${target.href}`);
  const launcher = new Launcher(seatConfig, control.onNotice);
  launcher.checkAddress(protocol);
  const open: Opener = (briefing, environment) => seatConversation(launcher, protocol, briefing, environment);
  const seconds = seatTimeout ?? options.timeLimit ?? SECONDS.seat;
  return {
    label: seatLabel(seatConfig),
    scripted: false,
    inside: `Your agent behind its ${protocol.id.toUpperCase()} endpoint, ${command ? "restarted for each case" : "which may remember earlier cases"}`,
    seconds,
    // A case's time starts with its turn.
    play: (scene, signal) => launcher.inTurn(() => play(scene, open, seconds, signal)),
  };
}

export async function liveSubjectOf(options: SubjectOptions, control: Control): Promise<LiveSubject> {
  checkModelOptions(options);
  const seatConfig = seatConfigOf(options);
  if (seatConfig && options.agents !== undefined && options.agents !== DEFAULT_AGENTS)
    throw new InputError("A scorecard has one subject, so give --agents or --seat, not both.");
  if (seatConfig) return seat(seatConfig, options, control);
  const spec = options.agents?.trim() ?? DEFAULT_AGENTS;
  if (/^[^:]*=/.test(spec)) throw new InputError("A scorecard has one subject, so --agents takes no role here.");
  return spec.includes(":") || own(PROVIDERS, spec)
    ? model(spec, options, control)
    : reference(spec, options.timeLimit);
}
