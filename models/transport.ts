import { request as http } from "node:http";
import { request as https } from "node:https";

const MAX_REPLY_BYTES = 16 * 1024 * 1024;

/**
 * The part of `fetch` that the providers use. Node's own gives up on a server that is silent for five minutes, as a
 * local model can be, and follows redirects to addresses that the user never named.
 */
export const post: typeof fetch = (url, { method, headers, body, signal } = {}) =>
  new Promise((resolve, reject) => {
    const options = { method, headers: headers as Record<string, string>, signal: signal ?? undefined };
    const request = (String(url).startsWith("https:") ? https : http)(String(url), options, (response) => {
      const chunks: Buffer[] = [];
      let size = 0;
      response.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_REPLY_BYTES) request.destroy(new Error("The reply is larger than 16 MiB"));
        else chunks.push(chunk);
      });
      response.on("error", () => reject(new Error("The reply was cut off")));
      response.on("end", () => {
        const received = Object.entries(response.headers).map(([name, value]): [string, string] => [name, `${value}`]);
        try {
          resolve(new Response(Buffer.concat(chunks), { status: response.statusCode, headers: received }));
        } catch {
          reject(new Error(`HTTP ${response.statusCode} is not a reply`));
        }
      });
    });
    request.on("error", reject).end(body as string);
  });
