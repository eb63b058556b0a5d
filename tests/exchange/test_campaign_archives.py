"""Campaigns with PDFs and large pictures, out and in."""

import asyncio
import json
import random
import struct
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest
from PIL import Image

from app.exchange.campaign import archive, importer, scanning, writing
from app.exchange.campaign.format import MAX_CAMPAIGN_BYTES
from app.exchange.campaign.progress import Progress
from app.exchange.pictures import Picture
from app.exchange.resizing import MAX_MAP_BYTES
from app.play.campaigns import originals, pictures
from app.play.campaigns.bookmarks import save_bookmark
from app.play.writing import capacity
from app.rules.core.errors import Malformed, Missing
from app.rules.table.books.documents import MAX_BOOK_LENGTH
from app.rules.table.books.playing import Bookmark
from tests.books.reading import ask, bring, room
from tests.exchange.moving import exported, imported, staged, undated
from tests.originals import add_book, kept_files, read

SALT, BELL = (b"%PDF-1.7 " + random.Random(seed).randbytes(5_000) for seed in (1, 2))


def bearer(person):
    return {"Authorization": f"Bearer {person.token}"}


def zipped(files, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as zip_file:
        for name, data in files.items():
            zip_file.writestr(name, data)
    return file.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as zip_file:
        return {name: zip_file.read(name) for name in zip_file.namelist()}


@pytest.fixture
def books(gm):
    return [add_book(gm, "The Salt Stair", SALT), add_book(gm, "Cloche noyée", BELL)]


@pytest.fixture
def download(client, gm):
    return lambda: client.get(f"/api/v1/campaigns/{gm.seat.campaign.id}/export", headers=bearer(gm))


@pytest.fixture
def departed(books, download, campaigns, gm, database):
    """The zip of a campaign that this server no longer has."""
    file = download().content
    campaigns.delete(gm.seat.campaign)
    assert kept_files(database) == []
    return file


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_its_pdfs_travel_in_a_zip_beside_the_same_json(books, download, party, campaigns):
    reply, plain = download(), exported(party.gm)
    assert reply.headers["Content-Disposition"].endswith('.tableside.zip"')
    assert int(reply.headers["Content-Length"]) == len(reply.content)
    assert undated(unzipped(reply.content)["campaign.tableside.json"]) == undated(plain)

    campaigns.delete(party.gm.seat.campaign)
    twin = imported(party, reply.content)
    assert [read(twin.gm, each) for each in books] == [SALT, BELL]
    assert undated(exported(twin.gm)) == undated(plain)


def test_it_may_have_been_unpacked_and_zipped_again(departed, books, party, client, new_party):
    inside = {f"My campaign/{name}": data for name, data in reversed(unzipped(departed).items())}
    extras = {f"__MACOSX/{name}".replace("/campaign", "/._campaign"): b"\0\5" for name in inside if "json" in name}
    again = zipped({"My campaign/": b"", "My campaign/.DS_Store": b"", **inside, **extras})
    assert read(imported(party, again).gm, books[1]) == BELL

    gm = new_party().gm
    for file in (departed, again):
        reply = client.post(f"/api/v1/campaigns/{gm.seat.campaign.id}/imports", content=file, headers=bearer(gm))
        assert "That is a whole campaign. Import it on the home page" in reply.json()["detail"]


def test_a_pdf_that_has_gone_from_the_disk_stops_no_export_and_the_import_names_its_book(books, download, database):
    database.originals.delete(books[0])
    preview = staged(database, download().content)
    assert (preview.pdfs, preview.books_without_pdfs) == (1, ("The Salt Stair",))
    database.originals.delete(books[1])
    assert download().json()["format"] == "tableside.campaign"


def test_a_pdf_that_is_deleted_during_an_export_is_still_in_it(books, database, gm):
    async def body_of(reply):
        return b"".join([chunk async for chunk in reply.body_iterator])

    reply = writing.download(database, gm.seat)
    for book in books:
        database.originals.delete(book)
    with ThreadPoolExecutor(1) as apart:  # from any loop that a browser's test has left running
        files = unzipped(apart.submit(asyncio.run, body_of(reply)).result())
    assert {SALT, BELL} < set(files.values())
    assert list(database.originals.folder.iterdir()) == []


def test_a_campaign_arrives_under_its_own_games_name_and_open_where_the_gm_left_it(party, gm, database):
    gm.do("game.edit", title="Salt and Iron")
    bring(gm, "# Mill\n\n## 1. Loft\n\nDry.\n\n## 2. Race\n\nWet.")
    race = room(gm, "2. Race")
    save_bookmark(gm.campaigns, gm.seat, Bookmark(page=race.page, section=race.section))
    preview = staged(database, exported(gm))
    assert (preview.game_name, preview.books) == ("Salt and Iron", ("Mill",))
    assert ask(imported(party, exported(gm)).gm, "section").section.title == "2. Race"


def test_naming_a_pdf_that_another_campaign_holds_does_not_bring_it(books, party, database):
    plain = exported(party.gm)
    with pytest.raises(Missing):
        read(imported(party, plain).gm, books[0])
    forged = zipped({"campaign.tableside.json": plain, f"originals/{books[0]}.pdf": b"%PDF- a guess"})
    with pytest.raises(Malformed, match=r"“The Salt Stair\.pdf” in that zip is damaged"):
        staged(database, forged)
    assert read(party.gm, books[0]) == SALT


def test_what_is_wrong_with_a_zip_is_said_and_nothing_is_left(departed, database, monkeypatch):
    monkeypatch.setattr(archive, "ANY_ZIP_MAY_UNPACK_TO", 2**20)
    monkeypatch.setattr(importer, "MAX_MEGABYTES_OF_PDFS", 1)
    files = unzipped(departed)
    campaign, first_pdf, _ = files
    index = departed.index(b"PK\1\2")
    for sentence, file in {
        "damaged or cut short": departed[:-30],
        "“Cloche noyée.pdf” in that zip is damaged": departed.replace(BELL[100:120], bytes(20)),
        "locked with a password": departed[: index + 8] + b"\1" + departed[index + 9 :],
        "over 100 times its size": zipped(files | {first_pdf: bytes(2**23)}),
        "more than 1 MB of PDFs": zipped(files | {first_pdf: bytes(2**20)}, ZIP_STORED),
        "compressed in a way": zipped(files, ZIP_BZIP2),
        "far more files": b"PK" + bytes(2**21) + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, 2**21, 0, 0),
        "more than one campaign": zipped(files | {f"old/{campaign}": files[campaign]}),
        "not an exported campaign": zipped({"The Well.md": "# The Well"}),
        "That is a PDF": SALT,
        "damaged at entry": zipped(files | {campaign: files[campaign].replace(b'"actor"', b'"acted"')}),
    }.items():
        with pytest.raises(Malformed, match=sentence):
            staged(database, file)
        assert kept_files(database) == [], sentence


def test_a_wrong_byte_in_the_zips_own_records_is_refused_or_does_no_harm(departed, database):
    chance = random.Random(28)
    index = departed.index(b"PK\1\2")
    refusals = 0
    for place in chance.sample([*range(60), *range(index, len(departed))], 150):
        file = BytesIO(departed[:place] + bytes([departed[place] ^ chance.randint(1, 255)]) + departed[place + 1 :])
        try:
            with archive.opened(file, BytesIO, Progress()) as found:
                scanning.read_head(found.json, Progress())
        except Malformed:
            refusals += 1
    assert refusals


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
def test_a_cancelled_or_abandoned_import_takes_its_pdfs_with_it(departed, database, monkeypatch):
    cancelled, _ = staged(database, departed), staged(database, departed)
    importer.discard(database, cancelled.ticket)
    assert len(kept_files(database)) == 2
    later = time.time() + importer.WAITING_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    importer.clear_leftovers(database)
    assert kept_files(database) == []


def test_large_pictures_come_back_byte_for_byte_and_one_at_a_time(party, campaigns, database):
    file = BytesIO()
    Image.frombytes("RGB", (3000, 120), random.Random(1).randbytes(3000 * 120 * 3)).save(file, "PNG", compress_level=0)
    large = Picture.for_a_map(file.getvalue())
    pictures.keep(campaigns, party.gm.seat.campaign.id, [large.data])
    plain = exported(party.gm)
    assert len(large.text) > 2**20
    assert undated(exported(imported(party, plain).gm)) == undated(plain)

    many = json.loads(plain) | {"pictures": [{"id": f"{n:032x}", "data": large.text} for n in range(20)]}
    arriving = BytesIO(json.dumps(many).encode())
    tracemalloc.start()
    try:
        importer.stage(database, arriving, Progress())
        assert tracemalloc.get_traced_memory()[1] < 10 * len(large.text)
    finally:
        tracemalloc.stop()


def test_the_limits_of_an_import_are_above_all_that_a_campaign_may_hold():
    as_text = 4 / 3
    documents = capacity.MAX_MEGABYTES + 2
    assert max(MAX_MAP_BYTES * as_text, MAX_BOOK_LENGTH * 4) < scanning.MAX_STRING_BYTES
    assert documents < scanning.FOR_THE_HEAD.megabytes
    assert 2 * documents < scanning.FOR_AN_ITEM.megabytes
    all_but_the_log = originals.MAX_MEGABYTES + pictures.MAX_MEGABYTES * as_text + documents
    assert all_but_the_log * 2**20 + 2**30 < MAX_CAMPAIGN_BYTES
