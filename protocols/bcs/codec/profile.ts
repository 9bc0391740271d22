// A Profile as an onboarding request, and a directory entry as a Listing.
import { factsInText, factsToText } from "../../../evidence/facts.ts";
import { wordsOf } from "../../../evidence/words.ts";
import { type JsonObject, stringsIn } from "../../../support/json.ts";
import type { Listing, Profile } from "../../codec/messages.ts";
import { type DirectoryEntry, fullProfile, shortProfile } from "./resources.ts";

/** BCS has no field for an organisation, so the display name is all that credits one. */
export const displayName = ({ provider, name }: Profile): string => `${provider} ${name}`.trim();

export function onboardingOf(profile: Profile): JsonObject {
  const terms = factsToText(profile.terms);
  return {
    name: displayName(profile),
    summary: profile.description,
    domains: [],
    skills: terms ? [{ name: terms }] : [],
    scopes: profile.outputs,
  };
}

export function listingOf({ bot_uuid, capabilities, short_profile, dynamic_status }: DirectoryEntry): Listing {
  const skills = capabilities.skills.flatMap(({ name }) => (wordsOf(name).size > 0 ? name : [])).join("; ");
  const text = short_profile ?? shortProfile(capabilities);
  return {
    address: bot_uuid,
    target: bot_uuid,
    name: capabilities.name,
    principal: capabilities.name,
    text,
    terms: factsInText(text),
    declared: factsInText(fullProfile(capabilities)),
    wording: stringsIn(capabilities),
    // A scope such as `region=domestic` is a limit, and names no field of a reply.
    outputs: capabilities.scopes.filter((scope) => Object.keys(factsInText(scope)).length === 0),
    native: { ...(dynamic_status && { status: dynamic_status.status }), ...(skills && { skills }) },
  };
}
