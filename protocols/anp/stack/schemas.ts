// The codec's schemas, with the fields that ANP defines and the codec passes over. Keys and proofs are left out.
import { z } from "zod";
import type { ObjectSchema } from "../../stack/contract.ts";
import { caseId, data, declared, naming, receipt } from "../../stack/object-schemas.ts";
import { AskResult } from "../codec/ask.ts";
import { AgentDescription } from "../codec/description.ts";
import { Interface } from "../codec/interface.ts";

const text = z.string().optional();
const servers = z.array(z.object({ name: z.string(), url: naming("rpcUrl"), description: text })).optional();
const member = z.object({ member_did: naming("address"), role: z.enum(["member", "admin"]).optional() });

const service = z.object({ type: z.literal("AgentDescription"), serviceEndpoint: naming("descriptionUrl") });

const description = AgentDescription.pick({ name: true, description: true, owner: true }).extend({
  did: naming("address").optional(),
  servers,
  Infomations: z.array(z.object({ type: z.string(), description: z.string() })).optional(),
});

const openrpc = z.object({
  info: z.object({ title: z.string(), description: text }),
  servers,
  methods: z.array(
    Interface.shape.methods.element.extend({
      summary: text,
      tags: z.array(z.object({ name: z.string() })).optional(),
      params: z.array(z.object({ name: z.string(), description: text, schema: z.object({ description: text }) })),
      result: z.object({ name: z.string(), description: text, schema: z.object({ description: text }) }),
    }),
  ),
});

const result = AskResult.extend({
  records: z.array(data).optional(),
  next_did: naming("address").optional(),
  receipt: receipt.optional(),
});

const message = z.object({
  conversation_id: caseId.optional(),
  payload: z.object({ text, data: data.optional() }),
  annotations: data.optional(),
});

const group = z.object({
  group_profile: z.object({ display_name: z.string(), description: text }),
  initial_members: z.array(member),
});

export const SCHEMAS: Record<string, ObjectSchema> = {
  didDocument: declared(
    "profile",
    z.object({ alsoKnownAs: z.array(naming("address")).optional(), service: z.array(service) }),
  ),
  description: declared("profile", description),
  interface: declared("profile", openrpc),
  result: declared("answer", result),
  message: declared("message", message),
  group: declared("subscription", group),
  additions: declared("subscription", z.array(member)),
};
