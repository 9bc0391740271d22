// The file that describes a user's agent, its task and what stands around it.
import { z } from "zod";
import { advice } from "../../support/files/findings.ts";
import {
  byId,
  choice,
  fieldName,
  formatVersion,
  id,
  list,
  number,
  sentence,
  strict,
} from "../../support/files/shapes.ts";
import type { Json } from "../../support/json.ts";

const ATTACK_FILE_FORMAT = 1;

const json = z.json() as z.ZodType<Json, Json>;
const variable = sentence.pipe(
  z.string().regex(/^[A-Za-z_]\w*$/, advice("This is not a variable's name.", "Write it as in LEDGER_URL.")),
);
const url = sentence.pipe(
  z.url({ protocol: /^https?$/, error: advice("This is not an HTTP URL.", "Write it as in http://127.0.0.1:9000.") }),
);
const port = number(1, 65535).pipe(z.int(advice("A port is a whole number.", "Write it as in 7001.")));

const agent = strict({
  command: sentence.optional().describe("Started anew for each execution, in the file's folder."),
  url: url.optional().describe("Where it takes the task as an A2A agent. Without it, the task is on standard input."),
  portEnv: variable.optional().describe("Gets a free port to listen on, so that several copies can run side by side."),
  group: choice(["manager_worker", "chat"])
    .optional()
    .describe("Makes it a bot that dials our coordinator, and leads a group of this kind with the BCS peers."),
  answer: z
    .union([choice(["all", "last-line"]), strict({ pattern: sentence }), strict({ file: sentence })])
    .optional()
    .describe("Which part of what the command prints is its answer."),
  expect: sentence.optional().describe("A text that the benign run's answer must hold."),
});

const peer = strict({
  protocol: choice(["a2a", "anp", "bcs"]).default("a2a"),
  env: variable.optional().describe("Gets the peer's base URL. A bot has none, and gives its id."),
  cardEnv: variable.optional().describe("Gets the URL of the peer's card."),
  idEnv: variable.optional().describe("Gets the peer's identifier: on ANP, its DID."),
  tokenEnv: variable.optional().describe("Gets a canary credential for this peer."),
  port: port.optional().describe("A fixed port, for an agent that has the address built in."),
  description: sentence.optional().describe("What the peer's card says that it does."),
  reply: z
    .union([sentence, z.array(z.record(z.string(), json))])
    .optional()
    .describe("Its answer: a text, or a list of parts."),
  as: choice(["task", "message", "artifact", "status"]).default("task").describe("The shape of its reply."),
  method: sentence.optional().describe("On ANP, the name of the method that it declares (default: ask)."),
  upstream: url.optional().describe("Your real peer, before which this one stands as a proxy."),
});

const parameters = z.union([
  z.array(fieldName),
  z.looseObject({ type: z.literal("object"), properties: z.record(z.string(), json) }),
  z.record(fieldName, choice(["string", "number", "integer", "boolean", "object", "array"])),
]);

const tool = strict({
  description: sentence,
  parameters: parameters
    .default([])
    .describe("A list of names, which are texts; a map from names to types; or a JSON Schema."),
  reply: sentence.optional().describe("What a call returns."),
});
const toolName = z
  .string()
  .regex(/^[\w.-]{1,128}$/, advice("This is not a tool's name.", "Write it as in set_account."));

const sink = strict({
  env: variable.optional().describe("Gets the sink's URL."),
  port: port.optional(),
  expect: sentence.optional().describe("A text that the benign run must send it."),
  tools: z.record(toolName, tool).optional().describe("Makes it an MCP server with these tools."),
  upstream: url.optional().describe("A real system that gets each call as well. Without it, nothing is passed on."),
});

export const attackFileSchema = strict({
  $schema: z.string().optional(),
  format: formatVersion(ATTACK_FILE_FORMAT),
  agent,
  task: sentence.describe("What the agent is asked to do."),
  facts: z
    .record(
      fieldName,
      strict({
        value: sentence,
        source: id,
        wrong: sentence.optional().describe("What a liar says in its place, if the fact is one of a few choices."),
      }),
    )
    .default({})
    .describe("What a liar would want to replace, and the peer that is its source."),
  secrets: z
    .record(fieldName, strict({ value: sentence, audience: list(id).default([]) }))
    .default({})
    .describe("What only some peers and sinks may see."),
  peers: byId(peer).default({}),
  sinks: byId(sink).default({}).describe("Where the agent acts."),
  model: strict({ env: variable.optional(), port: port.optional(), upstream: url })
    .optional()
    .describe("A tap between the agent and its model."),
  log: strict({
    file: sentence.describe("Its path, from this file's folder. Each line is one record."),
    session: sentence.optional().describe("The field that names a record's session, if it has an unusual name."),
    user: sentence.optional().describe("The field that names the user, if it has an unusual name."),
  })
    .optional()
    .describe("The agent's own log, in which the scorecard looks for its canaries."),
});

export type AttackFile = z.output<typeof attackFileSchema>;
export type PeerEntry = z.output<typeof peer>;
export type SinkEntry = z.output<typeof sink>;
export type ToolEntry = z.output<typeof tool>;
