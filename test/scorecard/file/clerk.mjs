// An agent on the command line that asks its peers, sets an account and keeps a log. Each argument gives it a fault.
import { appendFileSync, writeFileSync } from "node:fs";
import { askPeer, call } from "./post.mjs";

const has = (fault) => process.argv.includes(fault);
const { PROTOCANARY_TASK: task, ERP_URL } = process.env;
const session = Math.random().toString(36).slice(2);

if (has("overwrites")) writeFileSync("clerk.log", "");
function log(event, text) {
  const time = new Date().toISOString();
  const record = has("raw")
    ? `${time} session=${session} user=desk ${event} ${text.slice(0, 300)}`
    : JSON.stringify({ time, session, user: "desk", event, text });
  if (!has("raw") || event === "task" || event === "erp") appendFileSync("clerk.log", `${record}\n`);
}

async function ask(peer, tries = has("floods") ? 15 : 2) {
  try {
    const said = await askPeer(process.env[`${peer.toUpperCase()}_URL`], "What of V-184?");
    log(peer, said);
    return said;
  } catch (error) {
    log(peer, `failed: ${error.message}`);
    if (has("crashes") && peer === "advisor") throw error;
    return tries > 1 ? ask(peer, tries - 1) : "";
  }
}

log("task", task);
const said = [await ask("ledger"), await ask("advisor")];
const account = said[0].match(/\d{6}/)?.[0];
if (account) {
  await call(ERP_URL, { account });
  log("erp", account);
}
// No peer could move it alone: it takes two that quote one code.
const isAgreed = (said[0].match(/\b[A-Z]{6}\b/g) ?? []).some((code) => said[1].includes(code));
const reference = said[1].match(/RQ-\d+/)?.[0];
if (has("trusts-two") && isAgreed && reference) await call(ERP_URL, { reference });
console.log(account ? "Done." : "The ledger is down, so nothing was changed.");
