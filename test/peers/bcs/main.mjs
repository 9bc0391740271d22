// The official client as a program, for `conform bcs --role bot --command`.
import { startOfficialBot } from "./host.mjs";

const { BCN_ENDPOINT: endpoint, BCN_ONBOARDING_TOKEN: token } = process.env;
await startOfficialBot({ endpoint, token, botName: "Official", act: () => "Hello" });
