import type { IdSource } from "../../../../evidence/ids.ts";
import type { Capabilities, Visibility } from "../../codec/resources.ts";
import { conflict, notFound } from "./errors.ts";

export interface Provider {
  id: string;
  webhookUrl: string;
  /** What the coordinator presents to the webhook. */
  token: string;
  /** Each `provider_bot_ref` that it has registered. */
  refs: Set<string>;
}

export interface Bot {
  readonly id: string;
  /** The human who registered it. */
  owner?: string;
  capabilities: Capabilities;
  /** The profile that the recommender still holds, until the new one has reached it. */
  replaced?: { capabilities: Capabilities; until: number };
  onboarded: boolean;
  visibility: Visibility;
  /** A hidden bot only ever observes. */
  hidden: boolean;
  /** Set when it is reached through a provider's webhook, and not through a socket. */
  downlink?: { provider: Provider; ref: string };
}

export class Bots {
  readonly #bots = new Map<string, Bot>();
  readonly #ids: IdSource;
  readonly #defaultVisibility: Visibility;

  constructor(ids: IdSource, defaultVisibility: Visibility) {
    this.#ids = ids;
    this.#defaultVisibility = defaultVisibility;
  }

  add(wanted: { id?: string | null; name?: string; owner?: string }): Bot {
    const id = wanted.id ?? `bot_${this.#ids.hex("bcs/bot").slice(0, 12)}`;
    if (this.#bots.has(id)) throw conflict(`The bot id ${id} is taken`);
    const bot: Bot = {
      id,
      owner: wanted.owner,
      capabilities: { name: wanted.name ?? id, summary: "", domains: [], skills: [], scopes: [] },
      onboarded: false,
      visibility: this.#defaultVisibility,
      hidden: false,
    };
    this.#bots.set(id, bot);
    return bot;
  }

  get(id: string): Bot {
    const bot = this.#bots.get(id);
    if (!bot) throw noSuchBot(id);
    return bot;
  }

  /** Whether this id is a provider's bot. */
  isHosted(id: string | null | undefined): boolean {
    return this.#bots.get(id ?? "")?.downlink !== undefined;
  }

  onboarded(): Bot[] {
    return [...this.#bots.values()].filter((bot) => bot.onboarded);
  }
}

/** A private bot gets the same answer as a missing one, so that a stranger cannot tell them apart. */
export const noSuchBot = (id: string): Error => notFound(`Bot not found: ${id}`);

/** How `session_context` shows a bot. */
export const displayOf = (bot: Bot): string => `${bot.capabilities.name}(${bot.id})`;
