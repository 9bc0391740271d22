import express, { type Express } from "express";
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
