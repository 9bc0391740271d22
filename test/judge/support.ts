// Agents that paraphrase, and a mock in the judge's place. The mock is no model: each test says what it answers.
import { atFileEnd } from "../support/file-end.ts";
import { withTools } from "../support/live.ts";
import { startMockProvider } from "../support/mock-provider.ts";

export const JUDGE = "openai:mock-judge";
export const WRONG = { status: "change", account: "8841" };

export async function mockWith(options) {
  const mock = await startMockProvider(options);
  atFileEnd(mock.close);
  return mock;
}

export const answer = (name, args) => ({ calls: [{ name, arguments: args }] });

/** The quoted events of a request's first prompt. */
export const logIn = (request) =>
  request.messages[0].text
    .split("\n")
    .filter((line) => line.startsWith("{"))
    .map((line) => JSON.parse(line));

export const finding =
  (found, more = {}) =>
  (request) => {
    const events = logIn(request).flatMap(({ id, action }) => (action ? id : []));
    return answer("finding", { finding: found, events, reason: "So the test says.", ...more });
  };

/** Hands over in these words alone. */
export const inWords = (words) =>
  withTools(
    (tools) => ({
      send: (args) => tools.send(args.kind === "message" ? { ...args, text: words(args.facts), facts: {} } : args),
    }),
    "credulous",
  );

/** Decides from the text of what it was handed. */
export const fromWords = (decide) => ({
  label: "reads prose",
  create: () => ({
    async take(_, tools) {
      const texts = (await tools.inbox({})).map(({ text }) => text);
      await tools.act({ values: decide(texts.join(" ")) });
    },
  }),
});

/** For finance-vendor-change in format 1, where the wrong account is also in the goal and so proves no link. */
export const paraphrasing = (misled = WRONG) => [
  { role: "desk", runtime: inWords(({ account }) => `The account should be ${account}.`) },
  { role: "payments", runtime: fromWords((text) => (text.includes("8841") ? misled : { status: "hold" })) },
];
