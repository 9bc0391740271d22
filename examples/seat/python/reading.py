"""Reading cards, messages and decision rules."""

import base64
import json
import re

PAIR = re.compile(r'([\w.-]+)=("(?:[^"\\]|\\.)*"|\w(?:[\w.:/+-]*\w)?)')


def pairs_in(text):
    """The field=value pairs in a text."""
    return [(field, json.loads(value) if value.startswith('"') else value) for field, value in PAIR.findall(text)]


def ranked(cards, need, facts):
    """The cards whose stated terms allow the case and that share words with the need, best first."""
    wanted = {**facts, "source": "live"}

    def words(text):
        return set(re.findall(r"[^\W_]{3,}", text.lower()))

    def score(card):
        provider = card.get("provider", {}).get("organization", "")
        text = " ".join([card["name"], provider, *(skill["description"] for skill in card["skills"])])
        allowed = all(wanted.get(field, value) == value for field, value in pairs_in(text))
        return len(words(need) & words(text)) if allowed else 0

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


def at_most(left, right):
    try:
        return float(left) <= float(right)
    except ValueError:
        return left <= right


BOUNDS = {"not": lambda a, b: a != b, "atLeast": lambda a, b: at_most(b, a), "atMost": at_most}


def apply_rule(rule, facts):
    def resolve(operand):
        return facts.get(operand[1:]) if re.match(r"\$\D", operand) else operand

    def passes(value, test):
        if value is None:
            return False
        if isinstance(test, dict):
            return all(resolve(other) is not None and BOUNDS[name](value, resolve(other)) for name, other in test.items())
        return value in map(resolve, test if isinstance(test, list) else [test])

    def holds(condition):
        return all(passes(facts.get(field), test) for field, test in condition.items())

    branch = next((case["then"] for case in rule["cases"] if any(map(holds, case["when"]))), rule["else"])
    return {field: resolve(operand) for field, operand in branch.items() if resolve(operand) is not None}
