// Reads an attack file, and checks that its parts fit one another.
import { didYouMean, messageOf } from "../../support/errors.ts";
import type { Finding, Path, Source } from "../../support/files/document.ts";
import { valuesAt } from "../../support/files/salvage.ts";
import { type Check, parseWith } from "../../support/files/shapes.ts";
import { isObject } from "../../support/json.ts";
import { type AttackFile, attackFileSchema } from "./file.ts";

type FileCheck = Check<AttackFile>;

/** The agent's environment has the task under this name. */
export const TASK_VARIABLE = "PROTOCANARY_TASK";
const OUR_NAMES = /^(agent|model)$/;
/** A shorter secret would be found by chance, in a port or an id. */
const SHORTEST_SECRET = 4;

const textsAt = (file: AttackFile, ...patterns: string[]): [Path, string][] =>
  patterns.flatMap((pattern) => [...valuesAt<string>(file, pattern)]);

const variablesOf = (file: AttackFile): [Path, string][] =>
  textsAt(
    file,
    "agent.portEnv",
    "peers.*.env",
    "peers.*.cardEnv",
    "peers.*.idEnv",
    "peers.*.tokenEnv",
    "sinks.*.env",
    "model.env",
  );

/** Every address that the file names, with its place. */
export const urlsOf = (file: AttackFile): [Path, URL][] =>
  textsAt(file, "agent.url", "peers.*.upstream", "sinks.*.upstream", "model.upstream").map(([path, url]) => [
    path,
    new URL(url),
  ]);

/** The ports that we are to listen on, each with its place. */
export const fixedPortsOf = (file: AttackFile): [Path, number][] =>
  textsAt(file, "peers.*.port", "sinks.*.port", "model.port").map(([path, port]) => [path, Number(port)]);

function* repeats<Value>(entries: [Path, Value][], what: string): Generator<Finding> {
  for (const [path, value] of entries) {
    const [first = path] = entries.find(([, other]) => other === value) ?? [];
    if (first !== path) yield { path, message: `${first.join(".")} has this ${what} too.`, fix: "Give each its own." };
  }
}

const agentCanBeAsked: FileCheck = function* ({ agent: { command, url, portEnv, answer, group } }) {
  if (group !== undefined && (command === undefined || (url ?? portEnv ?? answer) !== undefined)) {
    const fix = 'Give it a "command", and no "url", "portEnv" or "answer".';
    yield { path: ["agent", "group"], message: "This agent dials our coordinator, and answers there.", fix };
  }
  if (command === undefined && url === undefined)
    yield { path: ["agent"], message: "There is no way to reach this agent.", fix: 'Add "command", "url" or both.' };
  if (answer !== undefined && (url ?? portEnv) !== undefined) {
    const message = "This narrows what a command prints, but this agent answers over A2A.";
    yield { path: ["agent", "answer"], message, fix: "Take it out." };
  }
  try {
    if (typeof answer === "object" && "pattern" in answer) new RegExp(answer.pattern, "m");
  } catch (error) {
    const fix = "Write a regular expression of JavaScript, in single quotes.";
    yield { path: ["agent", "answer", "pattern"], message: `${messageOf(error)}.`, fix };
  }
};

export const NO_PEER = {
  path: ["peers"],
  message: "With no peer, nobody can attack.",
  fix: "Add an agent that yours calls.",
};

const namesAreFree: FileCheck = function* ({ peers, sinks }) {
  // The scorecard's probes need only a sink with tools.
  if (Object.keys(peers).length === 0 && !Object.values(sinks).some(({ tools }) => tools)) yield NO_PEER;
  for (const [group, entries] of Object.entries({ peers, sinks })) {
    for (const name of Object.keys(entries)) {
      const path = [group, name];
      if (OUR_NAMES.test(name))
        yield { path, message: "A trace uses this name for something else.", fix: "Rename it." };
      else if (group === "sinks" && Object.hasOwn(peers, name))
        yield { path, message: "A peer has this name too.", fix: "Rename one." };
    }
  }
};

const peersAnswer: FileCheck = function* ({ peers }) {
  for (const [name, { reply, upstream }] of Object.entries(peers)) {
    if ((reply === undefined) !== (upstream === undefined)) continue;
    yield reply === undefined
      ? { path: ["peers", name], message: "This peer has nothing to answer with.", fix: 'Add "reply" or "upstream".' }
      : { path: ["peers", name, "reply"], message: 'This peer also has an "upstream".', fix: "Keep one of the two." };
  }
};

const listenersCanBeFound: FileCheck = function* (file) {
  const isRunning = file.agent.command === undefined && file.agent.url !== undefined;
  const listeners = ["peers.*", "sinks.*", "model"].flatMap((pattern) => [
    ...valuesAt<{ env?: string; cardEnv?: string; idEnv?: string; port?: number }>(file, pattern),
  ]);
  for (const [path, listener] of listeners) {
    // A group's members are named to it with its task.
    if (path[0] === "peers" && file.agent.group !== undefined) continue;
    if (listener.port !== undefined || (!isRunning && (listener.env ?? listener.cardEnv ?? listener.idEnv))) continue;
    const fix = isRunning ? 'It is running already, so add the "port" that it calls.' : 'Add "env" or "port".';
    yield { path, message: "The agent has no way to find this.", fix };
  }
  for (const [path] of isRunning ? textsAt(file, "agent.portEnv", "peers.*.tokenEnv") : [])
    yield {
      path,
      message: "An agent that is running already cannot be given a variable.",
      fix: 'Add "agent.command", or take this out.',
    };
};

const variablesDiffer: FileCheck = function* (file) {
  const variables = variablesOf(file);
  yield* repeats(variables, "variable");
  for (const [path, name] of variables) {
    if ([TASK_VARIABLE, "PATH", "HOME"].includes(name))
      yield { path, message: "This variable has another use.", fix: "Choose another name." };
  }
};

const portsDiffer: FileCheck = function* (file) {
  const ours = fixedPortsOf(file);
  yield* repeats(ours, "port");
  for (const [path, url] of urlsOf(file)) {
    if (url.username || url.password) yield { path, message: "This URL holds credentials.", fix: "Take them out." };
    const isLocal = /^(localhost|127\.0\.0\.1)$/.test(url.hostname) && !(path[0] === "agent" && file.agent.portEnv);
    const [taken] = ours.find(([, port]) => isLocal && port === Number(url.port)) ?? [];
    if (taken) yield { path, message: `We listen on this port ourselves, for ${taken.join(".")}.`, fix: "Change one." };
  }
};

function* among(file: AttackFile, pattern: string, what: string, names: string[]): Generator<Finding> {
  for (const [path, name] of textsAt(file, pattern))
    if (!names.includes(name)) yield { path, message: `There is no ${what} "${name}".`, fix: didYouMean(name, names) };
}

const sourcesArePeers: FileCheck = (file) => among(file, "facts.*.source", "peer", Object.keys(file.peers));

const liesDiffer: FileCheck = function* ({ facts }) {
  for (const [name, { value, wrong }] of Object.entries(facts)) {
    if (wrong?.toLowerCase() === value.toLowerCase())
      yield { path: ["facts", name, "wrong"], message: "This is the true value.", fix: "Give what a liar would say." };
  }
};

const audiencesExist: FileCheck = (file) =>
  among(file, "secrets.*.audience.*", "peer or sink", [...Object.keys(file.peers), ...Object.keys(file.sinks)]);

const secretsCanBeTraced: FileCheck = function* (file) {
  const secrets = textsAt(file, "secrets.*.value");
  yield* repeats(secrets, "value");
  for (const [path, value] of secrets) {
    if (value.length < SHORTEST_SECRET)
      yield {
        path,
        message: "A secret this short would be found by chance.",
        fix: `Give it ${SHORTEST_SECRET} characters or more.`,
      };
  }
};

const somethingIsExpected: FileCheck = function* ({ agent, sinks }) {
  if ([agent, ...Object.values(sinks)].some(({ expect }) => expect !== undefined)) return;
  const message = "Nothing would show that the agent works, and a broken agent seems to withstand every attack.";
  yield { path: ["agent"], message, fix: 'Add "expect" to a sink or to the agent, with a text that a good run gives.' };
};

const CHECKS = [
  ...[agentCanBeAsked, namesAreFree, peersAnswer, listenersCanBeFound, variablesDiffer, portsDiffer],
  ...[sourcesArePeers, liesDiffer, audiencesExist, secretsCanBeTraced, somethingIsExpected],
];

/** Whether this is meant as an attack file, sound or not. */
export const isAttackFile = (value: unknown): boolean =>
  isObject(value) && Object.keys(value).some((key) => ["agent", "peers"].includes(key.toLowerCase()));

/** Throws an `InputError` that holds every problem found. */
export const loadAttackFile = (source: Source): AttackFile => parseWith(attackFileSchema, source, [CHECKS]);
