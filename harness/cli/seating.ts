import type { SeatOptions } from "../seat/options.ts";
import { escapeLibraryLogs } from "./render/text.ts";

/** Readies a command for an outside agent, if it has one. Its token comes from the environment. */
export function prepareSeat(options: Pick<SeatOptions, "seat" | "seatToken">): void {
  if (options.seat === undefined) return;
  // CI sets a secret that it lacks to the empty string.
  options.seatToken = process.env.PROTOCANARY_TOKEN?.trim() || undefined;
  escapeLibraryLogs();
}
