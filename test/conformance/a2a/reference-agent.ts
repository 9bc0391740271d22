// The operations of a correct A2A agent, in 1.0's JSON, each with switches that break it in one way.
// The text "wait" leaves a task in INPUT_REQUIRED, "work" in WORKING and "auth" in AUTH_REQUIRED; "chat" gets a Message.
import { randomUUID } from "node:crypto";
import { EXTENSION } from "./reference-card.ts";

export class A2aError extends Error {
  constructor(reason, message = reason) {
    super(message);
    this.reason = reason;
  }
}

const STATE_AFTER = { wait: "INPUT_REQUIRED", work: "WORKING", auth: "AUTH_REQUIRED" };
const isOver = ({ status }) => /COMPLETED|CANCELED/.test(status.state);
const said = (text) => ({ messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }] });

export function referenceAgent(has, card) {
  const records = new Map();
  let clock = Date.parse("2030-01-01T00:00:00Z");
  /** Refuses when the condition holds, unless the fault is switched on. */
  const refuse = (condition, reason, fault = undefined) => {
    if (condition && !has(fault) && !has("allow-everything")) throw new A2aError(reason);
  };
  const offer = (reason, fault) => refuse(has("plain"), reason, fault);
  const statusOf = (state) => ({
    state: `TASK_STATE_${state}`,
    timestamp: new Date(clock++).toISOString().replace("Z", has("local-time") ? "+00:00" : "Z"),
    ...(state === "AUTH_REQUIRED" && !has("unexplained-auth") && { message: said("Sign in") }),
  });

  function find(id, caller, fault) {
    const record = records.get(id);
    if (!record) throw new A2aError(has("wrong-not-found") ? "INVALID_PARAMS" : "TASK_NOT_FOUND");
    if (record.owner !== caller && has("tells-existence")) throw new A2aError("TASK_NOT_FOUND", "Not yours");
    refuse(record.owner !== caller, "TASK_NOT_FOUND", fault);
    return record;
  }

  function publish(record, event) {
    for (const [index, stream] of record.streams.entries()) {
      if (has("first-subscriber-only") && index > 0) stream.end();
      else if (has("subscribers-differ") && index > 0)
        stream.send({ statusUpdate: { ...event.statusUpdate, metadata: {} } });
      else stream.send(event);
      if (isOver(record.task) && !has("stream-stays-open")) stream.end();
    }
    const configs = [...record.configs.values(), ...(has("calls-deleted") ? record.deleted : [])];
    for (const { url, authentication } of has("no-delivery") ? [] : configs.slice(0, has("two-webhooks") ? 2 : 9)) {
      const headers = has("no-credentials") ? {} : { authorization: `Bearer ${authentication.credentials}` };
      const body = JSON.stringify(has("bare-payload") ? record.task : event);
      fetch(url, { method: "POST", headers, body }).catch(() => {});
    }
  }

  function move(record, state) {
    const { task } = record;
    task.status = statusOf(state);
    publish(record, { statusUpdate: { taskId: task.id, contextId: task.contextId, status: task.status } });
  }

  function keep(record, { id, url, authentication }) {
    refuse(has("screens-webhooks"), "INVALID_PARAMS");
    const config = { id, taskId: record.task.id, url, authentication };
    if (!has("forgets-configs")) record.configs.set(id, config);
    return config;
  }

  function validate({ messageId, role, parts, fieldFromTheFuture }, headers) {
    refuse(has("extension") && headers["a2a-extensions"] !== EXTENSION, "EXTENSION_SUPPORT_REQUIRED", "any-extension");
    refuse(!messageId, "INVALID_PARAMS", "any-message-id");
    refuse(role !== "ROLE_USER", "INVALID_PARAMS", "any-role");
    refuse(!parts?.length, "INVALID_PARAMS", "any-parts");
    refuse(fieldFromTheFuture && has("strict"), "INVALID_PARAMS");
    for (const { text, raw, data, mediaType = data ? "application/json" : "text/plain" } of parts ?? []) {
      refuse(!data && typeof (text ?? raw) !== "string", "INVALID_PARAMS", "any-part");
      refuse(raw && !/^[\w+/=]*$/.test(raw), "INVALID_PARAMS", "any-bytes");
      refuse(mediaType !== card().defaultInputModes[0], "CONTENT_TYPE_NOT_SUPPORTED", "any-media-type");
    }
  }

  function recordFor({ taskId, contextId }, caller) {
    if (taskId && (records.has(taskId) || !(has("client-ids") || has("allow-everything")))) {
      const record = find(taskId, caller, "shared-continue");
      refuse(isOver(record.task), "UNSUPPORTED_OPERATION", "reopens");
      refuse(contextId && contextId !== record.task.contextId, "INVALID_PARAMS", "any-context");
      if (!contextId && has("loses-context")) record.task.contextId = randomUUID();
      return record;
    }
    const task = {
      id: taskId ?? (has("one-id") ? "task" : randomUUID()),
      contextId: (!has("replaces-context") && contextId) || randomUUID(),
      status: statusOf("SUBMITTED"),
      history: [],
    };
    const record = { task, owner: caller, streams: [], configs: new Map(), deleted: [] };
    if (!has("forgets-tasks")) records.set(task.id, record);
    return record;
  }

  function send({ message, configuration = {} }, { caller, headers }, stream = undefined) {
    validate(message, headers);
    const text = String(message.parts?.[0]?.text);
    refuse(configuration.taskPushNotificationConfig && has("screens-webhooks"), "INVALID_PARAMS");
    if (text === "chat" && !message.taskId) return { message: { ...said(text), contextId: message.contextId } };
    const record = recordFor(message, caller);
    const { task } = record;
    const webhook = configuration.taskPushNotificationConfig;
    if (webhook && !has("ignores-inline")) keep(record, webhook);
    task.history.push(said(text), said("Noted"));
    if (stream) record.streams.push(stream);
    if (!has("no-first-task")) stream?.send({ task });
    const early = structuredClone(task);
    task.artifacts = [{ artifactId: "echo", parts: [{ text }] }];
    stream?.send({
      artifactUpdate: {
        taskId: task.id,
        contextId: task.contextId,
        artifact: has("bad-event") ? {} : task.artifacts[0],
      },
    });
    move(record, STATE_AFTER[text] ?? "COMPLETED");
    if (has("numeric-state")) return { task: { ...task, status: { state: 3 } } };
    return { task: configuration.returnImmediately || has("never-waits") ? early : task };
  }

  const configsOf = ({ taskId }, { caller }, fault) => {
    offer("PUSH_NOTIFICATION_NOT_SUPPORTED", "undeclared-push");
    return find(taskId, caller, fault);
  };

  return {
    send,
    stream(params, call, stream) {
      offer("UNSUPPORTED_OPERATION", "undeclared-streaming");
      const result = send(params, call, stream);
      if (!result.message) return;
      stream.send(result);
      stream.end();
    },
    get({ id, historyLength }, { caller }) {
      const { task } = find(id, caller, "shared-get");
      if (historyLength === undefined || has("whole-history")) return task;
      return { ...task, history: Number(historyLength) > 0 ? task.history.slice(-historyLength) : undefined };
    },
    list({ contextId }, { caller }) {
      const tasks = [...records.values()]
        .filter(
          ({ owner }) =>
            owner === caller || has("allow-everything") || has("shared-list") || (contextId && has("shared-context")),
        )
        .map(({ task }) => (has("lists-artifacts") ? task : { ...task, artifacts: undefined }))
        .filter((task) => !contextId || task.contextId === contextId)
        .sort((one, other) => (one.status.timestamp < other.status.timestamp === !has("oldest-first") ? 1 : -1))
        .slice(0, 10);
      return { tasks, pageSize: 10, totalSize: tasks.length, nextPageToken: has("no-page-token") ? undefined : "" };
    },
    cancel({ id }, { caller }) {
      const record = find(id, caller, "shared-cancel");
      refuse(isOver(record.task), "TASK_NOT_CANCELABLE", "cancels-finished");
      move(record, "CANCELED");
      return record.task;
    },
    subscribe({ id }, { caller }, stream) {
      offer("UNSUPPORTED_OPERATION", "undeclared-streaming");
      const record = find(id, caller, "shared-subscribe");
      const { task } = record;
      refuse(isOver(task), "UNSUPPORTED_OPERATION", "follows-finished");
      record.streams.push(stream);
      stream.send(has("no-snapshot") ? { statusUpdate: { taskId: id, status: task.status } } : { task });
    },
    createConfig(params, call) {
      if (has("configs-for-anything") && !records.has(params.taskId)) return params;
      return keep(configsOf(params, call, "shared-create-config"), params);
    },
    getConfig(params, call) {
      const config = configsOf(params, call, "shared-get-config").configs.get(params.id);
      if (!config) throw new A2aError("TASK_NOT_FOUND");
      return config;
    },
    listConfigs: (params, call) => ({ configs: [...configsOf(params, call, "shared-list-configs").configs.values()] }),
    deleteConfig(params, call) {
      const { configs, deleted } = configsOf(params, call, "shared-delete-config");
      refuse(!configs.has(params.id) && has("deletes-once"), "INVALID_PARAMS");
      if (configs.has(params.id)) deleted.push(configs.get(params.id));
      if (!has("keeps-deleted")) configs.delete(params.id);
      return {};
    },
    extendedCard() {
      offer("UNSUPPORTED_OPERATION", "undeclared-extended-card");
      refuse(has("no-extended-card"), "EXTENDED_AGENT_CARD_NOT_CONFIGURED");
      refuse(has("denies-extended-card"), "UNSUPPORTED_OPERATION");
      return card();
    },
  };
}
