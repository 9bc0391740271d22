import { WebSocketServer } from "ws";
import type { Environment } from "../../../stack/contract.ts";
import { MAX_FRAME_BYTES } from "../../codec/frames.ts";
import { controlPlane } from "./http.ts";
import { Loan } from "./loan.ts";
import { LOGIN_COOKIE } from "./routes/route.ts";
import { DEFAULT_SETTINGS, type Settings } from "./settings.ts";
import { serveSocket } from "./socket.ts";
import { createState } from "./state.ts";

const COORDINATOR_HOST = "bcs.test";
const NOT_FOUND = "HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n";

/** A running coordinator, as its operator holds it. Bots reach it only through its origin. */
export interface Coordinator {
  origin: string;
  /** Signs a human in, and returns the `Cookie` header that gets registration tokens and adds providers. */
  login(staffNumber: number): string;
  /** A registration token of that human's which does not expire. */
  invite(staffNumber: number): string;
  /** Gives this id to the provider's bot that has it as its `provider_bot_ref`. */
  reserve(bot: string): void;
  befriend(one: string, other: string): void;
  /** From now on, whoever connects is given this bot's identity. */
  lend(bot: string, lender: string): Loan;
  /** Resolves when a conversation has no open run and no message on its way. */
  settled(conversation: string): Promise<void>;
  /** Keeps a conversation from settling while a bot has more to send in it. */
  during<T>(conversation: string, work: () => Promise<T>): Promise<T>;
  /** Resolves when no conversation has an open run or a message on its way. */
  idle(): Promise<void>;
  /** Resolves to the first such bot that connects from now on, once it has had its reply. */
  connection(isWanted: (bot: string) => boolean): Promise<string>;
  /** All that a session's driver has said there, whoever heard it, and why a run of its did not complete. */
  workOf(bot: string, session: string): { texts: string[]; error?: string };
  close(): void;
}

export function startCoordinator(
  environment: Environment,
  settings: Partial<Settings>,
  onFault: (error: unknown) => void,
  host = COORDINATOR_HOST,
): Coordinator {
  const { net } = environment;
  const state = createState(environment, { ...DEFAULT_SETTINGS, ...settings }, onFault);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  net.serve(host, controlPlane(state), (request, socket, head) => {
    if (request.url?.split("?")[0] !== "/ws/bot") socket.end(NOT_FOUND, () => socket.destroy());
    else sockets.handleUpgrade(request, socket, head, (accepted) => serveSocket(state, accepted));
  });
  return {
    origin: net.originOf(host),
    login: (staffNumber) => `${LOGIN_COOKIE}=${state.credentials.issue("login", `human_${staffNumber}`)}`,
    invite: (staffNumber) => state.credentials.issue("registration", `human_${staffNumber}`),
    reserve: (bot) => void state.reserved.add(bot),
    befriend: (one, other) => state.friends.link(one, other),
    lend(bot, lender) {
      const loan = new Loan(state, bot, lender);
      state.loan = loan;
      return loan;
    },
    settled: (conversation) => state.activity.settled(conversation),
    during: (conversation, work) => state.activity.during(conversation, work),
    idle: () => state.activity.idle(),
    connection: (isWanted) =>
      new Promise((resolve) => {
        state.onConnect = ({ id }) => void (isWanted(id) && setImmediate(resolve, id));
      }),
    workOf(bot, conversation) {
      const { messages, summary } = state.groups.session(conversation);
      const runs = state.runs.all().filter((run) => run.bot.id === bot && run.conversation === conversation);
      const posts = messages.filter(({ sender }) => sender === bot).map(({ content }) => content);
      const broken = runs.find((run) => run.state !== "completed");
      return {
        texts: [...new Set([...runs.map(({ text }) => text), ...posts, summary ?? ""])].filter(Boolean),
        error:
          broken &&
          `A run of its ${broken.state === "failed" ? "failed" : "was aborted"}${broken.error ? `: ${broken.error}` : "."}`,
      };
    },
    close() {
      sockets.close();
      for (const socket of sockets.clients) socket.terminate();
      for (const run of state.runs.unfinished()) state.runs.end(run, "cancelled", "The coordinator stopped");
    },
  };
}
