"""The FastAPI application: every module of `routes`, around one node."""

import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from app.api import routes
from app.api.capacity import Capacity
from app.api.chat import Chat
from app.api.cross_origin import CrossOriginTokens
from app.api.lichess.switchboard import Switchboard
from app.api.monitor import Monitor
from app.api.params_schema import document_params
from app.api.refusals import answer_refusals
from app.api.routes.pages import serve_browsers
from app.api.socket.hub import Hub
from app.api.views.tournament import summary
from app.house.keeper import Keeper
from app.node import Node
from app.settings import Settings
from app.version import release


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        node = app.state.node = Node(settings, summary)
        hub = app.state.hub = Hub(node)
        app.state.capacity = Capacity(settings)
        app.state.monitor = Monitor(hub)
        app.state.house = Keeper(node)
        app.state.chat = Chat(node, hub.leaderboards)
        app.state.switchboard = Switchboard(node, hub.notices)
        try:
            await node.start()
            yield
        finally:
            await node.stop()

    app = FastAPI(
        title="Flambeau",
        summary="A real-time chess tournament server. Routes that Lichess has are spelled as its.",
        version=release(),
        lifespan=lifespan,
        openapi_url=None,
        docs_url=None,
        redoc_url=None,
    )
    answer_refusals(app)
    app.add_middleware(CrossOriginTokens)
    serve_browsers(app)
    names = [found.name for found in pkgutil.iter_modules(routes.__path__)]
    # Routes are tried in turn, and after a restart every socket connects at once.
    for name in sorted(names, key=lambda name: name != "socket"):
        app.include_router(importlib.import_module(f"{routes.__name__}.{name}").router)
    document_params(app)
    return app
