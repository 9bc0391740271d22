const UUID = /[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}/g;
// The virtual clock moves in whole seconds and is written without a fraction, so a fraction marks a wall time.
const WALL_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z/g;
const PORT = /(?<=127\.0\.0\.1:)\d+/g;

/** Takes out what an SDK or the machine chose: ids, wall times, ports, and the order in which credentials appeared. */
export function normalise(text: string): string {
  // Most lines hold none of them, and a search that starts from a fixed character finds that out far sooner.
  let normal = /-[0-9a-f]{4}-[0-9a-f]{4}-/.test(text) ? text.replace(UUID, "<id>") : text;
  if (/\.\d+Z/.test(normal)) normal = normal.replace(WALL_TIME, "<time>");
  if (normal.includes("[redacted:")) normal = normal.replace(/\[redacted:\d+\]/g, "[redacted]");
  return normal.includes("127.0.0.1:") ? normal.replace(PORT, "<port>") : normal;
}
