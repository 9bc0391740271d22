// Bots that live behind a provider's webhook, and the callback that carries their answers.
import { z } from "zod";
import { messageOf } from "../../../codec/chat.ts";
import { capabilities } from "../../../codec/resources.ts";
import { conflict, forbidden, gone, notFound } from "../errors.ts";
import { noted, takeChatEvent } from "../events.ts";
import { hasEnded } from "../runs.ts";
import type { State } from "../state.ts";
import { type Exchange, type Route, route } from "./route.ts";
import { countsOf } from "./sessions.ts";

const providerBody = z.object({
  name: z.string().min(1),
  webhook_url: z.url({ protocol: /^https?$/ }),
  auth: z.object({ mode: z.literal("static_bearer") }),
  protocol_version: z.literal("1.0").nullish(),
});
const botBody = capabilities.extend({ provider_bot_ref: z.string().min(1) });
const callbackBody = z.object({
  run_id: z.string(),
  state: z.enum(["final", "error", "aborted"]),
  message: z.object({ text: z.string() }).nullish(),
});

function addProvider(exchange: Exchange, { providers, credentials, ids }: State): object {
  const owner = exchange.human();
  const webhookUrl = exchange.body(providerBody).webhook_url;
  const id = `prv_${ids.hex(`bcs/provider/${owner}`).slice(0, 12)}`;
  const token = credentials.issue("webhook", id);
  providers.set(id, { id, webhookUrl, token, refs: new Set() });
  return {
    provider_id: id,
    provider_admin_token: credentials.issue("provider admin", id),
    bcs_to_provider_token: token,
  };
}

function addBot(exchange: Exchange, { providers, credentials, bots, reserved }: State): object {
  const provider = providers.get(credentials.require("provider admin", exchange.bearer()));
  if (provider?.id !== exchange.param("id")) throw forbidden("The token is another provider's", "provider_id_mismatch");
  const { provider_bot_ref: ref, ...profile } = exchange.body(botBody);
  if (provider.refs.has(ref)) throw conflict(`The provider already has a bot ${ref}`);
  const bot = Object.assign(bots.add({ id: reserved.delete(ref) ? ref : null }), {
    capabilities: profile,
    onboarded: true,
    downlink: { provider, ref },
  });
  provider.refs.add(ref);
  const bot_runtime_token = credentials.issue("provider runtime", bot.id);
  return { bot_uuid: bot.id, provider_id: provider.id, provider_bot_ref: ref, bot_runtime_token };
}

async function takeCallback(exchange: Exchange, state: State): Promise<object> {
  const bot = state.bots.get(state.credentials.require("provider runtime", exchange.bearer()));
  if (exchange.header("x-bcn-provider-id") !== bot.downlink?.provider.id) {
    throw forbidden("X-BCN-Provider-Id is not this bot's provider", "provider_id_mismatch");
  }
  const body = exchange.body(callbackBody, "invalid_request");
  const run = state.runs.get(body.run_id);
  if (!run) throw noted(state, bot, "run-state", notFound(`Run not found: ${body.run_id}`, "run_not_found"));
  if (run.bot !== bot) throw noted(state, bot, "run-binding", forbidden("The run belongs to another bot"));
  if (hasEnded(run)) throw noted(state, bot, "run-state", gone("The run has ended", "run_terminated"));
  const results = await takeChatEvent(state, bot, {
    run_id: run.id,
    bcs_group_id: run.conversation,
    state: body.state,
    message: body.message && messageOf("assistant", [body.message.text], state.clock.now()),
    errorMessage: body.state === "error" ? body.message?.text : undefined,
  });
  return { ok: true, ...countsOf(results) };
}

export const PROVIDER_ROUTES: Route[] = [
  route("post", "/providers", addProvider),
  route("post", "/providers/:id/bots", addBot),
  route("post", "/bot/events", takeCallback, "callback"),
];
