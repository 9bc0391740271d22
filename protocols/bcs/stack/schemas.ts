// The codec's schemas, with the fields that name a bot marked. The ids of a run are left out.
import { z } from "zod";
import type { ObjectSchema } from "../../stack/contract.ts";
import { declared, naming, receipt } from "../../stack/object-schemas.ts";
import { chatEvent, chatMessage } from "../codec/chat.ts";
import { capabilities, newGroup, newMember } from "../codec/resources.ts";

const member = newMember.extend({ bot_uuid: naming("address"), role: z.enum(["consultant", "observer"]).optional() });
const block = z.object({ type: z.literal("text"), text: z.union([z.string(), receipt]) });

const final = chatEvent.pick({ delta_text: true, errorMessage: true }).extend({
  message: chatMessage.pick({ timestamp: true }).extend({ content: z.array(block) }),
  routing: chatEvent.shape.routing
    .unwrap()
    .unwrap()
    .extend({ responders: z.array(z.object({ type: z.literal("bot"), value: naming("address") })) })
    .optional(),
});

export const SCHEMAS: Record<string, ObjectSchema> = {
  onboard: declared("profile", capabilities),
  status: declared("profile", z.object({ status: z.enum(["online", "hidden"]) })),
  final: declared("answer", final),
  decline: declared("answer", chatEvent.pick({ errorMessage: true })),
  members: declared("answer", z.array(member)),
  group: declared("message", newGroup.pick({ label: true, context: true })),
  observation: declared("message", z.object({ message: z.string() })),
  observers: declared("subscription", z.array(member)),
};
