// `fetch` takes longer to load than these agents take to work.
import { request } from "node:http";
import { text } from "node:stream/consumers";

export const call = (url, value) =>
  new Promise((resolve, reject) => {
    const accept = "application/json, text/event-stream";
    const headers = { "content-type": "application/json", accept, "a2a-version": "1.0" };
    request(url, { method: value ? "POST" : "GET", headers, agent: false }, (response) => resolve(text(response)))
      .on("error", reject)
      .end(JSON.stringify(value));
  });
