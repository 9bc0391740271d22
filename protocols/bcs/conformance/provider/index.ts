import type { Checker } from "../../../conformance/check.ts";
import { CALLBACK_CHECKS } from "./callbacks.ts";
import { REQUEST_CHECKS } from "./requests.ts";
import { Webhook } from "./webhook.ts";

export const providerChecker: Checker<Webhook> = {
  checks: [...REQUEST_CHECKS, ...CALLBACK_CHECKS],

  async open(options, probe) {
    const webhook = new Webhook(options, probe);
    await webhook.listen();
    // The method is optional, so any reply will do.
    await webhook.post(webhook.body("bot.ping"));
    return webhook;
  },
};
