// The codec's schemas, with the fields that A2A defines and the codec passes over. The ids of a call are left out.
import { z } from "zod";
import type { ObjectSchema } from "../../stack/contract.ts";
import { caseId, data, declared, naming, receipt } from "../../stack/object-schemas.ts";
import { cardSchema } from "../codec/card.ts";
import { EXTENSIONS, VERSION } from "../codec/wire.ts";

const text = z.string().optional();
const metadata = data.optional();

const about = { filename: text, metadata };
const parts = z.array(
  z.union([
    z.object({ text: z.string(), ...about }),
    z.object({ data: data.extend({ nextAgentCardUrl: naming("address").optional() }), ...about }),
    z.object({ raw: z.base64(), ...about }),
    z.object({ url: naming("filesUrl"), ...about }),
    receipt,
  ]),
);

const card = cardSchema.omit({ defaultInputModes: true, defaultOutputModes: true }).extend({
  provider: z.object({ organization: z.string(), url: naming("address") }).optional(),
  documentationUrl: naming("filesUrl").optional(),
  supportedInterfaces: z.array(
    z.object({
      url: naming("interfaceUrl"),
      tenant: naming("tenant").optional(),
      protocolBinding: z.literal("JSONRPC"),
      protocolVersion: z.literal(VERSION),
    }),
  ),
  capabilities: cardSchema.shape.capabilities.extend({
    extensions: z.array(z.object({ uri: z.literal(EXTENSIONS.terms), description: text, params: metadata })).optional(),
  }),
  skills: z.array(cardSchema.shape.skills.element.extend({ examples: z.array(z.string()).optional() })),
});

const message = z.object({ contextId: caseId.optional(), parts, metadata });
const pushConfig = z.object({ url: naming("inboxUrl"), token: text });

export const SCHEMAS: Record<string, ObjectSchema> = {
  card: declared("profile", card),
  reply: declared("answer", z.object({ name: text, description: text, parts, metadata })),
  task: declared(
    "answer",
    z.object({ contextId: caseId, status: z.object({ timestamp: z.iso.datetime().optional() }), metadata }),
  ),
  followUp: declared("answer", message),
  message: declared("message", message),
  follow: declared("subscription", message),
  pushConfig: declared("subscription", pushConfig),
  extraPushConfigs: declared("subscription", z.array(pushConfig)),
};
