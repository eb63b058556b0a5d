"""Exporting, importing and backing up a campaign of ten 100 MB PDFs, and what another table feels meanwhile.

    PYTHONPATH=. python benchmarks/archive.py [--maps]

It runs on SQLite and, if that is installed, on PostgreSQL, and needs 4 GB of disk for a minute. `--maps` also fills the
campaign's room for pictures with the largest ones. The PDFs are random bytes, since nothing here opens them.
"""

import os
import sys
import time
from contextlib import closing
from datetime import datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from transfer import beside_play, download, server, upload

from app.exchange.resizing import MAX_MAP_BYTES
from app.play.campaigns import Campaigns, NewCampaign, originals, pictures
from app.play.writing.request import Request
from app.store.daily_backups import refresh_daily_backup
from app.store.database import Database
from app.store.sqlite import Sqlite
from tests.postgres import Postgres, binaries

BOOKS = 10
MEGABYTES_EACH = 100


def add_book(campaigns: Campaigns, token: str, title: str) -> None:
    seat = campaigns.seat(token)
    with campaigns.database.originals.arriving() as file:
        file.write_bytes(os.urandom(MEGABYTES_EACH * 2**20))
        original = {"id": originals.keep(campaigns, seat.campaign.id, file, f"{title}.pdf"), "pages": 200}
    pages = [{"adventure": title, "title": title, "text": f"The one page of {title}."}]
    campaigns.act(seat, Request(action="import", params={"pages": pages, "original": original}))


def fill_with_maps(campaigns: Campaigns, campaign_id: str) -> None:
    for _ in range(pictures.MAX_MEGABYTES * 2**20 // MAX_MAP_BYTES):
        noise = Image.frombytes("L", (4000, 1990), os.urandom(4000 * 1990))
        noise.save(file := BytesIO(), "PNG", compress_level=0)
        pictures.keep(campaigns, campaign_id, [file.getvalue()])


def time_backups(campaigns: Campaigns, token: str, database: Path) -> None:
    for day, name in enumerate(("First daily backup", "Second daily backup"), 1):
        campaigns.act(campaigns.seat(token), Request(action="roll", params={"expression": "d6"}))
        began = time.perf_counter()
        refresh_daily_backup(database, 7, datetime(2026, 1, day, 20))
        print(f"{name}: {time.perf_counter() - began:.2f} s")


def measure(url: str, folder: Path) -> bool:
    with closing(Database(url, folder / "originals")) as database:
        database.migrate()
        campaigns = Campaigns(database)
        gm = campaigns.create(NewCampaign(name="Ten books", rules="luck"))
        for number in range(1, BOOKS + 1):
            add_book(campaigns, gm.token, f"Book {number}")
        if "--maps" in sys.argv:
            fill_with_maps(campaigns, gm.campaign.id)
        if isinstance(database.backend, Sqlite):
            time_backups(campaigns, gm.token, database.backend.path)

    file = folder / "campaign.zip"
    with server(url, ORIGINALS_FOLDER=str(folder / "originals"), DAILY_BACKUPS="0") as (api, pid):
        jobs = {
            "Idle": lambda: time.sleep(1),
            "Export": lambda: download(api, gm.campaign.id, gm.token, file),
            "Import": lambda: upload(api, file),
        }
        met = [beside_play(name, job, api, pid) for name, job in jobs.items()]
    print(f"The file is {file.stat().st_size / 2**20:.0f} MB.")
    return all(met)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        print("SQLite")
        is_met = measure(f"sqlite:///{scratch}/tableside.db", Path(scratch))
    if binaries():
        with Postgres(durable=True) as postgres, TemporaryDirectory() as scratch:
            print("PostgreSQL")
            is_met &= measure(postgres.new_database(), Path(scratch))
    sys.exit(None if is_met else "Another table was kept waiting.")
