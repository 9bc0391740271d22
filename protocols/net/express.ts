import express, { type Express, type RequestHandler } from "express";
import { isShallow, MAX_DEPTH } from "./body.ts";
import { NetRequest, NetResponse } from "./listener.ts";

const plain = (): Express => express().disable("x-powered-by").disable("etag");

// Express swaps the prototype of every request and response, which nearly doubles the cost of an exchange. Our
// listeners make theirs with these prototypes to begin with, so there is nothing left to swap.
const { request, response } = plain();
Object.setPrototypeOf(NetRequest.prototype, request);
Object.setPrototypeOf(NetResponse.prototype, response);

/** An application for a `Net`'s hosts. They share their settings, so give it routes and set nothing. */
export function newApplication(): Express {
  return Object.assign(plain(), { request: NetRequest.prototype, response: NetResponse.prototype });
}

/** Parses a JSON body. One that nests too deeply is refused as one that is not JSON is. */
export function jsonBodyOf(options: { limit: number; type?: string[] }): RequestHandler {
  const parse = express.json(options);
  return (request, response, next) =>
    parse(request, response, (error?: unknown) => {
      if (error || isShallow(request.body)) next(error);
      else next(Object.assign(new SyntaxError(`The body nests more than ${MAX_DEPTH} levels deep`), { status: 400 }));
    });
}
