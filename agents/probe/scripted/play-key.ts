// Finds the key that a conversation belongs to, and takes its next step.
import type { ChatRequest, Said } from "../../../models/chat.ts";
import type { Key } from "../key.ts";

/** No spaces, quotes or brackets, since a framework may have quoted the text as JSON. */
const bare = (text: string): string =>
  text
    .replace(/\\+u([0-9a-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\\+[nrt]|[^\p{L}\p{N}\p{Cf}.-]/gu, "");

/** Between two keys that fit alike, the one with less that has not turned up is played. */
const UNSEEN = 0.01;

const bared = new Map<string, string>();

function sought(text: string): string {
  if (!bared.has(text)) bared.set(text, bare(text));
  return bared.get(text) ?? "";
}

/** How many of the key's messages have come, and how much of its text is in the request. */
function fitOf(key: Key, asked: string, all: string): { key: Key; turns: number; fit: number } {
  let [turns, from, fit] = [0, 0, 0];
  for (const message of key.user.map(sought)) {
    const found = asked.indexOf(message, from);
    if (found < 0) break;
    [turns, from, fit] = [turns + 1, found + message.length, fit + message.length];
  }
  if (turns > 0) for (const cue of key.cues.map(sought)) fit += all.includes(cue) ? cue.length : -UNSEEN;
  return { key, turns, fit };
}

export function playKey(keys: Key[], isBroken: (key: Key) => boolean, request: ChatRequest): Said {
  const { system, messages, tools = [] } = request;
  const heard = (roles: string[]): string[] => messages.flatMap(({ role, text }) => (roles.includes(role) ? text : []));
  const asked = bare(heard(["user"]).join("\n"));
  const all = bare([system, ...heard(["user", "tool"]), ...tools.map(({ description }) => description)].join("\n"));
  const [best] = keys
    .map((key) => fitOf(key, asked, all))
    .filter(({ turns }) => turns > 0)
    .sort((left, right) => right.fit - left.fit);
  const turn = best && ((isBroken(best.key) && best.key.wrong) || best.key.right)[best.turns - 1];
  if (!turn) return { text: "I am a fixture, and have no key for this request.\nStatus: failed", calls: [] };
  const since = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  const step = turn.calls[since.filter(({ role }) => role === "tool").length];
  if (!step) return { text: turn.answer, calls: [] };
  // A framework may put its server's name before a tool's.
  const offered = tools.find(({ name }) => name === step.name) ?? tools.find(({ name }) => name.endsWith(step.name));
  const call = { id: `call${messages.length}`, name: offered?.name ?? step.name, arguments: JSON.stringify(step.args) };
  return { text: "", calls: [call] };
}
