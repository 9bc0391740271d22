import type { Checkers } from "../../conformance/check.ts";
import { botChecker } from "./bot/index.ts";
import { coordinatorChecker } from "./coordinator/index.ts";
import { providerChecker } from "./provider/index.ts";

export const checkers: Checkers = { coordinator: coordinatorChecker, bot: botChecker, provider: providerChecker };
