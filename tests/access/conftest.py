import asyncio
from functools import partial

import pytest
from fastapi.testclient import TestClient
from starlette.datastructures import State

from app.settings import Settings
from app.store.key_file import KeyFile
from tests.access.world import World


@pytest.fixture
def new_world(app, dice, rules, preset):
    with TestClient(hanging_up(app), headers={"Origin": "http://testserver"}, follow_redirects=False) as client:
        yield partial(World, app.state.campaigns, client, dice, rules, preset)


@pytest.fixture
def world(new_world):
    return new_world()


def hanging_up(app):
    """The app for a client that leaves an endless stream after its first message."""

    async def wrapped(scope, receive, send):
        if not scope.get("path", "").endswith(("/stream", "/events")):
            return await app(scope, receive, send)
        heard = asyncio.Event()

        async def leave():
            await heard.wait()
            return {"type": "http.disconnect"}

        async def listen(message):
            await send(message)
            if message.get("body"):
                heard.set()

        # Gzip that is cut short would lack its ending, which the client insists on.
        headers = [header for header in scope["headers"] if header[0] != b"accept-encoding"]
        return await app(scope | {"headers": headers}, leave, listen)

    return wrapped


@pytest.fixture
def configure(app, database, monkeypatch):
    """Gives the shared application other settings for one test. Returns its key file."""
    monkeypatch.setattr(app, "state", State({name: app.state[name] for name in app.state}))

    def with_settings(**settings):
        app.state.settings = Settings(**settings)
        app.state.key_file = KeyFile(database)
        return app.state.key_file

    return with_settings
