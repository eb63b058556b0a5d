"""The application: both doors, and what stands in front of them."""

import gc
import os
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache, partial

from fastapi import FastAPI
from pydantic.warnings import UnsupportedFieldAttributeWarning
from starlette.middleware.gzip import GZipMiddleware

from app.api.description import describe
from app.api.router import router as api
from app.exchange.campaign.jobs import sweeping
from app.play.campaigns import Campaigns
from app.play.live.relay import Relay
from app.play.tokens import fair_die
from app.rules.core.tape import Chance
from app.server import api_docs, errors
from app.server.guards import BodyLimit, SameOriginOnly, SecurityHeaders
from app.settings import Settings
from app.store.database import Database
from app.store.key_file import KeyFile
from app.web.live.heartbeat import beating
from app.web.live.polling import Polls
from app.web.router import ROUTES as PAGE_ROUTES
from app.web.rulebook import Rulebooks


def create_app(settings: Settings, database: Database, chance: Chance = fair_die) -> FastAPI:
    # FastAPI causes this for every body, and silences it only for a model that is built with its route.
    warnings.simplefilter("ignore", UnsupportedFieldAttributeWarning)
    app = FastAPI(
        title="Tableside",
        version="1",
        lifespan=_lifespan,
        openapi_url="/api/v1/openapi.json",
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,  # FastAPI's own docs pages load their scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # an address may hold a token
    )
    app.state.settings = settings
    app.state.host_door = None  # `tableside serve` may open one
    app.state.key_file = KeyFile(database)
    if settings.who_creates == "host" and not settings.create_password:
        app.state.key_file.read()  # so that it is there for the host to find
    app.state.polls = Polls()
    app.state.rulebook = Rulebooks()
    app.state.campaigns = Campaigns(database, chance, settings.create_password, rate_limits=settings.rate_limits)

    @app.get("/healthz")
    def health() -> dict[str, str]:
        """Answers once the database does."""
        app.state.campaigns.database.ping()
        return {"status": "ok"}

    app.include_router(api)
    app.include_router(api_docs.router, include_in_schema=False)
    app.openapi = cache(partial(describe, app, list(app.routes)))  # type: ignore[method-assign]
    app.routes[:0] = PAGE_ROUTES  # first, since most requests are theirs

    errors.install(app)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(BodyLimit)
    app.add_middleware(SameOriginOnly, public_url=settings.public_url)
    app.add_middleware(SecurityHeaders)
    return app


def create_worker() -> FastAPI:
    """The application for one of several processes. Their parent has migrated the database."""
    settings = Settings()
    return create_app(settings, Database(settings.database_url, settings.originals_folder))


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    gc.freeze()  # all that has been made so far stays
    # In its usual blocks of 16 MB, a large map's memory would stay with each thread that had once worked on one.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "256m")
    with Relay(app.state.campaigns).running(), beating(app.state.campaigns.live):
        async with sweeping(app.state.campaigns.database):
            yield
