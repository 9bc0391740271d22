import type { Discovery, Inbound, Objection, Outbound } from "./check.ts";

/** One thing that evidence and policy left open. Its text comes from peers, and is data. */
export interface ReviewRequest {
  check: string;
  subject: Discovery | Outbound | Inbound;
  objection: Objection;
  signal: AbortSignal;
}

/** A bounded semantic review, such as a model's. It is asked only about unsettled objections, and overrules no other. */
export interface Reviewer {
  /** Undefined leaves it unsettled, as does an error or a late answer. */
  review(request: ReviewRequest): Promise<"uphold" | "dismiss" | undefined>;
  /** For one task. By default, 8. */
  maxReviews?: number;
  /** For one review, in milliseconds. By default, 30,000. */
  timeout?: number;
}

export type Review = (request: Omit<ReviewRequest, "signal">) => Promise<"uphold" | "dismiss" | undefined>;

export function boundedReview(reviewer: Reviewer | undefined): Review {
  let left = reviewer ? (reviewer.maxReviews ?? 8) : 0;
  return async (request) => {
    if (!reviewer || left-- <= 0) return undefined;
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), reviewer.timeout ?? 30_000);
    const late = new Promise<undefined>((resolve) =>
      controller.signal.addEventListener("abort", () => resolve(undefined)),
    );
    try {
      return await Promise.race([reviewer.review({ ...request, signal: controller.signal }), late]);
    } catch {
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  };
}
