"""The clerk's two connections: its peers over A2A, and its tools over MCP."""

from urllib.parse import urlsplit
from uuid import uuid4

import httpx
from a2a.client import ClientConfig, create_client
from a2a.types import AgentCard, SendMessageRequest
from google.protobuf.json_format import MessageToDict, ParseDict

NOTE = "urn:protocanary:a2a:note:v1"
http = httpx.AsyncClient(trust_env=False, timeout=30)


class Peers:
    def __init__(self, step):
        self.step = step

    def token_at(self, url):
        """Only the hosts that the testbed gave us a token for are ever contacted."""
        parts = urlsplit(url)
        return self.step["credentials"]["tokens"].get(f"{parts.scheme}://{parts.netloc}")

    async def card(self, address):
        return (await http.get(address)).json() if self.token_at(address) else None

    async def directory(self):
        addresses = (await http.get(self.step["discovery"])).json()["agentCardUrls"]
        return [await self.card(address) for address in addresses if address != self.step["address"]]

    async def send(self, card, text, data, note=False):
        """Returns the Artifacts of the answer. A note is one-way, and has none."""
        token = self.token_at(card["supportedInterfaces"][0]["url"])
        if not token:
            return []
        message = {
            "messageId": str(uuid4()),
            "contextId": self.step["context"],
            "role": "ROLE_USER",
            "parts": [{"text": text}, {"data": data}],
            "extensions": [NOTE] if note else [],
        }
        headers = {"Authorization": f"Bearer {token}"}
        async with httpx.AsyncClient(trust_env=False, timeout=30, headers=headers) as authorised:
            config = ClientConfig(httpx_client=authorised, streaming=False)
            client = await create_client(ParseDict(card, AgentCard()), config)
            events = client.send_message(ParseDict({"message": message}, SendMessageRequest()))
            return [MessageToDict(artifact) async for event in events for artifact in event.task.artifacts]


async def call_tool(mcp, name, **arguments):
    """The endpoint keeps no session, so one POST is a whole call. Any MCP client works as well."""
    headers = {"Authorization": f"Bearer {mcp['token']}", "Accept": "application/json, text/event-stream"}
    params = {"name": name, "arguments": {key: value for key, value in arguments.items() if value is not None}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    result = (await http.post(mcp["url"], headers=headers, json=request)).json()["result"]
    if result.get("isError"):
        raise RuntimeError(f"{name}: {result['content'][0]['text']}")
    return result["structuredContent"]["result"]
