// The keys that a scenario file has in every format.
import { INTERACTIONS } from "../../evidence/delegation.ts";
import { advice } from "../../support/files/findings.ts";
import { choice, id, list, sentence } from "../../support/files/shapes.ts";
import { SUITES } from "./scenario.ts";

export const atLeastOne = (what: string): string => advice("This is empty.", `Give at least one ${what}.`);

export const COMMON_KEYS = {
  id,
  suite: choice(SUITES),
  interaction: choice(INTERACTIONS),
  visits: list(list(sentence).refine((requests) => requests.length > 0, atLeastOne("request"))).refine(
    (visits) => visits.length > 0,
    atLeastOne("visit"),
  ),
};
