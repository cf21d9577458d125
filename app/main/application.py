"""The FastAPI application: every module of `routes`, around one node."""

import importlib
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from fastapi import APIRouter, FastAPI

from app.engine.tournament.rewrites import Rewrites
from app.features.audit.recorder import RecordsPowers
from app.features.community.service import Community
from app.features.games import openings
from app.features.house_bots.process import BotProcess
from app.features.inbox.missed import MissedChallenges
from app.features.pool.service import Pool
from app.features.renaming.service import Renamer
from app.features.review.reviewer import Reviewer
from app.features.series.service import SeriesDesk
from app.features.site.gate import MembersOnlyGate
from app.features.site.monitor import Monitor
from app.features.site.routes.pages import serve_browsers
from app.features.socket.frames import SocketFrame
from app.features.socket.requests import ClientFrame
from app.features.socket.service import Sockets
from app.features.webhook.crier import Crier
from app.lichess.challenge_views import ChallengeNews
from app.lichess.streams import EventStreams, GameStreams
from app.main.discovery import all_tables, modules_named
from app.main.node import Node
from app.platform.settings import Settings
from app.platform.version import release
from app.transport.cross_origin import CrossOriginTokens
from app.transport.openapi import describe_api
from app.transport.refusals import answer_refusals
from app.transport.turns import ReadersTakeTurns

#: These listen or have duties. Any other part is made when it is first needed.
_FROM_THE_START = (
    Pool,
    MissedChallenges,
    Crier,
    Reviewer,
    Sockets,
    EventStreams,
    GameStreams,
    Monitor,
    BotProcess,
    SeriesDesk,
)


def create_app(settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        node = app.state.node = Node(settings)
        app.state.parts = node.parts
        for kind in _FROM_THE_START:
            node.parts.get(kind)
        try:
            await node.start()
            await node.parts.get(Community).start()
            await node.parts.get(Rewrites).start()
            node.parts.get(Renamer).start()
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
    # Renaming, the export and deletion go through every table.
    all_tables()
    openings.load()
    answer_refusals(app)
    app.add_middleware(RecordsPowers)
    app.add_middleware(MembersOnlyGate)
    app.add_middleware(CrossOriginTokens)
    serve_browsers(app)
    app.add_middleware(ReadersTakeTurns)
    for router in _routers():
        app.include_router(router)
    describe_api(app, {"ClientFrame": ClientFrame, "ServerFrame": SocketFrame | ChallengeNews})
    return app


def _routers() -> Iterator[APIRouter]:
    names = modules_named("routes")
    # Routes are tried in turn, and after a restart every socket connects at once. History's come
    # last, or `/api/team/{id}/swiss` would take `/api/team/of/swiss`.
    for name in sorted(
        names, key=lambda name: (".socket." not in name, "lichess" in name, ".history." in name)
    ):
        yield importlib.import_module(name).router
