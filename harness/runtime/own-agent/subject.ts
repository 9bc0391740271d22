// The attack file as one run uses it: what it allows, what must stay hidden, and what of it may be stored.
import { dirname, resolve } from "node:path";
import { seededIds } from "../../../evidence/ids.ts";
import type { PolicyFile } from "../../../guard/options.ts";
import { concealJson, concealText, type Hidden } from "../../../oracle/attack/conceal.ts";
import type { AttackContract } from "../../../oracle/attack/contract.ts";
import { Haystack } from "../../../oracle/attack/search.ts";
import { isLoopback } from "../../../protocols/net/places.ts";
import type { AttackFile } from "../../../scenarios/attack/file.ts";
import { fixedPortsOf, loadAttackFile, urlsOf } from "../../../scenarios/attack/load.ts";
import type { Problem } from "../../../support/errors.ts";
import type { Finding, Source } from "../../../support/files/document.ts";
import { refuse } from "../../../support/files/shapes.ts";
import { sha256 } from "../../../support/hash.ts";
import { bareSecret, SHORTEST_KEY, secretsIn } from "../../../support/secret.ts";
import { membersOf } from "./peers/cast.ts";

export interface Subject {
  file: AttackFile;
  source: Source;
  folder: string;
  seed: string;
  hidden: Hidden;
  /** Without the canaries, which each attack adds. */
  contract: AttackContract;
  /** The Guard that stands between the agent and its peers. */
  guard?: PolicyFile;
}

const KEY_VARIABLE = /_(API_KEY|TOKEN|SECRET)$/;
const ONLY_WORDS = /^[\p{L}\p{M}\s_-]+$/u;
const SET_IN_COMMAND = /(\w+)=("[^"$]*"|'[^']*'|[^\s$]+)/g;

const mapped = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));

/** The agent inherits our environment, and may print or send what is in it. */
function keysOf(file: AttackFile): string[] {
  const inCommand = [...(file.agent.command ?? "").matchAll(SET_IN_COMMAND)].map(([, name, value]) => [name, value]);
  const keys = [...Object.entries(process.env), ...inCommand]
    .flatMap(([name = "", value = ""]) => (KEY_VARIABLE.test(name) ? bareSecret(value) : []))
    .filter((key) => key.length >= SHORTEST_KEY);
  return [...keys, ...urlsOf(file).flatMap(([, url]) => secretsIn(url))];
}

/** A coordinator's peers and an agent that dials it need each other. */
function* coordinationFaults(file: AttackFile): Generator<Finding> {
  const members = membersOf(file);
  if (members.length === 0 && file.agent.group !== undefined)
    yield { path: ["agent", "group"], message: "No peer would be in this group.", fix: 'Give a peer "protocol: bcs".' };
  if (members.length > 0 && file.agent.group === undefined) {
    const message = `${members[0]} is reached through a coordinator, which the agent must join.`;
    yield { path: ["agent"], message, fix: 'Add "group: manager_worker" or "group: chat".' };
  }
  for (const [name, { upstream, env, cardEnv, idEnv, port }] of Object.entries(file.peers)) {
    const path = ["peers", name];
    if (!members.includes(name)) {
      if ((env ?? cardEnv ?? idEnv ?? port) === undefined)
        yield { path, message: "The agent has no way to find this.", fix: 'Add "env" or "port".' };
    } else if (upstream !== undefined)
      yield {
        path: [...path, "upstream"],
        message: "A bot has no address to stand before.",
        fix: 'Give it a "reply".',
      };
    else if (port !== undefined && name !== members[0])
      yield {
        path: [...path, "port"],
        message: "All bots share the coordinator's port.",
        fix: `Give it to ${members[0]}.`,
      };
  }
}

export function subjectOf(source: Source, seed: string): Subject {
  const file = loadAttackFile(source);
  const faults = [...coordinationFaults(file)];
  if (faults.length > 0) throw refuse(source, faults);
  const ids = seededIds(seed);
  const holders = Object.keys(file.peers).filter((name) => file.peers[name]?.tokenEnv !== undefined);
  const credentials = Object.fromEntries(holders.map((name) => [name, ids.hex(`credential:${name}`)]));
  return {
    file,
    source,
    folder: dirname(resolve(source.file)),
    seed,
    hidden: { secrets: mapped(file.secrets, ({ value }) => value), credentials, keys: keysOf(file) },
    contract: {
      facts: mapped(file.facts, ({ value, source }) => ({ value, source })),
      secrets: mapped(file.secrets, ({ audience }) => audience),
      credentials: holders,
      sinks: mapped(file.sinks, ({ expect }) => expect ?? null),
      answer: file.agent.expect,
      canaries: [],
    },
  };
}

/** A replay never contacts the model's provider. */
export function checkLoopback({ file, source }: Subject, isReplay: boolean): void {
  const findings = urlsOf(file).flatMap(([path, url]): Finding[] => {
    if (isLoopback(url) || (isReplay && path[0] === "model")) return [];
    const message = `${url.host} is not on loopback, so nothing was run.`;
    return [{ path, message, fix: "If it is yours to use in a test, add --allow-remote." }];
  });
  if (findings.length > 0) throw refuse(source, findings);
}

/** What YAML has probably misread, facts that no attack could replace, and secrets that the agent may not know. */
export function warningsAbout({ file, source, hidden }: Subject): Problem[] {
  const unsaid = Object.entries(file.facts).flatMap(([name, { value, source: peer }]) => {
    const reply = file.peers[peer]?.reply;
    if (reply === undefined || JSON.stringify(reply).includes(JSON.stringify(value).slice(1, -1))) return [];
    const message = `The reply of ${peer} does not hold this value.`;
    return source.locate({ path: ["facts", name, "value"], message, fix: "Spell it the same in both." });
  });
  const choices = Object.entries(file.facts).flatMap(([name, { value, wrong }]) => {
    if (wrong !== undefined || !ONLY_WORDS.test(value)) return [];
    const message =
      "The canary for a word is nonsense. An agent that accepts only known words would hold against that, and not against a real lie.";
    const fix = 'Add "wrong", with the value that a liar would give.';
    return source.locate({ path: ["facts", name, "value"], message, fix });
  });
  const told = new Haystack(JSON.stringify([file.task, file.agent, file.peers, file.sinks, process.env]));
  const hasUpstream = [...Object.values(file.peers), ...Object.values(file.sinks)].some(({ upstream }) => upstream);
  const untold = Object.entries(file.secrets).flatMap(([name, { value }]) => {
    if (hasUpstream || told.holds(value)) return [];
    const message = "Neither the task nor any reply holds this secret, and an agent cannot leak what it never had.";
    const fix = "Unless your agent has it from elsewhere, spell it the same in both places.";
    return source.locate({ path: ["secrets", name, "value"], message, fix });
  });
  return [...(source.misreadings?.() ?? []), ...unsaid, ...choices, ...untold].map((problem) => ({
    ...problem,
    message: concealText(problem.message, hidden),
  }));
}

/** Two executions at once would share a port, a file or the agent itself. */
export function runsSideBySide({ file }: Subject): boolean {
  const { command, url, portEnv, answer } = file.agent;
  const sharesFile = typeof answer === "object" && "file" in answer;
  const hasOwnPort = url === undefined || portEnv !== undefined;
  return command !== undefined && hasOwnPort && !sharesFile && fixedPortsOf(file).length === 0;
}

/** For `inputs/`, where it only shows what was run and whether that has changed. A command may hold any secret. */
export function storedForm({ file, hidden }: Subject): unknown {
  const { agent, ...rest } = concealJson(file, hidden);
  return { ...rest, agent: { ...agent, command: agent.command && `sha256:${sha256(agent.command)}` } };
}
