import json
import time
import tracemalloc
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import func, select

from app.exchange.campaign import importer, scanning
from app.exchange.campaign.progress import Progress
from app.exchange.files import CUT_SHORT
from app.rules.core.errors import Malformed, Missing, Refusal
from app.store.schema import metadata
from tests.exchange.moving import staged

START = b'{"format": "tableside.campaign", "version": 1, '


@cache
def sound():
    return (Path(__file__).parents[1] / "fixtures" / "version_1" / "luck.json").read_bytes()


def rows(database):
    with database.read() as db:
        return sum(db.scalar(select(func.count()).select_from(table)) for table in metadata.sorted_tables)


def refusal(database, file):
    with pytest.raises(Malformed) as refused:
        staged(database, file)
    assert rows(database) == 0
    return str(refused.value)


def fields(file, kind):
    return next(document["fields"] for document in file["documents"] if document["kind"] == kind)


def entry(file, action):
    return next(entry for entry in reversed(file["entries"]) if entry["action"] == action)


def without(file, kind):
    file["documents"] = [document for document in file["documents"] if document["kind"] != kind]


DAMAGE = {
    "newer Tableside: it has format version 99": lambda file: file.update(version=99, seats="of another shape"),
    "“chess”, a game that this server does not have": lambda file: file["campaign"].update(rules="chess"),
    "“entries”. It is missing": lambda file: file.pop("entries"),
    "“entries”. It must be a list": lambda file: file.update(entries={"item": {}}),
    "“extras”. A campaign file has no such part": lambda file: file.update(extras=1),
    "The GM who exported it": lambda file: file["seats"].pop(0),
    "seat 4. Another seat": lambda file: file["seats"].append(file["seats"][1]),
    "HP must be a whole number": lambda file: fields(file, "character").update(hp="lots"),
    "nothing of the kind “wand”": lambda file: file["documents"][2].update(kind="wand"),
    "“clock” is missing": lambda file: without(file, "clock"),
    "The log leaves a note": lambda file: without(file, "note"),
    "the prompt": lambda file: fields(file, "prompt").update(shown={}),
    "The DR ladder, line 1": lambda file: file["documents"].append(
        {"kind": "rule_tables", "version": 1, "fields": {"id": "rule_tables", "lines": {"ladder": ["Hard"]}}}
    ),
    "the fight": lambda file: fields(file, "fight")["order"].append("nobody"),
    "picture 1. That picture could not be read": lambda file: file["pictures"][0].update(data="AAAA"),
    "out of order": lambda file: file["entries"][1].update(seq=1),
    "no other entry’s": lambda file: file["entries"].append(file["entries"][-1]),
    "It says nothing": lambda file: entry(file, "say").update(events=[]),
    "control characters": lambda file: entry(file, "say").update(events=[{"parts": ["\0"]}]),
    "Its time": lambda file: entry(file, "say").update(at="0001-01-01T00:00:00Z"),
    "not before it": lambda file: entry(file, "undo")["marks"][0].update(entry=entry(file, "undo")["id"]),
    "do not match": lambda file: entry(file, "session.start")["changes"][0].update(before=None),
    "a face that it does not have": lambda file: entry(file, "test")["replay"]["tape"][0].update(face=21),
    "shows a face that it": lambda file: entry(file, "test")["replay"]["tape"][0].update(face=7, is_fate=True),
    "the end of its log": lambda file: entry(file, "test")["replay"].update(setting=[]),
}


@pytest.mark.parametrize("sentence", DAMAGE)
def test_damage_is_named_and_leaves_nothing_behind(database, sentence):
    file = json.loads(sound())
    DAMAGE[sentence](file)
    assert sentence in refusal(database, json.dumps(file).encode())


def test_a_sheet_may_be_corrected_by_hand(database):
    file = json.loads(sound())
    fields(file, "character").update(name="Wren")
    assert staged(database, json.dumps(file).encode()).characters[0] == "Wren"


def test_a_file_cut_anywhere_says_so(database):
    cuts = [1, 20, *range(50, len(sound()), 4999), len(sound()) - 2, sound().index("🎲".encode()) + 2]
    assert {refusal(database, sound()[:cut]) for cut in cuts} == {CUT_SHORT}


@pytest.mark.parametrize(
    ("file", "sentence"),
    [
        *(
            (file, "not a Tableside campaign")
            for file in (b"", b"{}", b"[1]", b"name,hp", b"\x89PNG\r\n", b'{"seats":4}')
        ),
        (b'{"format": "tableside.character"}', "Import and export page"),
        (START + '"campaign": "café"}'.encode("cp1252"), "UTF-8"),
        (START + b'\n"seats": [{}, {},]}', "not valid JSON"),
        (START + b'"version": 1}', "twice"),
        (START + b'"campaign": "\\udc00"}', "not valid JSON"),
        (START + b'"campaign": {"\\udc00": 1}}', "not valid JSON"),
        (START + b'"campaign": 1e999}', "not valid JSON"),
        (START + b'"campaign": ' + b"9" * 5000 + b"}", "not valid JSON"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_not_a_campaign_is_told_so(client, file, sentence):
    reply = client.post("/api/v1/imports", content=file)
    assert (reply.status_code, sentence in reply.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("opening", "repeated", "sentence"),
    [
        (b'"entries": [', b"[", "nested more than 64"),
        (b'"entries": ["', b"a", "a value of more than 1 MB"),
        (b'"seats": [', b"{},", "more than 100 seats"),
        (b'"entries": [[', b'"' + b"a" * 9999 + b'",', "the limit for one entry or picture is 4 MB"),
    ],
    ids=["nesting", "text", "items", "entry"],
)
def test_past_a_limit_the_rest_is_not_read_or_kept(opening, repeated, sentence, monkeypatch):
    monkeypatch.setattr(scanning, "MAX_STRING_BYTES", 2**20)
    monkeypatch.setattr(scanning.FOR_AN_ITEM, "megabytes", 4)
    file = BytesIO(START + opening + repeated * (5 * 2**20 // len(repeated)))
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match=sentence):
            scanning.read_head(file, Progress())
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()
    assert file.read(1)


@pytest.mark.parametrize("backend", ["sqlite", "postgres"])
class TestAnImportThatIsNotYetOpen:
    @pytest.fixture(autouse=True)
    def _small_chunks(self, monkeypatch):
        monkeypatch.setattr(importer, "_ROWS_AT_ONCE", 10)

    def later(self, monkeypatch, seconds):
        now = time.time()
        monkeypatch.setattr(time, "time", lambda: now + seconds + 1)

    def test_is_unseen_and_opens_once(self, database, campaigns):
        ticket = staged(database, sound()).ticket
        importer.clear_leftovers(database)
        assert campaigns.names() == {}
        assert campaigns.seat(importer.open_up(database, ticket).token).viewer.is_gm
        with pytest.raises(Missing):
            importer.open_up(database, ticket)
        importer.discard(database, ticket)
        assert list(campaigns.names().values()) == ["The Drowned Bell"]

    def test_is_cleared_if_nobody_answers_its_preview(self, database, monkeypatch):
        ticket = staged(database, sound()).ticket
        self.later(monkeypatch, importer.WAITING_SECONDS)
        with pytest.raises(Missing):
            importer.open_up(database, ticket)
        importer.clear_leftovers(database)
        assert rows(database) == 0

    def test_is_cleared_by_the_next_server_if_its_own_dies(self, database, campaigns, app, monkeypatch):
        class Dying(Progress):
            def report(self, doing, fraction):
                if doing == "Reading the log" and fraction == 1:
                    raise Refusal("The lights go out.")

        monkeypatch.setattr(importer, "discard", lambda *_: None)  # a killed process tidies nothing
        with suppress(Refusal):
            importer.stage(database, BytesIO(sound()), Dying())
        assert (rows(database) > 50, campaigns.names()) == (True, {})
        self.later(monkeypatch, importer.WRITING_SECONDS)
        with TestClient(app):
            deadline = time.monotonic() + 20
            while rows(database) and time.monotonic() < deadline:
                time.sleep(0.01)
        assert rows(database) == 0
