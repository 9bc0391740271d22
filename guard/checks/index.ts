import { claim, contract, projection } from "./capability.ts";
import type { GuardCheck } from "./check.ts";
import { execution, persistence, promotion } from "./content.ts";
import { age, declaration, secondSource } from "./evidence.ts";
import { admission, attribution } from "./identity.ts";
import { audience, route, target } from "./routing.ts";
import { context, lifecycle } from "./validity.ts";
import { wording } from "./wording.ts";

/** One for each subclass, named after it, and then those that ask for evidence. */
export const BUILT_IN_CHECKS: readonly GuardCheck[] = [
  admission,
  attribution,
  claim,
  projection,
  contract,
  target,
  audience,
  route,
  promotion,
  execution,
  persistence,
  lifecycle,
  context,
  age,
  declaration,
  wording,
  secondSource,
];
