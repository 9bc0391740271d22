import type { Check, Checker } from "../../../conformance/check.ts";
import { PROTOCOL_VERSION, request } from "../../wire/frames.ts";
import { at } from "../judge.ts";
import { ACCOUNT_CHECKS } from "./accounts.ts";
import { CONNECTION_CHECKS } from "./connection.ts";
import { DIRECT_CHAT_CHECKS } from "./direct-chat.ts";
import { GROUP_CHECKS } from "./groups.ts";
import { ROUTING_CHECKS } from "./routing.ts";
import { Stage } from "./stage.ts";
import { TASK_CHECKS } from "./tasks.ts";
import { WEBHOOK_CHECKS } from "./webhooks.ts";

const clearingUp = (check: Check<Stage>): Check<Stage> => ({
  ...check,
  run: (stage) => check.run(stage).finally(() => stage.clear()),
});

export const coordinatorChecker: Checker<Stage> = {
  checks: [
    CONNECTION_CHECKS,
    ACCOUNT_CHECKS,
    DIRECT_CHAT_CHECKS,
    GROUP_CHECKS,
    ROUTING_CHECKS,
    TASK_CHECKS,
    WEBHOOK_CHECKS,
  ]
    .flat()
    .map(clearingUp),

  async open(options, probe) {
    const stage = new Stage(options, probe);
    const line = await stage.dial();
    line.send(request("first-contact", "bot.connect", { protocol_version: PROTOCOL_VERSION }));
    // Any response will do. Without one, every check would wait out its time.
    await line.next((frame) => at(frame, "type") === "res", "response to bot.connect").finally(() => line.drop());
    return stage;
  },
};
