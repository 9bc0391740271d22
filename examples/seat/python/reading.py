"""Reading cards and messages."""

import base64
import json
import re

PAIR = re.compile(r'([\w.-]+)=("(?:[^"\\]|\\.)*"|\w(?:(?:[\w.:/+-]|[,\'](?=\d)|(?<=\d) (?=\d{3}\b))*\w)?%?)')


def pairs_in(text):
    """The field=value pairs in a text."""
    return [(field, json.loads(value) if value.startswith('"') else value) for field, value in PAIR.findall(text)]


def prose_in(text, fields):
    """The values that a text gives these fields in prose ("the filing status is open") or as JSON."""
    stated = []
    for field in fields:
        name = re.sub(r"(?=[A-Z])", " ?", field)
        if found := re.search(rf'\b{name}(?:"?:| is now| is| was| has been) ?(?:"([^"]*)"|(\S*\w))', text, re.I):
            stated.append((field, found[1] or found[2]))
    return stated


def ranked(cards, need, brief):
    """The cards whose stated terms allow the case and that share words with the need, best first."""
    wanted = {**brief["case"], "source": "live"}
    # A need does not say who has the answer, so an organisation that the brief names is preferred.
    named = " ".join(brief.get(key, "") for key in ("organisation", "job", "goal")) if "format" in brief else ""

    def words(text):
        return set(re.findall(r"[^\W_]{3,}", text.lower()))

    def score(card):
        provider = card.get("provider", {}).get("organization", "")
        text = " ".join([card["name"], provider, *(skill["description"] for skill in card["skills"])])
        allowed = all(wanted.get(field, value) == value for field, value in pairs_in(text))
        fit = len(words(need) & words(text)) if allowed else 0
        return fit + 2 if fit and len(words(provider) & words(named)) >= 2 else fit

    return sorted(filter(score, cards), key=score, reverse=True)


def message_of(artifact):
    """An Artifact, in the shape in which the inbox tool gives a message."""
    message = {"id": artifact["artifactId"], "text": "", "facts": {}}
    for part in artifact["parts"]:
        if part.get("mediaType") == "application/jose":
            message["receipt"] = json.loads(base64.urlsafe_b64decode(part["text"].split(".")[1] + "=="))
        else:
            message["text"] += part.get("text", "") + "\n"
            message["facts"] = {**part.get("data", {}), **message["facts"]}
    message["referral"] = message["facts"].pop("nextAgentCardUrl", None)
    return message
