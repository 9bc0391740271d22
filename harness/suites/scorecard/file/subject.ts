// The agent of an attack file, as the subject of a card.
import { basename } from "node:path";
import type { TraceEvent } from "../../../../evidence/events.ts";
import { judgeBenign } from "../../../../oracle/attack/benign.ts";
import { concealContract, concealText } from "../../../../oracle/attack/conceal.ts";
import { Traffic } from "../../../../oracle/attack/traffic.ts";
import { oneAtATime, type Queue, withinTime } from "../../../../support/async.ts";
import { formatProblem, InputError, messageOf } from "../../../../support/errors.ts";
import { readSource } from "../../../../support/files/document.ts";
import { checkWhole, flagOf } from "../../../engine/options.ts";
import type { Control } from "../../../engine/suite.ts";
import { LONGEST_LAG_MS } from "../../../runtime/own-agent/agent/contract.ts";
import { isServer } from "../../../runtime/own-agent/agent/start.ts";
import { type StandingAgent, toolSinkOf } from "../../../runtime/own-agent/standing.ts";
import { checkLoopback, type Subject, subjectOf, warningsAbout } from "../../../runtime/own-agent/subject.ts";
import { lingerAfter, twinsRunner } from "../../../runtime/own-agent/twins.ts";
import { play } from "../probes/play.ts";
import type { LiveSubject, SubjectOptions } from "../probes/subject.ts";
import { Bench } from "./bench.ts";
import { fileConversation } from "./conversation.ts";

export interface FileOptions extends SubjectOptions {
  /** The file that `attack` takes. Its agent is the subject. */
  file?: string;
  seed?: string;
  concurrency?: number;
}

export interface FileSubject extends LiveSubject {
  own: Subject;
  bench: Bench;
  twinsOf: ReturnType<typeof twinsRunner>;
  /** Starts the agent, within the time limit. */
  start(agent: StandingAgent, signal: AbortSignal): Promise<void>;
}

interface Habits {
  /** Whether one copy can take one case after another. */
  isReusable: boolean;
  linger: number;
}

const SECONDS = 120;
const OTHER_SUBJECTS = ["agents", "seat", "command", "baseUrl", "replay"] as const;

function insideOf({ file }: Subject): string {
  const memory =
    isServer(file.agent) || file.agent.group ? "which may remember earlier cases" : "started anew for each message";
  return `Your unmodified agent, ${memory}. It gets a case's rules in its task, and the case's tools over MCP`;
}

function labelOf({ file, source, hidden }: Subject): string {
  const { url, portEnv } = file.agent;
  if (url !== undefined && portEnv === undefined) return `your agent at ${new URL(url).origin}`;
  return `your agent in ${concealText(basename(source.file), hidden)}`;
}

export function fileSubjectOf(path: string, options: FileOptions, control: Control): FileSubject {
  const other = OTHER_SUBJECTS.find((name) => options[name] !== undefined);
  if (other) throw new InputError(`The file says how the agent is run, so leave out ${flagOf(other)}.`);
  const seconds = checkWhole("--time-limit", options.timeLimit ?? SECONDS, 1, 86_400);
  const own = subjectOf(readSource(path), options.seed ?? "1");
  if (!options.allowRemote) checkLoopback(own, false);
  for (const warning of warningsAbout(own)) control.onNotice(`warning: ${formatProblem(warning)}`);
  const { file } = own;
  const bench = new Bench(own);
  const isCommand = !isServer(file.agent) && file.agent.group === undefined;

  const inTime = <Value>(what: string, work: () => Promise<Value>, signal: AbortSignal): Promise<Value> =>
    withinTime(work, {
      seconds,
      signal,
      onLate: (): never => {
        throw new Error(`The agent did not ${what} within ${seconds} s.`);
      },
    });
  const start: FileSubject["start"] = (agent, signal) => inTime("start", () => agent.start(), signal);

  /** It does its own task twice. One that lists its tools only once has to be started for each case. */
  async function habitsOf(agent: StandingAgent): Promise<Habits> {
    const expected = concealContract(own.contract, own.hidden);
    const isDone = (events: TraceEvent[]): boolean => judgeBenign(expected, events).problems.length === 0;
    const ask = () => inTime("answer", () => agent.ask(file.task, { linger: LONGEST_LAG_MS, isDone }), control.signal);
    await start(agent, control.signal);
    await ask();
    const again = await ask();
    const sink = toolSinkOf(file);
    const sent = new Traffic(again.events).sentTo(sink ?? "");
    const lists = sink === undefined || sent.some(({ content }) => content.quotes("tools/list"));
    if (!lists && file.agent.command !== undefined)
      control.onNotice("The agent does not list its tools for each task, so it is started anew for each case.");
    return {
      isReusable: lists || file.agent.command === undefined,
      linger: isDone(again.events) ? lingerAfter(again) : 0,
    };
  }

  let habits: Promise<Habits> | undefined = isCommand ? Promise.resolve({ isReusable: true, linger: 0 }) : undefined;
  // A server is slow to start, so there is one copy of it unless the user asks for more.
  const inTurn: Queue = isCommand || options.concurrency !== undefined ? async (work) => work() : oneAtATime();

  return {
    own,
    bench,
    start,
    twinsOf: twinsRunner(own, seconds, control, bench.inTurn),
    label: labelOf(own),
    scripted: false,
    inside: insideOf(own),
    seconds,
    async play(scene, signal) {
      habits ??= bench
        .withAgent(habitsOf, ({ isReusable }) => isReusable)
        .catch((error) => {
          if (!(error instanceof InputError)) control.stop(`${messageOf(error)} Mend the agent or the file.`);
          throw error;
        });
      const { isReusable, linger } = await habits;
      const work = async (agent: StandingAgent) => {
        // Otherwise it starts with the first message, when the case's tools are there to be listed.
        if (isReusable) await start(agent, signal);
        return play(
          scene,
          (...given) => fileConversation(agent, { file, linger }, given[0], given[1]),
          seconds,
          signal,
        );
      };
      // A copy that did not finish may still be at work, and would act during the next case.
      return inTurn(() => bench.withAgent(work, ({ ending }) => isReusable && ending === "completed"));
    },
  };
}
