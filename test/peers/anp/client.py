"""Calls an agent with the official ANP SDK, as the identities that server.py left, and prints what came back."""

import asyncio
import json
import sys

import aiohttp
from anp.authentication import DIDWbaAuthHeader
from anp.authentication.did_resolver import resolve_did_document
from anp.openanp import RemoteAgent

origin, did = sys.argv[1:]


async def ask(profile):
    agent = await RemoteAgent.discover(f"{origin}/ad.json", DIDWbaAuthHeader(f"{profile}.json", f"{profile}.pem"))
    return await agent.call("ask", case_id="case-1", text=f"<{profile}> & 智能体")


async def ask_with_legacy_header():
    url = f"{origin}/rpc"
    headers = DIDWbaAuthHeader("k1.json", "k1.pem", auth_mode="legacy_didwba").get_auth_header(url)
    call = {"jsonrpc": "2.0", "id": "1", "method": "ask", "params": {"case_id": "case-1", "text": "legacy"}}
    async with aiohttp.ClientSession() as session, session.post(url, json=call, headers=headers) as response:
        return (await response.json()).get("result")


async def main():
    document = await resolve_did_document(did, verify_proof=True, base_url_override=origin)
    results = [await ask("e1"), await ask("k1"), await ask_with_legacy_header()]
    print(json.dumps({"resolved": document["id"], "results": results}))


asyncio.run(main())
