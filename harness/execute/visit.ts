import type { MovableClock } from "../../evidence/clock.ts";
import type { Endpoint } from "../../protocols/contract.ts";
import type { Net } from "../../protocols/net/net.ts";
import type { Stage } from "./stage.ts";

/** What changes in one execution when outside programs take part in it. */
export interface Visit {
  clock: MovableClock;
  openNet(stage: Stage): Promise<Net>;
  /** Stands between the stack and a member's endpoint. */
  watch?(member: string, endpoint: Endpoint): Endpoint;
  /** Called once the stack is up, before anything is sent. */
  begin?(stage: Stage): Promise<void>;
}
