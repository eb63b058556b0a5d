"""Serving, with demo tables ready."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from app.cli.common import DEFAULT_PORT, fail
from app.cli.serve import Host, Lan, Port, run
from app.play.campaigns import Campaigns
from app.play.campaigns.demos import demos, open_demo
from app.play.campaigns.starter import choices
from app.rules.core.words import listed
from app.store.database import Database
from app.web.routes.demo import demo_key

_KEYS = list(demos())

Which = Annotated[str | None, typer.Argument(help=f"{listed(_KEYS, 'or')}. Leave it out for all of them.")]


def demo(game: Which = None, host: Host = None, port: Port = DEFAULT_PORT, lan: Lan = False) -> None:
    """Serve, and open a table that is in the middle of an adventure."""
    if game is not None and game not in _KEYS:
        fail(f"There is no demo of that game. Choose {listed(_KEYS, 'or')}.")

    def lay_tables(database: Database, url: str) -> None:
        campaigns = Campaigns(database)
        links = {key: f"{url}/demo/{demo_key(open_demo(campaigns, key))}" for key in ([game] if game else _KEYS)}
        for key, link in links.items():
            print(f"A demo of {choices()[key].name}: {link}")
        if sys.stdout.isatty():  # on a thread, because some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[links[game or _KEYS[0]]], daemon=True).start()

    run(host, port, lan, workers=1, when_listening=lay_tables)
