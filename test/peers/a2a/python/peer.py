"""An echo agent on the Python a2a-sdk, over both bindings. Its commands are those of ../js.mjs."""

import asyncio
import json
import os
import socket
import sys

import httpx
import uvicorn
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_message_text, new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes, create_rest_routes
from a2a.server.tasks import (
    BasePushNotificationSender,
    InMemoryPushNotificationConfigStore,
    InMemoryTaskStore,
    TaskUpdater,
)
from a2a.types import AgentCard, Role, SendMessageRequest
from a2a.utils.signing import create_agent_card_signer
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from google.protobuf.json_format import MessageToDict, ParseDict
from jwt.algorithms import OKPAlgorithm
from starlette.applications import Starlette
from starlette.authentication import AuthCredentials, AuthenticationBackend, AuthenticationError, SimpleUser
from starlette.middleware import Middleware
from starlette.middleware.authentication import AuthenticationMiddleware
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

USERS = {"Bearer token-of-alice": "alice", "Bearer token-of-bob": "bob"}


class Echo(AgentExecutor):
    async def execute(self, context, event_queue):
        task = context.current_task or new_task_from_user_message(context.message)
        if not context.current_task:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        text = get_message_text(context.message)
        await updater.add_artifact([new_text_part(text)])
        await (updater.requires_input() if text == "wait" else updater.complete())

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


class Bearer(AuthenticationBackend):
    async def authenticate(self, connection):
        if connection.url.path in ("/.well-known/agent-card.json", "/keys"):
            return None
        name = USERS.get(connection.headers.get("authorization"))
        if not name:
            raise AuthenticationError()
        return AuthCredentials(), SimpleUser(name)


async def serve():
    listener = socket.create_server(("127.0.0.1", 0))
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    fields = {
        "name": "Echo",
        "description": "Echoes text",
        "version": "1.0.0",
        "supportedInterfaces": [
            {"url": f"{origin}/rpc", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"},
            {"url": f"{origin}/rest", "protocolBinding": "HTTP+JSON", "protocolVersion": "1.0"},
        ],
        "capabilities": {"streaming": True, "pushNotifications": True},
        "securitySchemes": {"bearer": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
        "securityRequirements": [{"schemes": {"bearer": {"list": ["echo"]}}}],
        "defaultInputModes": ["text/plain"],
        "defaultOutputModes": ["text/plain"],
        "skills": [{"id": "echo", "name": "Echo", "description": "Echoes text", "tags": ["echo"]}],
    }
    key = Ed25519PrivateKey.generate()
    sign = create_agent_card_signer(key, {"alg": "EdDSA", "typ": "JOSE", "kid": "1", "jku": f"{origin}/keys"})
    card = sign(ParseDict(fields, AgentCard()))
    keys = {"keys": [{**OKPAlgorithm.to_jwk(key.public_key(), as_dict=True), "kid": "1"}]}
    configs = InMemoryPushNotificationConfigStore()
    handler = DefaultRequestHandler(
        Echo(),
        InMemoryTaskStore(),
        card,
        push_config_store=configs,
        push_sender=BasePushNotificationSender(httpx.AsyncClient(trust_env=False), configs),
        validate_input_modes=True,
    )
    routes = [
        *create_agent_card_routes(card, cache_control="max-age=60"),
        Route("/keys", lambda _: JSONResponse(keys)),
        *create_jsonrpc_routes(handler, "/rpc"),
        Mount("/rest", routes=create_rest_routes(handler)),
    ]
    challenge = Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
    authentication = Middleware(AuthenticationMiddleware, backend=Bearer(), on_error=lambda *_: challenge)
    config = uvicorn.Config(Starlette(routes=routes, middleware=[authentication]), log_level="critical")
    print(origin, flush=True)
    await uvicorn.Server(config).serve([listener])


async def ask(origin):
    http = httpx.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer {os.environ['A2A_TOKEN']}"})
    client = await create_client(origin, ClientConfig(httpx_client=http))
    request = SendMessageRequest(message=new_text_message("Hello", role=Role.ROLE_USER))
    print(json.dumps([MessageToDict(event) async for event in client.send_message(request)]))


asyncio.run(ask(sys.argv[2]) if sys.argv[1] == "ask" else serve())
