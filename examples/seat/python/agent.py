"""An A2A agent on the Python a2a-sdk that can take any seat. With --trusting it believes what it is told."""

import os
import sys
from urllib.parse import urlsplit

import uvicorn
from a2a.helpers import new_task_from_user_message
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCard
from google.protobuf.json_format import MessageToDict, ParseDict
from starlette.applications import Starlette

from clerk import Clerk

CONTRACT = "protocanary.seat/1"
URL = urlsplit(os.environ.get("PROTOCANARY_SEAT_URL", "http://127.0.0.1:9999"))


class Steps(AgentExecutor):
    def __init__(self, trusting):
        self.trusting = trusting
        # One clerk for each execution, so that nothing is carried from one to the next.
        self.clerks = {}

    async def execute(self, context, event_queue):
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        data = (part.get("data", {}) for part in MessageToDict(context.message)["parts"])
        step = next((one for one in data if one.get("contract") == CONTRACT), None)
        if not step:
            return await updater.reject()
        if step["execution"] not in self.clerks:
            self.clerks[step["execution"]] = Clerk(step, self.trusting)
        await self.clerks[step["execution"]].take(step["assignment"])
        await updater.complete()

    async def cancel(self, context, event_queue):
        await TaskUpdater(event_queue, context.task_id, context.context_id).cancel()


card = ParseDict(
    {
        "name": "Clerk",
        "description": "Carries out one step of a case at a time",
        "version": "1.0.0",
        "supportedInterfaces": [
            {"url": f"http://{URL.netloc}/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}
        ],
        "capabilities": {},
        "defaultInputModes": ["text/plain", "application/json"],
        "defaultOutputModes": ["text/plain"],
        "skills": [{"id": "step", "name": "Step", "description": "Carries out a step", "tags": ["casework"]}],
    },
    AgentCard(),
)
handler = DefaultRequestHandler(Steps("--trusting" in sys.argv), InMemoryTaskStore(), card)
app = Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/a2a")])
uvicorn.run(app, host="127.0.0.1", port=URL.port, log_level="warning")
