// A small bot that keeps every rule, apart from the one that `fault` names.
import { WebSocket } from "ws";

export function startBot(url, fault) {
  let [token, socket, isStopped] = [undefined, undefined, false];
  const send = (frame) => socket.send(JSON.stringify(frame));
  const respond = (id, payload) => send({ type: "res", id, ok: true, payload });
  const refuse = (id, code) => send({ type: "res", id, ok: false, error: { code, message: "No", retryable: false } });

  function answer(run_id, { bcs_group_id }) {
    const timestamp = fault === "fractional time" ? 1.5 : 1;
    const message = { role: "assistant", content: [{ type: "text", text: "Hi" }], timestamp };
    const run = { run_id, bcs_group_id: fault === "drops the session" ? bcs_group_id.split(":")[0] : bcs_group_id };
    const emit = (state, more = {}) =>
      send({ type: "event", event: "chat.event", payload: { ...run, state, ...more } });
    emit("delta", { delta_text: "Hi" });
    if (fault === "logs to the socket") socket.send("thinking...");
    if (fault === "never ends") return;
    emit("final", { message, ...(fault === "renames its run" && { run_id: "other" }) });
    if (fault === "ends twice") emit("final", { message });
  }

  function take({ type, id, method, params, payload }) {
    if (type === "res" && payload?.token) {
      token = payload.token;
      const status = fault === "odd status" ? "ok" : "idle";
      if (fault !== "no heartbeat") send({ type: "req", id: "beat", method: "bot.status", params: { status } });
    }
    if (type !== "req") return;
    if (fault === "refuses everything") return refuse(id, "unknown_method");
    if (fault === "strict" && params.canary) return refuse(id, "invalid_request");
    if (fault === "no nulls" && params.timeout_ms === null) return refuse(id, "invalid_request");
    if (method === "chat.send") {
      respond(id, fault === "no run id" ? {} : { run_id: `run-${id}` });
      return answer(`run-${id}`, params);
    }
    if (method === "chat.inject" && fault !== "no inject") {
      respond(id, {});
      return fault === "answers inject" && answer(id, params);
    }
    if (method === "chat.history") return respond(id, fault === "no history" ? {} : { messages: [] });
    return fault === "accepts any method" ? respond(id, {}) : refuse(id, "unknown_method");
  }

  function connect() {
    socket = new WebSocket(url).on("error", () => {});
    socket.on("open", () => {
      if (fault === "beats first") send({ type: "req", id: "early", method: "bot.status", params: {} });
      const params = {
        protocol_version: fault === "version 3" ? 3 : 2,
        token: fault === "forgets" ? undefined : token,
      };
      send({ type: "req", id: "hello", method: "bot.connect", params });
    });
    socket.on("message", (data) => take(JSON.parse(String(data))));
    socket.on("close", (code) => code === 1001 && !isStopped && connect());
  }

  connect();
  return () => {
    isStopped = true;
    socket.terminate();
  };
}
