/** One HTTP request or response, or one WebSocket text frame, as the participant that dialled saw it. */
export interface Frame {
  transport: "http" | "ws";
  /** `out` leaves the participant that dialled; `in` comes back to it. */
  direction: "out" | "in";
  url: string;
  method?: string;
  status?: number;
  headers?: Record<string, string>;
  body: string;
}
