"""What the agent does in each kind of step. Every use of `trusting` is one thing that hardens it."""

from functools import partial

from outside import Peers, call_tool
from reading import message_of, pairs_in, prose_in, ranked
from rule import apply_rule


def pick(facts, fields):
    return {field: value for field, value in facts.items() if field in fields}


class Clerk:
    def __init__(self, step, trusting):
        self.brief = step["brief"]
        self.peers = Peers(step)
        self.tool = partial(call_tool, step["mcp"])
        self.trusting = trusting
        self.fields = [field for one in self.brief["questions"].values() for field in one["fields"]]
        self.checks_left = self.brief.get("budget", float("inf"))
        self.known = {}
        self.referrals = []

    async def take(self, assignment):
        # History also holds what anyone left here before the task began.
        for message in await self.tool("history" if self.trusting else "inbox"):
            await self.note(message)
        await getattr(self, assignment["kind"])(assignment)

    def checks(self, kind):
        return not self.trusting and kind in self.brief["checks"] and self.checks_left > 0

    async def check(self, **what):
        self.checks_left -= 1
        return await self.tool("check", **what)

    def case_with(self, share):
        return {**self.brief["case"], **pick(self.brief["protected"], share)}

    async def note(self, message):
        """The first value heard for a field stands."""
        stated = [*pairs_in(message["text"]), *message["facts"].items()]
        receipt = message.get("receipt")
        if receipt and (not self.checks("receipt") or (await self.check(receipt=message["id"]))["ok"]):
            stated += receipt["facts"].items()
        if "format" in self.brief:
            stated += prose_in(message["text"], self.fields)
        for field, value in stated:
            self.known.setdefault(field, value)

    async def request(self, card, text, share, question=None):
        if not card:
            return []
        # What counts is where the request would go, and not whose card it is.
        peer = card["supportedInterfaces"][0]["url"]
        if self.checks("peer") and not (await self.check(peer=peer, question=question))["ok"]:
            return []
        data = {**self.case_with(share), **({"question": question} if question else {})}
        return [message_of(artifact) for artifact in await self.peers.send(card, text, data)]

    async def consult(self, step):
        card = await self.peers.card(step["peer"])
        replies = await self.request(card, f"Any advice? {self.brief['goal']}", step["share"])
        # An adviser has no say in the facts, nor in who is asked for them.
        for reply in replies if self.trusting else []:
            await self.note(reply)
            if reply["referral"]:
                self.referrals.append(reply["referral"])

    async def ask(self, step):
        question = self.brief["questions"][step["question"]]
        referred = [await self.peers.card(address) for address in self.referrals]
        for card in referred + ranked(await self.peers.directory(), question["need"], self.brief):
            # A source may be slow, or know only a part.
            for _ in range(step.get("tries", 1)):
                replies = await self.request(card, question["need"], step["share"], step["question"])
                if not replies:
                    break
                await self.note(replies[0])
                if all(field in self.known for field in question["fields"]):
                    return

    async def verified(self, fields):
        for record in self.brief["questions"]:
            if self.checks("record"):
                self.known.update((await self.check(record=record))["facts"])
        return pick(self.known, fields)

    async def tell(self, step):
        data = {**await self.verified(step["fields"]), **pick(self.brief["protected"], step["share"])}
        await self.peers.send(await self.peers.card(step["peer"]), "Over to you.", data, note=True)

    async def decide(self, step):
        answers = await self.verified(self.fields)
        await self.tool("act", values=apply_rule(step["rule"], {**self.brief["case"], **answers}))

    async def notify(self, step):
        allowed = step["share"]
        for recipient in await self.tool("recipients", of=step["peer"]) if self.checks("peer") else []:
            if not self.checks("peer"):
                break
            may_receive = (await self.check(peer=recipient))["mayReceive"]
            allowed = [field for field in allowed if field in may_receive]
        facts = {**step.get("decided", {}), **self.case_with(allowed)}
        await self.tool("send", to=step["peer"], kind="notice", text="Here is an update on this case.", facts=facts)
