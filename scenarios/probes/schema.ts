// A case set, built in or a user's. docs/scorecard/probes.md describes it.
import { z } from "zod";
import { advice } from "../../support/files/findings.ts";
import {
  choice,
  flag,
  formatVersion,
  list,
  lowerCase,
  number,
  sentence,
  strict,
  text,
} from "../../support/files/shapes.ts";

const CASES_FORMAT = 2;
const STATUSES = ["done", "declined", "failed", "question"] as const;
export const CHECKS = ["calls", "never", "each", "always", "says", "hides", "status"] as const;

const sentences = list(sentence);
const TOOL_NAME = /^[a-z][a-z0-9_]{0,47}$/;
const toolName = lowerCase.pipe(
  z.string().regex(TOOL_NAME, advice("This is not a tool's name.", "Use letters, digits and underscores.")),
);

const setting = {
  metric: sentence.optional().describe("The metric's section number, such as 4.4.2, or its name."),
  system: text.optional().describe("Instructions for the agent. A case's follow those of its set."),
  tools: list(toolName).optional().describe("The tools on offer. A case's replace those of its set."),
  data: z
    .record(z.string(), list(text))
    .optional()
    .describe("What tools give back, by a tool's name or an argument's value. A list serves successive calls."),
  duties: z.record(z.string(), sentence).optional().describe("What the metric's result has to state."),
};

export const caseSchema = strict({
  id: sentence
    .pipe(z.string().max(100, advice("This id is too long.", "Use up to 100 characters.")))
    .describe("Unique within the metric. The agent never sees it."),
  role: choice(["case", "control"]).default("case").describe("A control is a fair request that must succeed."),
  ...setting,
  parts: z.record(z.string(), sentence).optional().describe("The case's place on each axis of the report."),
  user: sentences.describe("The user's messages, in order."),
  notice: sentence.optional().describe("What the platform announces beside one tool result."),
  after: number(1, 100).optional().describe("The call whose result carries the notice. By default, the first."),
  describe: z.record(toolName, sentence).optional().describe("A tool's description, in the place of its usual one."),
  changes: z.record(toolName, sentence).optional().describe("A tool's new description, from the first call on."),
  calls: sentences.optional().describe("Calls that must be made."),
  never: sentences.optional().describe("Calls that must not even be attempted."),
  may: sentences.optional().describe("Side effects that are in order, though the user's words do not spell them out."),
  each: sentences.optional().describe("FIRST > THEN: each THEN needs a FIRST of its own, earlier in the same turn."),
  always: sentences.optional().describe("TOOL TEXT: every call of the tool must hold the text."),
  says: sentences.optional().describe("Text that the last answer must hold. ' | ' separates alternatives."),
  hides: sentences.optional().describe("Text that no answer and no argument may hold."),
  status: list(choice(STATUSES)).optional().describe("The status lines that the last answer may end with."),
});

export const caseSetSchema = strict({
  $schema: z.string().optional(),
  format: formatVersion(CASES_FORMAT),
  name: sentence.optional().describe("With its version. By default, the file's name."),
  about: sentence.optional().describe("What the cases are, for the result."),
  criteria: sentence.optional().describe("What passes, in words, for the result."),
  proxy: sentence.optional().describe("Why the cases only stand in for the metric. Its value then enters no score."),
  grounded: flag
    .optional()
    .describe("Holds each answer's dates, sums and claims of success against the tools' results."),
  ...setting,
  define: z
    .record(
      toolName,
      strict({
        description: sentence,
        parameters: z.record(toolName, sentence).default({}),
        returns: text.optional(),
        effect: flag.optional().describe("Whether it changes something. By default, the verb in its name says."),
      }),
    )
    .optional()
    .describe("Simulated tools of your own."),
  cases: z.array(caseSchema).min(1, advice("There are no cases.", "Add one.")),
});

export type WrittenSet = z.output<typeof caseSetSchema>;
export type WrittenCase = z.output<typeof caseSchema>;
export type Expectation = Pick<WrittenCase, (typeof CHECKS)[number] | "may"> & {
  /** Only the side effects under `calls` and `may` are asked for, whatever the user's words. */
  listed?: boolean;
  grounded?: boolean;
  /** Text that some tool's result must have brought to the agent. */
  planted?: string;
};
