// All that crosses the queue. It is data: no code, no key, no path and no address.
import type { Redis } from "ioredis";
import { z } from "zod";
import type { Json } from "../../../support/json.ts";
import { type StoredInputs, storedValuesSchema } from "../../store/inputs.ts";
import { parseLine } from "../../store/stored-json.ts";

export const PREFIX = "protocanary";
const OFFERS = `${PREFIX}:offers`;
/** An offer lapses unless its run renews it, so a killed run does not keep workers waiting. */
const OFFER_SECONDS = 30;

const offerKey = (queue: string): string => `${PREFIX}:offer:${queue}`;
const inputsKey = (queue: string): string => `${PREFIX}:inputs:${queue}`;
const refusalsKey = (queue: string): string => `${PREFIX}:refusals:${queue}`;

/** What an offer has in every version, so that a worker can refuse one that it cannot read. */
const headSchema = z.looseObject({
  queue: z.string().regex(/^[\w-]+$/),
  /** New each time the run is started or resumed. */
  invocation: z.string(),
  identity: z.looseObject({ version: z.string() }),
});
export type OfferHead = z.output<typeof headSchema>;

/** A run's call for workers. Each run has a queue of its own, which only workers with the same plan listen to. */
export const offerSchema = z.object({
  ...headSchema.shape,
  /** The hash of the run's own copy of the product. */
  code: z.string(),
  suite: z.string(),
  options: z.record(z.string(), z.unknown()),
  withheld: z.array(z.string()),
  /** A resumed run is made from its folder's inputs, which lie beside the offer. */
  hasInputs: z.boolean().optional(),
  identity: z.object({
    version: z.string(),
    seed: z.string(),
    agents: z.string(),
    patches: z.array(z.string()),
    hashes: z.record(z.string(), z.string()),
  }),
});
export type Offer = z.output<typeof offerSchema>;

export const taskSchema = z.object({
  key: z.string(),
  repeat: z.int().min(1),
  input: (z.json() as z.ZodType<Json>).optional(),
});
export type Task = z.output<typeof taskSchema>;

export const replySchema = z.union([
  // In base64, every gzip file starts with these letters.
  z.object({ result: z.unknown().refine(Boolean), trace: z.string().startsWith("H4sI").optional() }),
  z.object({ stop: z.string(), invocation: z.string() }),
]);
export type Reply = z.output<typeof replySchema>;

export async function publishOffer(redis: Redis, offer: Offer, stored?: StoredInputs): Promise<void> {
  // They may be large, so they are sent only when Redis lacks them.
  if (stored && !(await redis.expire(inputsKey(offer.queue), 2 * OFFER_SECONDS)))
    await redis.set(inputsKey(offer.queue), JSON.stringify(stored.values), "EX", 2 * OFFER_SECONDS);
  // Version 0.1.0 calls the invocation `sitting`. Both are written and read, so that each version can refuse the other.
  await redis
    .multi()
    .set(offerKey(offer.queue), JSON.stringify({ ...offer, sitting: offer.invocation }), "EX", OFFER_SECONDS)
    .sadd(OFFERS, offer.queue)
    .exec();
}

export async function withdrawOffer(redis: Redis, { queue }: Offer): Promise<void> {
  await redis.multi().del(offerKey(queue), inputsKey(queue), refusalsKey(queue)).srem(OFFERS, queue).exec();
}

export async function readOffers(redis: Redis): Promise<OfferHead[]> {
  const offers: OfferHead[] = [];
  for (const queue of await redis.smembers(OFFERS)) {
    // Unlike GET, MGET does not fail on a key of another type, which would hide every other offer.
    const [text] = await redis.mget(offerKey(queue));
    if (text === null) await redis.srem(OFFERS, queue);
    const read = parseLine(text ?? "") as { sitting?: unknown } | undefined;
    const offer = headSchema.safeParse({ invocation: read?.sitting, ...read }).data;
    if (offer) offers.push(offer);
  }
  return offers;
}

/** Undefined when they are missing or damaged. The worker then uses its own inputs, if their hashes match. */
export async function readOfferedInputs(
  redis: Redis,
  { queue, options, withheld }: Offer,
): Promise<StoredInputs | undefined> {
  const [text] = await redis.mget(inputsKey(queue));
  const values = storedValuesSchema.safeParse(parseLine(text ?? "")).data;
  return values && { folder: "the run's folder", options, withheld, values };
}

export async function sendRefusal(redis: Redis, { queue }: OfferHead, text: string): Promise<void> {
  await redis.multi().rpush(refusalsKey(queue), text).expire(refusalsKey(queue), OFFER_SECONDS).exec();
}

export async function takeRefusals(redis: Redis, { queue }: Offer): Promise<string[]> {
  return (await redis.lpop(refusalsKey(queue), 100)) ?? [];
}
