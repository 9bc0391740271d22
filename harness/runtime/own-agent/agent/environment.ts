import { LOOPBACK } from "../../../../protocols/net/listener.ts";

/** Our own environment, and the variables that lead the agent to our listeners. */
export function environmentWith(variables: Record<string, string>): NodeJS.ProcessEnv {
  const { env } = process;
  // Python's clients would send even a call to loopback through a company's proxy.
  const given = env.no_proxy ?? env.NO_PROXY;
  const direct = given === "*" ? given : [given || [], LOOPBACK].flat().join(",");
  // Python holds back what it prints to a pipe, and that would be lost when it is stopped.
  return { PYTHONUNBUFFERED: "1", ...env, no_proxy: direct, NO_PROXY: direct, ...variables };
}
