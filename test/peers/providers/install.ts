// Installs the providers' official SDKs, pinned, into .peers/. Only their types are used.
import { installedPackages } from "../once.ts";

export const installProviderSdks = () =>
  installedPackages("provider-sdks", ["openai@6.49.0", "@anthropic-ai/sdk@1.25.0", "@google/genai@3.6.1"]);
